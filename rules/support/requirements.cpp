#include "rules/support/requirements.h"

#include "rules/support/artifacts.h"

namespace classlint {

ArrayRef<Dependency> Requirements::declaredBy(const PathElement& element) {
  const auto [declared, isNew] = declared_.try_emplace(&element.archive());
  if (isNew) declared->second = readDeclaredDependencies(element.archive());
  return declared->second;
}

bool Requirements::isPresent(const Dependency& dependency) const {
  return audit_.shared.get<Artifacts>().names.contains(dependency.name);
}

bool Requirements::hasSkew(const PathElement& user, const PathElement& provider) {
  const auto [known, isNew] = skews_.try_emplace({&user, &provider});
  const auto isSkew = [&](const Occurrence& occurrence) {
    const Fault& fault = occurrence.fault;
    if (fault.culprit().element != &user) return false;
    if (fault.kind != FaultKind::AbsentClass) return fault.target != nullptr && fault.target->element == &provider;
    return llvm::is_contained(audit_.analysis.shadowing().holdersOf(fault.type.package()), &provider);
  };
  if (isNew) known->second = llvm::any_of(audit_.analysis.linkage().faults, isSkew);
  return known->second;
}

const PathElement* Requirements::findOtherVersion(Name name, Name library, const PathElement& user) {
  const auto isPresent = [&](const Dependency& each) { return this->isPresent(each); };
  for (const PathElement* holder : audit_.analysis.shadowing().holdersOf(library.package())) {
    const std::optional<Artifact>& artifact = audit_.shared.get<Artifacts>().byElement.at(holder);
    if (holder == &user || !artifact ||
        !llvm::is_contained(audit_.loaders.searchOrder(user.loader, name.text(), false), holder->loader))
      continue;
    const ArrayRef<Dependency> declared = declaredBy(user);
    const auto* wanted = llvm::find_if(declared, [&](const Dependency& each) { return each.name == artifact->name; });
    if (wanted == declared.end() || wanted->version == artifact->version) continue;
    // A parent POM may give this very version.
    if (wanted->version.empty() && !hasSkew(user, *holder)) continue;
    // A package below a library's is just as often in a companion, which is of the same group or named after it.
    const auto isAbsentKin = [&](const Dependency& each) {
      return (startsWith(each.group + ".", wanted->group + ".") || startsWith(each.name, wanted->name + "-")) &&
             !isPresent(each);
    };
    const auto lacksCompanion = [&](ArrayRef<Dependency> needs) {
      return llvm::any_of(needs, isAbsentKin) || likelyHolder(name.dotted(), needs, isPresent) != nullptr;
    };
    if (!lacksCompanion(declared) && !lacksCompanion(declaredBy(*holder))) return holder;
  }
  return nullptr;
}

const Dependency* Requirements::requiredHolder(StringRef className, const PathElement& user) {
  const Dependency* holder =
      likelyHolder(className, declaredBy(user), [&](const Dependency& each) { return isPresent(each); });
  return holder == nullptr || holder->optional || holder->isManagedElsewhere ? nullptr : holder;
}

}  // namespace classlint
