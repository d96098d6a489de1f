#include "analyzer/deployment/config/config.h"
#include "analyzer/deployment/steps.h"
#include "model/wording.h"

namespace classlint {
namespace {

Error setSteps(ArrayRef<StepConfig> configured, const Plan& plan, std::vector<Step>& steps) {
  if (!configured.empty()) steps.clear();
  for (const StepConfig& config : configured) {
    auto loader = findLoader(plan, config.loader);
    if (!loader) return loader.takeError();
    steps.push_back(config.step);
    steps.back().loader = *loader;
  }
  return Error::success();
}

Error connect(const LoaderConfig& config, LoaderId id, Plan& plan) {
  auto parent = findLoader(plan, config.parent);
  if (!parent) return parent.takeError();
  for (std::optional<LoaderId> above = *parent; above; above = plan.loaders[*above].parent) {
    if (*above == id) return failure("{0}: loader '{1}' is its own ancestor", config.parent.where, config.name.name);
  }
  LoaderPlan& loader = plan.loaders[id];
  loader.parent = *parent;
  const bool childFirst = config.delegation == "child-first";
  loader.classSteps = childFirst ? childFirstSteps(id, *parent, config.parentFirst) : parentFirstSteps(id, *parent);
  loader.resourceSteps = childFirst ? ownFirstSteps(id, *parent) : parentFirstSteps(id, *parent);
  if (!config.classSteps.empty()) loader.delegation = "custom";
  if (!config.delegation.empty()) loader.delegation = config.delegation;
  if (Error error = setSteps(config.classSteps, plan, loader.classSteps)) return error;
  if (!config.classSteps.empty()) loader.resourceSteps = loader.classSteps;
  return setSteps(config.resourceSteps, plan, loader.resourceSteps);
}

}  // namespace

Expected<LoaderId> findLoader(const Plan& plan, const Mention& mention) {
  if (const std::optional<LoaderId> id = plan.findLoader(mention.name)) return *id;
  std::vector<std::string> known;
  for (const LoaderPlan& loader : plan.loaders) known.push_back(loader.name);
  return failure("{0}: unknown loader '{1}'{2}", mention.where, mention.name, nearestOrAll(mention.name, known));
}

Error addLoaders(ArrayRef<LoaderConfig> loaders, Plan& plan) {
  // All are named before any is connected, so that a loader may come before its parent.
  auto id = static_cast<LoaderId>(plan.loaders.size());
  for (const LoaderConfig& config : loaders) {
    if (plan.findLoader(config.name.name)) {
      return failure("{0}: there already is a loader named '{1}'", config.name.where, config.name.name);
    }
    plan.loaders.push_back({.name = config.name.name,
                            .path = config.path,
                            .followsClassPath = config.followsClassPath,
                            .checksSealing = config.checksSealing});
  }
  for (const LoaderConfig& config : loaders) {
    if (Error error = connect(config, id++, plan)) return error;
  }
  return Error::success();
}

}  // namespace classlint
