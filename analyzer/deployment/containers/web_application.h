// What all servlet containers share: a WAR's layout, its entry points and the APIs that it may expect.
#pragma once

#include "analyzer/deployment/containers/container.h"

namespace classlint {

/// The jars directly in WEB-INF/lib, as listed, already opened.
std::vector<VirtualFile> webLibraries(ArchiveStore& archives, const VirtualFile& war);

/// WEB-INF/classes, then WEB-INF/lib in no fixed order.
void addWebPath(ArchiveStore& archives, const VirtualFile& war, LoaderPlan& loader);

/// Adds the WAR's own classes, and what web.xml, web fragments and container initializers name.
/// `servletApis` are the packages, "javax" or "jakarta", whose initializers the container runs.
Error addWebEntries(const ContainerSetup& setup, const VirtualFile& war, LoaderId loader,
                    ArrayRef<std::string> servletApis);

/// Which of "javax" and "jakarta" these jars have the Servlet API in. Both, if they have neither.
std::vector<std::string> servletApisIn(ArrayRef<VirtualFile> jars);

/// Patterns for the Servlet, Pages, Expression Language, WebSocket, Authentication and Annotations APIs.
std::string servletApiPatterns();

/// The applications that a server deploys by itself.
struct DeployedWars {
  std::vector<VirtualFile> wars;
  std::map<Location, VirtualFile> contextFiles;  ///< By the application that each names.

  /// One that a context names, in `file` if that is the context's own.
  void add(const VirtualFile& war, const std::optional<VirtualFile>& file);
};

/// For a place in a server's configuration that cannot be found from its files alone.
void remarkThatItIsNotChecked(Plan& plan, StringRef written);

/// The WARs among a server's inputs, or without inputs those that it has `deployed`. Other inputs go to `shared`.
Expected<std::vector<VirtualFile>> webApplications(const ContainerSetup& setup, StringRef container,
                                                   const std::vector<VirtualFile>& deployed, LoaderId shared);

/// For a server's home without inputs, so that a pass is not taken for one of its applications.
void remarkThatNothingIsDeployed(const ContainerSetup& setup);

/// "shop", for shop.war.
std::string contextName(const VirtualFile& war);

}  // namespace classlint
