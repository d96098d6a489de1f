#pragma once

#include "analyzer/input/archive_store.h"
#include "analyzer/jdk/jdk.h"
#include "model/deployment.h"
#include "model/policy.h"

namespace classlint {

/// The options that describe a deployment, as typed. Empty means not given.
struct DeploymentRequest {
  std::vector<std::string> inputs;
  std::optional<std::string> classPath;
  std::string config;
  std::string jdk;
  std::optional<unsigned> release;
  std::vector<std::string> mains;
  std::vector<std::string> apps;
  std::string container;  ///< NAME or NAME=HOME.
  /// The question has an answer even for a jar that cannot start, so a Main-Class that is absent is passed over.
  bool mayLackMain = false;

  /// Whether flags name the code, and so keep the nearest classlint.toml from being read.
  [[nodiscard]] bool standsAlone() const { return config.empty() && (!inputs.empty() || classPath); }
};

struct Plan;

struct Description {
  Deployment deployment;
  Policy policy;
  std::shared_ptr<const Jdk> jdk;
  std::shared_ptr<const Plan> plan;  ///< What the deployment was made from, for printing as a classlint.toml.
};

/// Turns flags, classlint.toml and a container's layout into a Deployment. `ruleNames` are those that a configuration
/// may mention. An error means that the job cannot be done; input that cannot be read is in Deployment::problems.
Expected<Description> describeDeployment(const DeploymentRequest& request, ArrayRef<std::string> ruleNames,
                                         ArchiveStore& archives);

}  // namespace classlint
