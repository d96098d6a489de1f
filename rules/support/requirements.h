#pragma once

#include "analyzer/input/maven_metadata.h"
#include "rules/support/audit.h"

namespace classlint {

/// What the archives' own POMs say that they need. Each is parsed once.
class Requirements {
 public:
  explicit Requirements(const Audit& audit) : audit_(audit) {}

  /// An absent library is not optional if its user requires it. Then the finding becomes a warning.
  void warnIfRequired(Finding& finding, const PathElement& user);

 private:
  const Audit& audit_;
  llvm::DenseMap<const Archive*, std::vector<Dependency>> declared_;
};

}  // namespace classlint
