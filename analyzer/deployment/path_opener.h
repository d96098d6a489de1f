#pragma once

#include <llvm/ADT/DenseMap.h>

#include "analyzer/deployment/plan.h"

namespace classlint {

/// Builds the roots of one loader as URLClassPath does: each archive once, and a manifest's Class-Path directly after
/// the jar that names it.
class PathOpener {
 public:
  PathOpener(ArchiveStore& archives, unsigned release, Deployment& deployment, LoaderId loader, bool followsClassPath)
      : archives_(archives),
        release_(release),
        deployment_(deployment),
        loader_(loader),
        followsClassPath_(followsClassPath) {}

  void add(ArrayRef<PathItem> path);
  /// One of JDK 8's own jars. Some of those that it lists do not exist.
  void addFromJdk(const Location& location);

 private:
  struct Pending {
    VirtualFile place;
    std::string namedBy;  ///< The jar whose manifest names it, if one does.
    bool asFolder = false;
  };

  std::vector<VirtualFile> expand(const PathItem& element);
  void addWithReferences(const VirtualFile& place);
  /// Returns the archive, if it is readable and new to this path.
  const Archive* open(const Pending& pending);
  Expected<std::vector<Pending>> referencesOf(const VirtualFile& jar, const Archive& archive);
  void report(const VirtualFile& place, std::string reason, bool routine);
  std::vector<Root>& roots() { return deployment_.loaders[loader_].roots; }

  ArchiveStore& archives_;
  unsigned release_;
  Deployment& deployment_;
  LoaderId loader_;
  bool followsClassPath_;
  uint32_t listings_ = 0;
  llvm::DenseMap<const Archive*, size_t> rootOf_;
};

/// A deployment keeps one for each location.
void addProblem(Deployment& deployment, InputProblem problem);

}  // namespace classlint
