#pragma once

#include "model/basics.h"

namespace classlint {

struct JdkHome {
  std::string path;
  std::string lib;  ///< The folder with `modules` or rt.jar.
  bool modular = false;

  /// Without `given`: JAVA_HOME, then `java` on PATH.
  static Expected<JdkHome> find(StringRef given);
};

}  // namespace classlint
