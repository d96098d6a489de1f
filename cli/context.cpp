#include "cli/context.h"

#include "analyzer/analysis.h"

namespace classlint {

Expected<Context::Analyzed> Context::analyze(const DeploymentRequest& deployment) {
  Expected<Description> described = session.describe(deployment);
  if (!described) return described.takeError();
  const Description& description = keep(std::move(*described));
  Expected<std::unique_ptr<Analysis>> analysis = session.analyze(description);
  progress.clear();
  if (!analysis) return analysis.takeError();
  return Analyzed{description, *keep(std::move(*analysis))};
}

Expected<Report> Context::recheck(const Description& description) {
  Expected<std::unique_ptr<Analysis>> analysis = session.analyze(description);
  if (!analysis) return analysis.takeError();
  return session.check(**analysis, description.policy);
}

}  // namespace classlint
