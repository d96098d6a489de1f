// classlint.toml as written: loaders are still named, and paths already lead from the working directory.
#pragma once

#include "analyzer/deployment/plan.h"
#include "model/policy.h"

namespace classlint {

/// A name, and "file:line" for a message about it.
struct Mention {
  std::string name;
  std::string where;
};

struct StepConfig {
  Step step;
  Mention loader;
};

struct LoaderConfig {
  Mention name;
  Mention parent;
  std::string delegation;
  std::vector<std::string> parentFirst;
  std::vector<PathItem> path;
  bool followsClassPath = true;
  bool checksSealing = true;
  std::vector<StepConfig> classSteps;
  std::vector<StepConfig> resourceSteps;
};

struct EntryConfig {
  EntryPoint entry;
  Mention loader;  ///< Without a name, whichever loader holds the code.
  Mention contextLoader;
  std::string where;
};

struct Config {
  std::string jdk;
  std::optional<unsigned> release;
  std::vector<PathItem> classPath;
  std::vector<PathItem> provided;  ///< What stands in for a server whose home is not given.
  std::vector<VirtualFile> inputs;
  std::vector<LoaderConfig> loaders;
  std::string container;
  std::string containerHome;
  std::map<std::string, std::string> containerSettings;
  std::map<std::string, std::string> settingFolders;  ///< Of the file that gave each setting or property.
  JvmSettings jvm;
  std::vector<EntryConfig> entries;
  std::vector<std::string> assumptions;
  std::string buildTool;
  std::vector<ArtifactPlan> artifacts;
  Policy policy;
};

/// The classlint.toml in the working directory or the nearest folder above it; or empty.
std::string findNearestConfig();

/// Reads a file, over the one that it extends.
Expected<Config> readConfig(const std::string& file, ArrayRef<std::string> ruleNames, ArchiveStore& archives);

/// Adds the configured loaders to a plan, whose own loaders they may name.
Error addLoaders(ArrayRef<LoaderConfig> loaders, Plan& plan);

Expected<LoaderId> findLoader(const Plan& plan, const Mention& mention);

}  // namespace classlint
