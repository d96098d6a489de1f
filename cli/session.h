#pragma once

#include <memory>

#include "analyzer/deployment/describe.h"
#include "model/progress.h"
#include "rules/rule.h"

namespace classlint {

class Analysis;
class Workspace;

/// One run of the program: joins the analyzer to the rules, and scans each archive once however often it analyzes.
class Session {
 public:
  explicit Session(Progress& progress);
  ~Session();

  Expected<Description> describe(const DeploymentRequest& request);

  /// Fails when there are no classes, or an entry point names none. `description` must outlive the result.
  Expected<std::unique_ptr<Analysis>> analyze(const Description& description);

  /// Runs every rule that the policy leaves on, at the policy's levels. Ignores and baselines are not yet applied.
  Report check(const Analysis& analysis, const Policy& policy);

  Workspace& workspace() { return *workspace_; }

 private:
  Progress& progress_;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace classlint
