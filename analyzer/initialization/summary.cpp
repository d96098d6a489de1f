#include "analyzer/initialization/summary.h"

namespace classlint {

std::vector<InitializationInfo> sumUpInitialization(const Analysis& analysis) {
  constexpr size_t kReasons = static_cast<size_t>(UseReason::LoadOnly) + 1;
  std::vector<const Class*> subjects;
  llvm::DenseMap<const Class*, uint32_t> rowOf;
  for (const Class* subject : analysis.shadowing().visible()) {
    if (subject->hasInitializer()) subjects.push_back(subject);
  }
  rowOf.reserve(subjects.size());
  for (const Class* subject : subjects) rowOf.try_emplace(subject, rowOf.size() + 1);
  // Row 0 takes the uses of all other classes.
  std::vector<std::array<uint32_t, kReasons>> counts(subjects.size() + 1);
  const auto count = [&](const Class* used, UseReason reason) {
    ++counts[rowOf.lookup(used)][static_cast<size_t>(reason)];
  };
  for (const auto [used, reason] : analysis.linkage().uses) count(used, reason);
  for (const Class* main : analysis.application().mains()) count(main, UseReason::MainClass);
  llvm::DenseSet<std::tuple<const Class*, const Class*, unsigned>> seen;
  for (const auto& [place, used, reason] : analysis.graph().reflectiveUses) {
    if (seen.insert({place.owner, used, static_cast<unsigned>(reason)}).second) count(used, reason);
  }

  std::vector<InitializationInfo> rows;
  rows.reserve(subjects.size());
  const auto addRow = [&](const Class* subject) {
    const NodeId node = analysis.graph().nodesOf(*subject).initialize;
    InitializationInfo& row = rows.emplace_back(InitializationInfo{subject->name.dotted(),
                                                                   analysis.deployment().loaders[subject->loader].name,
                                                                   analysis.reachability().reaches(node),
                                                                   {}});
    const std::array<uint32_t, kReasons>& own = counts[rows.size()];
    for (size_t index = 0; index < kReasons; ++index) {
      const auto reason = static_cast<UseReason>(index);
      if (own[index] != 0) row.uses.push_back({describe(reason), isActive(reason), own[index]});
    }
  };
  pipeline(
      subjects, [](const Class* subject) { prefetchAll<Class>(*subject); },
      [](const Class* subject) { subject->name.prefetchText(); }, addRow);
  return rows;
}

}  // namespace classlint
