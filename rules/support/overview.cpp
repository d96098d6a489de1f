#include "rules/support/overview.h"

#include "analyzer/loading/comparison.h"
#include "rules/support/artifacts.h"

namespace classlint {
namespace {

void describeLoaders(const Loaders& loaders, const Catalog& catalog, const Artifacts& artifacts, Report& report) {
  report.artifactNames = artifacts.names;
  llvm::DenseSet<const Archive*> counted;
  for (LoaderId id = 0; id < loaders.deployment().loaders.size(); ++id) {
    const Loader& loader = loaders.deployment().loaders[id];
    LoaderInfo& info = report.loaders.emplace_back(
        LoaderInfo{loader.name, loader.parent ? catalog.nameOf(*loader.parent) : "", loader.delegation, {}});
    for (const PathElement& element : loaders.pathOf(id)) {
      if (element.root->partOfJdk) continue;
      const size_t classes = element.index->classes.size();
      info.archives.push_back(
          {catalog.nameOf(element), element.root->location, classes, artifacts.byElement.at(&element)});
      if (!counted.insert(&element.archive()).second) continue;
      ++report.archives;
      report.classes += classes;
    }
  }
}

void describeEntries(const Loaders& loaders, const Catalog& catalog, Report& report) {
  for (const EntryPoint& entry : loaders.deployment().entries) {
    std::vector<std::string> names = entry.classes;
    if (!entry.agent.empty()) names.push_back(entry.agent);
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

}  // namespace

void addOverview(const Analysis& analysis, const Catalog& catalog, SharedFacts& shared, Report& report) {
  report.jdkRelease = analysis.loaders().release();
  report.remarks = analysis.deployment().assumptions;
  describeLoaders(analysis.loaders(), catalog, shared.get<Artifacts>(), report);
  describeEntries(analysis.loaders(), catalog, report);
  report.overlaps = findOverlaps(analysis, catalog);
}

}  // namespace classlint
