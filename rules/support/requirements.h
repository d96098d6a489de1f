#pragma once

#include "analyzer/input/maven_metadata.h"
#include "rules/support/audit.h"

namespace classlint {

/// What the archives' own POMs say that they need. Each is parsed once.
class Requirements {
 public:
  explicit Requirements(const Audit& audit) : audit_(audit) {}

  /// The absent library that is likely to hold a class, if `user` requires it; or null.
  const Dependency* requiredHolder(StringRef className, const PathElement& user);
  /// The archive that is another version of a library which `user` declares, and so lacks the whole package of `name`;
  /// or null. `library` is the shortest prefix of that package which nothing has.
  const PathElement* findOtherVersion(Name name, Name library, const PathElement& user);

 private:
  ArrayRef<Dependency> declaredBy(const PathElement& element);
  [[nodiscard]] bool isPresent(const Dependency& dependency) const;
  /// Whether `user` needs a class or member that the packages of `provider` lack.
  bool hasSkew(const PathElement& user, const PathElement& provider);

  const Audit& audit_;
  std::map<std::pair<const PathElement*, const PathElement*>, bool> skews_;
  std::map<const Archive*, std::vector<Dependency>> declared_;
};

}  // namespace classlint
