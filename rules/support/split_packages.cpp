#include "rules/support/split_packages.h"

#include <set>

#include <llvm/ADT/MapVector.h>

namespace classlint {

void reportSplitPackages(Audit& audit, llvm::function_ref<bool(const PathElement&, Name package)> isStrict,
                         llvm::function_ref<std::string(const Class&)> standing,
                         llvm::function_ref<void(const Class& first, const Class& second, Finding& finding)> wording) {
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
      if (candidates.contains(package) && subject->loader != kBootstrapLoader && subject->fault() == nullptr)
        packages[{package, subject->loader}].push_back(subject);
    }
  }

  const auto loadNode = [&](const Class* subject) { return analysis.graph().nodesOf(*subject).load; };
  const auto sureness = [&](const Class* subject) {
    return analysis.reachability().surenessOf(loadNode(subject), JvmError::Security, Reach::Reachable);
  };
  const auto lessSure = [&](const Class* a, const Class* b) { return sureness(a) < sureness(b); };
  for (auto& [key, classes] : packages) {
    const Class* first = *std::max_element(classes.begin(), classes.end(), lessSure);
    const std::string firstStanding = standing(*first);
    llvm::erase_if(classes, [&](const Class* subject) { return standing(*subject) == firstStanding; });
    if (classes.empty()) continue;
    // It takes both to throw, so the evidence is that of the less sure.
    const Class* second = *std::max_element(classes.begin(), classes.end(), lessSure);
    Finding finding{.subject = {.package = key.first.dotted()},
                    .copies = {audit.catalog.copyOf(*first), audit.catalog.copyOf(*second)}};
    wording(*first, *second, finding);
    weigh(finding, JvmError::Security, Proof::Reachable, Exposure{{second}, loadNode(second)}, audit);
    audit.report(std::move(finding), {audit.catalog.archiveOf(*first), audit.catalog.archiveOf(*second)});
  }
}

}  // namespace classlint
