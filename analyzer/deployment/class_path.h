#pragma once

#include "analyzer/deployment/plan.h"

namespace classlint {

/// One element of a class path: an archive, a folder or "folder/*".
PathItem parsePathItem(ArchiveStore& archives, StringRef text, StringRef base = {});

/// The value of --class-path, or of CLASSPATH.
struct ClassPathOption {
  std::optional<std::vector<PathItem>> path;  ///< An argument file may have none.
  std::string mainClass;
  std::string jar;
};

/// "@FILE" holds a class path on one line, one path a line, or arguments for `java`, whose options go to `settings`.
Expected<ClassPathOption> readClassPathOption(ArchiveStore& archives, StringRef value, JvmSettings& settings);

/// The jars that `java` puts in place of "folder/*", in the folder's own order.
std::vector<VirtualFile> expandWildcard(const VirtualFile& folder);

struct ManifestReference {
  VirtualFile place;
  bool asFolder = false;  ///< Written with a final '/', without which the JVM takes it for a jar.
};

/// What the Class-Path of a jar's manifest names. Fails if the JVM would then discard the jar.
Expected<std::vector<ManifestReference>> manifestClassPath(ArchiveStore& archives, const VirtualFile& jar);

}  // namespace classlint
