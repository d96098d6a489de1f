#include "analyzer/deployment/assemble.h"

#include <set>

#include "analyzer/deployment/inputs.h"
#include "analyzer/deployment/jdk_loaders.h"
#include "analyzer/deployment/path_opener.h"

namespace classlint {
namespace {

/// Packaging copies a jar, so one inside a WAR or a Boot jar is known by its file name alone.
void attachArtifacts(const Plan& plan, ArchiveStore& archives, Deployment& deployment) {
  std::multimap<std::string, const ArtifactPlan*> byName;
  for (const ArtifactPlan& known : plan.artifacts) {
    const Artifact& artifact = known.artifact;
    const std::string name = VirtualFile(archives, known.file).name();
    byName.emplace(name, &known);
    // How packaging names two jars that would otherwise collide.
    byName.emplace(format("{0}-{1}", artifact.group, name), &known);
  }
  for (Loader& loader : deployment.loaders) {
    for (Root& root : loader.roots) {
      const VirtualFile place(archives, root.location);
      const auto [first, last] = byName.equal_range(place.name());
      const auto exact =
          std::find_if(first, last, [&](const auto& named) { return sameLocation(named.second->file, root.location); });
      if (exact != last) {
        root.artifact = exact->second->artifact;
      } else if (std::distance(first, last) == 1 && place.isFile()) {
        root.artifact = first->second->artifact;
      }
    }
  }
}

void remarkOnPackedApplications(ArchiveStore& archives, Deployment& deployment) {
  std::set<std::string> opened;
  for (const Loader& loader : llvm::reverse(deployment.loaders)) {
    for (const Root& root : loader.roots) {
      const VirtualFile jar(archives, root.location);
      if (!root.location.nested.empty()) opened.insert(root.location.path);
      if (opened.contains(root.location.path) || root.partOfJdk || !jar.isFile()) continue;
      const StringRef what = isBootJar(jar)               ? "a Spring Boot jar, whose BOOT-INF"
                             : jar.hasSuffix(".war .ear") ? "an application, whose inner folders and archives"
                                                          : "";
      if (what.empty()) continue;
      deployment.assumptions.push_back(
          format("{0} is {1} no class path reads. To check it, name it as an input.", jar.name(), what));
    }
  }
}

}  // namespace

Expected<Deployment> assemble(const Plan& plan, const Jdk& jdk, ArchiveStore& archives) {
  if (plan.loaders.size() > kMaxLoaders) {
    return failure("the deployment has {0:N} loaders, and the limit is {1:N}", plan.loaders.size(), kMaxLoaders);
  }
  Deployment deployment{.assumptions = plan.assumptions, .buildTool = plan.buildTool};
  std::vector<Location> named;
  for (const LoaderPlan& loader : plan.loaders) {
    deployment.loaders.push_back({.name = loader.name,
                                  .parent = loader.parent,
                                  .delegation = loader.delegation,
                                  .checksSealing = loader.checksSealing,
                                  .classSteps = loader.classSteps,
                                  .resourceSteps = loader.resourceSteps});
    for (const PathItem& element : loader.path) {
      if (element.kind != PathItem::Kind::Wildcard) llvm::append_range(named, element.locations);
    }
  }
  archives.prefetch(named);
  if (Error error = buildJdkLoaders(plan, jdk, archives, deployment)) return error;
  for (LoaderId id = kAppLoader + 1; id < plan.loaders.size(); ++id) {
    const LoaderPlan& loader = plan.loaders[id];
    PathOpener(archives, jdk.release(), deployment, id, loader.followsClassPath).add(loader.path);
  }
  attachArtifacts(plan, archives, deployment);
  remarkOnPackedApplications(archives, deployment);
  for (InputProblem& problem : archives.takeProblems()) addProblem(deployment, std::move(problem));
  return deployment;
}

}  // namespace classlint
