#pragma once

#include "analyzer/linking/use_reasons.h"
#include "analyzer/loading/shadowing.h"

namespace classlint {

/// What defining every visible class and resolving every reference finds, whether or not anything runs that code.
struct Linkage {
  std::vector<Occurrence> faults;  ///< In path order.

  struct ClassUse {
    const Class* used;
    UseReason reason;
  };
  /// One for each class that uses, in that way, another that has an initializer.
  std::vector<ClassUse> uses;

  /// The classes that name or extend one of another loader, the JDK's aside, or a subtype of that. In path order,
  /// and only if some name is contested.
  std::vector<const Class*> crossing;

  struct Mention {
    const Class* user;
    const Class* holder;
    bool isBare;  ///< No instruction uses the holder, as a compiler leaves it after inlining.
  };
  /// Where a class names one of another archive that hides a copy with constants, or a subtype of that.
  std::vector<Mention> copiedConstants;
};

/// Runs on all cores. `needsVerifying` picks the classes to verify here, as that is too slow to do for all.
Linkage checkLinkage(const Loaders& loaders, const Shadowing& shadowing,
                     llvm::function_ref<bool(const Class&)> needsVerifying);

}  // namespace classlint
