#pragma once

#include "model/basics.h"

namespace classlint {

/// The modules that one of WildFly's subsystems adds to every deployment.
struct ImplicitModules {
  StringRef subsystem;  ///< Empty for the server itself.
  /// Separated by spaces. After '=' come the packages that one is taken to have when the server is not read.
  StringRef modules;
  bool webOnly = false;
};

/// In the order in which WildFly 39 adds them.
ArrayRef<ImplicitModules> implicitModules();

}  // namespace classlint
