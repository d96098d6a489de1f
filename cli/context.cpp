#include "cli/context.h"

#include <llvm/Support/MemoryBuffer.h>

#include "analyzer/analysis.h"
#include "analyzer/deployment/text.h"
#include "analyzer/scan/workspace.h"
#include "gate/ignores.h"
#include "reports/terminal.h"

namespace classlint {

Expected<Description&> Context::describe(const DeploymentRequest& deployment) {
  Expected<Description> described = session.describe(deployment);
  if (!described) return described.takeError();
  return keep(std::move(*described));
}

Expected<Context::Analyzed> Context::analyze(Expected<Description&> description) {
  if (!description) return description.takeError();
  Expected<std::unique_ptr<Analysis>> analysis = session.analyze(*description);
  progress.clear();
  if (!analysis) return analysis.takeError();
  return Analyzed{*description, *keep(std::move(*analysis))};
}

void Context::warnOfUnreadInput(const Loaders& loaders) const {
  const auto warn = [&](const std::string& text) { err << "warning: " << Styled{text} << '\n'; };
  for (const InputProblem& problem : loaders.deployment().problems) {
    if (!problem.routine) warn(problem.location.text() + " " + problem.reason);
  }
  for (const PathElement& element : loaders.elements()) {
    if (const std::optional<std::string> damage = element.damage()) warn(*damage);
  }
}

Expected<Report&> Context::check(const Analyzed& analyzed) {
  Report& report = keep(session.check(analyzed.analysis, analyzed.description.policy));
  if (Error error = session.workspace().archives().checkUnchanged()) return error;
  applyIgnores(report, analyzed.description.policy.ignores, currentDate());
  return report;
}

Expected<std::string> Context::readText(const std::string& path) {
  const auto input = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!input) return failure("{0}: {1}", path == "-" ? "standard input" : path, input.getError().message());
  session.workspace().archives().noteRead(path);
  return decodeText((*input)->getBuffer());
}

Expected<Report> Context::recheck(const Description& description) {
  Expected<std::unique_ptr<Analysis>> analysis = session.analyze(description);
  if (!analysis) return analysis.takeError();
  return session.check(**analysis, description.policy);
}

Remedies Context::remedies(const Description& description, const Report& report) {
  return {report, description.deployment, session.workspace().archives(),
          [this, &description](const Deployment& variant) {
            Description changed = description;
            changed.deployment = variant;
            return recheck(changed);
          }};
}

}  // namespace classlint
