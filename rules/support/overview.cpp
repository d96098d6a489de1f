#include "rules/support/overview.h"

#include "analyzer/input/maven_metadata.h"
#include "analyzer/loading/comparison.h"

namespace classlint {
namespace {

void describeLoaders(const Loaders& loaders, const Catalog& catalog, Report& report) {
  llvm::DenseSet<const Archive*> counted;
  for (LoaderId id = 0; id < loaders.deployment().loaders.size(); ++id) {
    const Loader& loader = loaders.deployment().loaders[id];
    LoaderInfo& info = report.loaders.emplace_back(
        LoaderInfo{loader.name, loader.parent ? catalog.nameOf(*loader.parent) : "", loader.delegation, {}});
    for (const PathElement& element : loaders.pathOf(id)) {
      if (element.root->partOfJdk) continue;
      const size_t classes = element.index->classes.size();
      info.archives.push_back(
          {catalog.nameOf(element), element.root->location, classes,
           element.root->artifact ? element.root->artifact : readMavenMetadata(element.archive()).own});
      if (!counted.insert(&element.archive()).second) continue;
      ++report.archives;
      report.classes += classes;
    }
  }
}

void describeEntries(const Loaders& loaders, const Catalog& catalog, Report& report) {
  for (const EntryPoint& entry : loaders.deployment().entries) {
    std::vector<std::string> names = entry.classes;
    for (const PathElement& element : loaders.pathOf(entry.loader)) {
      if (llvm::is_contained(entry.archives, element.root->location)) names.push_back(catalog.nameOf(element));
    }
    const std::string what = !entry.main.empty() ? entry.main
                             : names.empty()     ? listed(entry.components)
                                                 : "every method of " + listed(names);
    report.entries.push_back({catalog.nameOf(entry.loader), catalog.nameOf(entry.contextLoader), what, entry.origin});
  }
}

std::vector<Overlap> findOverlaps(const Analysis& analysis, const Catalog& catalog) {
  std::map<std::pair<const PathElement*, const PathElement*>, Overlap> byPair;  // Elements lie in path order.
  for (const Shadow& shadow : analysis.shadowing().shadows()) {
    if (shadow.winner == nullptr || shadow.winner->jdk) continue;
    const auto [place, added] = byPair.try_emplace({shadow.winner->element, shadow.hidden->element});
    Overlap& overlap = place->second;
    if (added) overlap = {catalog.copyOf(*shadow.winner), catalog.copyOf(*shadow.hidden)};
    switch (compareCopies(*shadow.winner, *shadow.hidden, analysis.loaders())) {
      case Likeness::Identical: ++overlap.identical; break;
      case Likeness::SameApi: ++overlap.sameApi; break;
      case Likeness::DifferentApi: ++overlap.differentApi; break;
    }
  }
  std::vector<Overlap> overlaps;
  for (auto& [pair, overlap] : byPair) overlaps.push_back(std::move(overlap));
  return overlaps;
}

std::vector<InitializationInfo> sumUpInitialization(const Analysis& analysis, const Catalog& catalog) {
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
  for (const Class* subject : subjects) {
    const NodeId node = analysis.graph().nodesOf(*subject).initialize;
    InitializationInfo& row = rows.emplace_back(
        InitializationInfo{subject->name.dotted(),
                           catalog.nameOf(subject->loader),
                           analysis.reachability().reachOf(node, std::nullopt, Reach::Reachable) == Reach::Reachable,
                           {}});
    const std::array<uint32_t, kReasons>& own = counts[rows.size()];
    for (size_t index = 0; index < kReasons; ++index) {
      const auto reason = static_cast<UseReason>(index);
      if (own[index] != 0) row.uses.push_back({describe(reason), isActive(reason), own[index]});
    }
  }
  return rows;
}

}  // namespace

void describeDeployment(const Analysis& analysis, const Catalog& catalog, Report& report) {
  report.jdkRelease = analysis.loaders().release();
  report.remarks = analysis.deployment().assumptions;
  describeLoaders(analysis.loaders(), catalog, report);
  describeEntries(analysis.loaders(), catalog, report);
  report.overlaps = findOverlaps(analysis, catalog);
  report.initialization = sumUpInitialization(analysis, catalog);
}

}  // namespace classlint
