#pragma once

#include <llvm/ADT/StringMap.h>

#include "model/basics.h"

namespace classlint {

/// What decides whether a module is resolved, and what it shows to the class path. Names are in internal form.
struct ModuleDescriptor {
  /// From a module-info.class (JVMS 4.7.25).
  static Expected<ModuleDescriptor> parse(StringRef classFile);

  std::string name;
  std::vector<std::string> required;  ///< Without the static ones.
  std::vector<std::string> uses;
  std::vector<std::string> provides;
  /// Every package, and whether it is exported or opened to all.
  llvm::StringMap<bool> packages;
  bool exportsApi = false;
  bool resolvedByDefault = true;
};

}  // namespace classlint
