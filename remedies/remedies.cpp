#include "remedies/remedies.h"

#include "model/wording.h"
#include "remedies/candidates.h"
#include "remedies/snippets.h"

namespace classlint {

Fix Remedies::fixOf(const Simulator::Trial& trial) const {
  Fix fix{.action = trial.action, .simulation = trial.result};
  const Change& change = trial.change;
  const std::optional<Artifact>& library = change.slot.archive->artifact;
  // An exclusion would take the library out of every loader that the build gives it to.
  const auto holdsIt = [&](const LoaderInfo& loader) {
    return llvm::any_of(loader.archives, [&](const ArchiveInfo& each) {
      return each.artifact && each.artifact->group == library->group && each.artifact->name == library->name;
    });
  };
  if (change.kind == Change::Kind::Remove && library && !deployment_.buildTool.empty() &&
      llvm::count_if(report_.loaders, holdsIt) == 1) {
    fix.snippets = excludeSnippets(*library, deployment_.buildTool);
  }
  return fix;
}

std::optional<Fix> Remedies::advise(const Finding& lead) {
  if (std::optional<Fix> fix = adviser_.advise(lead)) return fix;
  const auto rule = llvm::find_if(report_.rules, [&](const RuleInfo& each) { return each.name == lead.rule; });
  if (rule == report_.rules.end() || rule->advice.empty()) return std::nullopt;
  return Fix{.action = rule->advice};
}

void Remedies::propose(Cause& cause, Effort effort) {
  const Finding& lead = leadOf(report_, cause);
  cause.provenance = adviser_.provenance(lead);

  std::optional<Simulator::Trial> trial;
  if (effort == Effort::Simulate || simulator_.hasTriedAny()) {
    trial = simulator_.best(cause, candidatesFor(lead, report_, deployment_, archives_), effort != Effort::Simulate);
  }
  // One crash for another is no fix.
  if (trial && trial->result.errorsNew == 0) {
    cause.fix = fixOf(*trial);
    return;
  }
  cause.fix = advise(lead);
  if (trial && cause.fix)
    cause.fix->action +=
        format("; to {0} would only bring {1}", trial->action, counted(trial->result.errorsNew, "other error"));
}

}  // namespace classlint
