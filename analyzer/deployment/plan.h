// A deployment before its archives are opened. Flags, classlint.toml and containers all write one, and it can be
// printed as a classlint.toml again.
#pragma once

#include <deque>

#include "analyzer/deployment/java_command.h"
#include "analyzer/deployment/virtual_file.h"
#include "model/deployment.h"

namespace classlint {

inline constexpr size_t kMaxLoaders = 10'000;

struct PathItem {
  enum class Kind : uint8_t {
    Single,
    Wildcard,   ///< The jars of a folder, as `java` expands "folder/*".
    Unordered,  ///< Several archives, in an order that nobody chose.
  };
  Kind kind = Kind::Single;
  std::vector<Location> locations;  ///< Just one, unless unordered.
};

struct LoaderPlan {
  std::string name;
  std::optional<LoaderId> parent;
  std::string delegation = "parent-first";
  std::vector<PathItem> path;
  bool followsClassPath = true;  ///< Whether a manifest's Class-Path adds to the path.
  bool checksSealing = true;
  std::vector<Step> classSteps;
  std::vector<Step> resourceSteps;

  void add(const VirtualFile& place) { path.push_back({.locations = {place.location()}}); }
  void addEach(ArrayRef<VirtualFile> places);
  void addIfPresent(const VirtualFile& place);
  void addWildcard(const VirtualFile& folder);
  void addUnordered(ArrayRef<VirtualFile> places);
};

/// What a build tool knows of one jar.
struct ArtifactPlan {
  Location file;
  Artifact artifact;
};

struct Plan {
  /// With the JDK's three loaders, whose steps and own jars are left for the JDK to decide.
  Plan();

  /// A parent-first loader. A name that is taken gets a number. References to other loaders stay valid.
  LoaderId addLoader(StringRef name, LoaderId parent);
  [[nodiscard]] std::optional<LoaderId> findLoader(StringRef name) const;

  std::deque<LoaderPlan> loaders;
  std::vector<EntryPoint> entries;
  JvmSettings jvm;
  std::vector<std::string> assumptions;
  std::string buildTool;
  std::vector<ArtifactPlan> artifacts;
  std::string jdk;  ///< As the user named it, or empty.
  std::optional<unsigned> release;
};

}  // namespace classlint
