#include "rules/support/split_packages.h"

#include <set>

#include <llvm/ADT/MapVector.h>

namespace classlint {

void reportSplitPackages(Audit& audit, llvm::function_ref<bool(const PathElement&, Name package)> isStrict,
                         llvm::function_ref<std::string(const Class&)> standing,
                         llvm::function_ref<void(const Class& first, const Class& second, Finding& finding)> wording,
                         bool bindsChildren) {
  const Analysis& analysis = audit.analysis;
  const Shadowing& shadowing = analysis.shadowing();
  llvm::DenseSet<Name> candidates;
  std::set<const PathElement*> holders;  // Elements lie in path order.
  for (const Name package : shadowing.packages()) {
    const ArrayRef<const PathElement*> own = shadowing.holdersOf(package);
    if (llvm::none_of(own, [&](const PathElement* holder) { return isStrict(*holder, package); })) continue;
    candidates.insert(package);
    holders.insert(own.begin(), own.end());
  }
  llvm::MapVector<std::pair<Name, LoaderId>, std::vector<const Class*>> packages;
  for (const PathElement* holder : holders) {
    for (const Class* subject : shadowing.visibleIn(*holder)) {
      const Name package = subject->name.package();
      // A loader checks the package before the JVM looks at the supertypes.
      const bool isChecked = subject->fault() == nullptr || subject->fault()->kind >= FaultKind::Circularity;
      if (candidates.contains(package) && subject->loader != kBootstrapLoader && isChecked)
        packages[{package, subject->loader}].push_back(subject);
    }
  }

  const auto loadNode = [&](const Class* subject) { return analysis.graph().nodesOf(*subject).load; };
  const Reachability& reachability = analysis.reachability();
  const auto sureness = [&](const Class* subject) {
    return reachability.surenessOf(loadNode(subject), JvmError::Security, Reach::Reachable);
  };
  const auto surestOf = [&](ArrayRef<const Class*> classes) {
    return *std::max_element(classes.begin(), classes.end(),
                             [&](const Class* a, const Class* b) { return sureness(a) < sureness(b); });
  };
  const auto report = [&](const Class* first, std::vector<const Class*> others, bool isOfChild) {
    const std::string firstStanding = standing(*first);
    llvm::erase_if(others, [&](const Class* subject) { return standing(*subject) == firstStanding; });
    if (others.empty()) return;
    const Class* second = surestOf(others);
    Finding finding{.subject = {.package = first->name.package().dotted()},
                    .copies = {audit.catalog.copyOf(*first), audit.catalog.copyOf(*second)}};
    wording(*first, *second, finding);
    // It takes both to throw, so the evidence is that of the less sure.
    const auto [weaker, stronger] =
        sureness(first).reach < sureness(second).reach ? std::pair(first, second) : std::pair(second, first);
    weigh(finding, JvmError::Security, Proof::Reachable, Exposure{{weaker}, loadNode(weaker)}, audit);
    const bool isHalfCaught = finding.severity == Severity::Note && sureness(stronger).reach == Reach::Reachable &&
                              reachability.reaches(loadNode(weaker));
    if (isHalfCaught || (finding.severity == Severity::Error && isOfChild)) {
      doubtOrder(finding, isHalfCaught
                              ? "A handler is around one of the two loads, and the one that comes second throws."
                              : "It throws only if the parent loader defines the package first.");
    }
    audit.report(std::move(finding), {audit.catalog.archiveOf(*first), audit.catalog.archiveOf(*second)});
  };
  const std::vector<Loader>& loaders = analysis.deployment().loaders;
  for (const auto& [key, classes] : packages) {
    report(surestOf(classes), classes, false);
    if (!bindsChildren || !loaders[key.second].checksSealing) continue;
    for (std::optional<LoaderId> above = loaders[key.second].parent; above; above = loaders[*above].parent) {
      if (const auto found = packages.find({key.first, *above}); found != packages.end())
        report(surestOf(found->second), classes, true);
    }
  }
}

}  // namespace classlint
