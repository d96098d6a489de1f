#pragma once

#include <llvm/ADT/SmallPtrSet.h>

#include "analyzer/flow/evaluation/value.h"
#include "analyzer/loading/loaders.h"

namespace classlint::flow {

/// Boolean fields such as `throwOnFailure`: private, constant when an object is made, and changed only by setters.
class Settings {
 public:
  explicit Settings(const Loaders& loaders) : loaders_(loaders) {}

  /// A method that may take one boolean is called; by a constructor of `madeAs` on its own object, unless that is null.
  void noteCall(MemberKey method, const Value& argument, const Class* madeAs);
  /// What some object of these classes still has. None if the field is no setting, or may have been changed in all.
  std::optional<bool> valueOf(const Member& field, ArrayRef<const Class*> instantiated);

 private:
  struct Setting {
    bool initial = false;
    SmallVector<MemberKey, 1> setters;
  };
  [[nodiscard]] std::optional<Setting> examine(const Member& field) const;

  const Loaders& loaders_;
  llvm::DenseMap<std::pair<const Class*, uint32_t>, std::optional<Setting>> known_;
  /// The methods that may have been given false, and true, each with its `madeAs`.
  std::array<llvm::DenseMap<MemberKey, llvm::SmallPtrSet<const Class*, 2>>, 2> given_;
};

}  // namespace classlint::flow
