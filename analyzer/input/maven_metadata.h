#pragma once

#include "analyzer/input/archive.h"

namespace classlint {

/// What a jar says of itself.
struct MavenMetadata {
  /// From its pom.properties; failing that, name and version from the file name and manifest, with no group.
  std::optional<Artifact> own;
  /// The other pom.properties in it: libraries that were shaded in.
  std::vector<Artifact> bundled;
};

MavenMetadata readMavenMetadata(const Archive& archive);

struct Dependency {
  std::string group;
  std::string name;
  std::string version;              ///< Empty when only a parent POM knows it.
  bool optional = false;            ///< Optional, or of scope provided.
  bool isManagedElsewhere = false;  ///< A parent POM gives its version, and so may make it optional too.
};

/// The dependencies in the jar's own pom.xml, except those for tests.
std::vector<Dependency> readDeclaredDependencies(const Archive& archive);

/// The absent dependency whose coordinates fit the dotted name of a class best, or null if none fits.
const Dependency* likelyHolder(StringRef className, ArrayRef<Dependency> declared,
                               llvm::function_ref<bool(const Dependency&)> isPresent);

}  // namespace classlint
