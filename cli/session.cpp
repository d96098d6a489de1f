#include "cli/session.h"

#include "analyzer/analysis.h"

namespace classlint {

Session::Session(Progress& progress) : progress_(progress), workspace_(std::make_unique<Workspace>()) {}

Session::~Session() = default;

Expected<Description> Session::describe(const DeploymentRequest& request) {
  const Phase phase(progress_, "describe");
  std::vector<std::string> ruleNames;
  for (const Rule& rule : allRules()) ruleNames.push_back(rule.name.str());
  return describeDeployment(request, ruleNames, workspace_->archives());
}

Expected<std::unique_ptr<Analysis>> Session::analyze(const Description& description) {
  return Analysis::run(*workspace_, description.deployment, *description.jdk, progress_);
}

Report Session::check(const Analysis& analysis, const Policy& policy) {
  const Phase phase(progress_, "rules");
  return runRules(analysis, policy);
}

}  // namespace classlint
