#include "rules/support/requirements.h"

#include <llvm/ADT/StringSet.h>

namespace classlint {
namespace {

/// What the archives say of themselves in their Maven metadata.
struct Declarations {
  explicit Declarations(const Analysis& analysis) {
    for (const PathElement& element : analysis.loaders().elements()) {
      MavenMetadata metadata = readMavenMetadata(element.archive());
      element.archive().releasePages();
      if (element.root->artifact) metadata.own = element.root->artifact;
      if (metadata.own) present.insert(metadata.own->name);
      for (const Artifact& bundled : metadata.bundled) present.insert(bundled.name);
    }
  }
  llvm::StringSet<> present;  ///< The names of artifacts.
};

}  // namespace

void Requirements::warnIfRequired(Finding& finding, const PathElement& user) {
  const auto [declared, isNew] = declared_.try_emplace(&user.archive());
  if (isNew) declared->second = readDeclaredDependencies(user.archive());
  const Dependency* holder = likelyHolder(finding.subject.className, declared->second, [&](const Dependency& each) {
    return audit_.shared.get<Declarations>().present.contains(each.name);
  });
  if (holder == nullptr || holder->optional || holder->isManagedElsewhere) return;
  finding.severity = Severity::Warning;
  finding.evidence = "reachable";
  finding.reason = format("Only some runs get there, but {0} declares that it needs {1}:{2}.",
                          audit_.catalog.nameOf(user), holder->group, holder->name);
}

}  // namespace classlint
