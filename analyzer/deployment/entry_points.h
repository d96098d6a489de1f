#pragma once

#include "analyzer/deployment/config/config.h"

namespace classlint {

/// What the user said about where execution starts.
struct EntryRequest {
  std::vector<EntryPoint> mains;  ///< Their loaders are yet to be found.
  std::vector<std::string> apps;
  std::vector<EntryConfig> configured;
  bool mayLackMain = false;  ///< As in DeploymentRequest.
};

/// The entry points of the first kind that exists: flags; [[entry]]; those that the plan took from an artifact; the
/// class folders on the path; the Main-Class of a jar that is the only input.
Expected<std::vector<EntryPoint>> chooseEntryPoints(const EntryRequest& request, const Plan& plan,
                                                    const Deployment& deployment, ArchiveStore& archives);

/// The jar that is the whole class path, as with `java -jar`.
std::optional<VirtualFile> onlyJar(const Plan& plan, ArchiveStore& archives);

bool holdsClasses(const VirtualFile& place);

}  // namespace classlint
