#pragma once

#include "analyzer/deployment/containers/module_graph.h"

namespace classlint {

/// What a WildFly server does to every deployment.
struct WildFlyServer {
  std::vector<VirtualFile> moduleRoots;
  struct Deployed {
    std::string name;
    VirtualFile place;
  };
  /// Those in its deployments folder, and those that its configuration manages.
  std::vector<Deployed> deployed;
  /// Those that its configuration has. Without one, all are taken to be there.
  std::optional<std::set<std::string>> subsystems;
  std::vector<ModuleDependency> globalModules;
  bool isolatesSubdeployments = false;

  static Expected<WildFlyServer> read(const ContainerSetup& setup);

  /// The dependencies that it adds, in order.
  [[nodiscard]] std::vector<ModuleDependency> implicitDependencies(ArrayRef<std::string> excludedSubsystems,
                                                                   bool web) const;
};

/// Defines the implicit modules of a server that was not read, as names that `loader` is taken to have.
void assumeImplicitModules(ModuleGraph& graph, LoaderId loader);

}  // namespace classlint
