#include "rules/support/requirements.h"

#include "rules/support/artifacts.h"

namespace classlint {

void Requirements::warnIfRequired(Finding& finding, const PathElement& user) {
  const auto [declared, isNew] = declared_.try_emplace(&user.archive());
  if (isNew) declared->second = readDeclaredDependencies(user.archive());
  const Dependency* holder = likelyHolder(finding.subject.className, declared->second, [&](const Dependency& each) {
    return audit_.shared.get<Artifacts>().names.contains(each.name);
  });
  if (holder == nullptr || holder->optional || holder->isManagedElsewhere) return;
  finding.severity = Severity::Warning;
  finding.evidence = "reachable";
  finding.reason = format("Only some runs get there, but {0} declares that it needs {1}:{2}.",
                          audit_.catalog.nameOf(user), holder->group, holder->name);
}

}  // namespace classlint
