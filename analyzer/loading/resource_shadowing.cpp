#include "analyzer/loading/resource_shadowing.h"

#include <set>

#include <llvm/ADT/MapVector.h>

namespace classlint {

std::vector<ResourceShadow> findResourceShadows(const Loaders& loaders, llvm::function_ref<bool(StringRef)> matters) {
  llvm::MapVector<StringRef, SmallVector<Loaders::Resource, 1>> byName;
  for (const PathElement& element : loaders.elements()) {
    if (element.root->partOfJdk) continue;
    for (const Entry* entry : element.index->resources) {
      if (matters(entry->name)) byName[entry->name].push_back({&element, entry});
    }
  }
  std::vector<ResourceShadow> shadows;
  for (const auto& [name, all] : byName) {
    std::set<std::pair<const PathElement*, const PathElement*>> seen;
    for (size_t n = 0; all.size() > 1 && n < all.size(); ++n) {
      const LoaderId viewer = all[n].element->loader;
      if (n > 0 && all[n - 1].element->loader == viewer) continue;
      SmallVector<Loaders::Resource, 4> visible;
      for (const LoaderId searched : loaders.searchOrder(viewer, name, true)) {
        const auto* first =
            llvm::partition_point(all, [&](Loaders::Resource copy) { return copy.element->loader < searched; });
        for (; first != all.end() && first->element->loader == searched; ++first) visible.push_back(*first);
      }
      for (const Loaders::Resource hidden : ArrayRef<Loaders::Resource>(visible).drop_front(visible.empty() ? 0 : 1)) {
        const Loaders::Resource winner = visible.front();
        if (!seen.emplace(winner.element, hidden.element).second) continue;
        shadows.push_back({winner, hidden, visible.size(), winner.isIdenticalTo(hidden)});
      }
    }
  }
  return shadows;
}

}  // namespace classlint
