#include "remedies/change.h"

#include "analyzer/deployment/steps.h"

namespace classlint {
namespace {

Root take(Deployment& deployment, const Slot& slot) {
  std::vector<Root>& roots = deployment.loaders[slot.loader].roots;
  Root root = std::move(roots[slot.position]);
  roots.erase(roots.begin() + static_cast<ptrdiff_t>(slot.position));
  root.listing = 0;
  return root;
}

bool hasOwnArchives(const Loader& loader) {
  return llvm::any_of(loader.roots, [](const Root& root) { return !root.partOfJdk; });
}

}  // namespace

Deployment changed(Deployment deployment, const Change& change) {
  Loader& loader = deployment.loaders[change.slot.loader];
  switch (change.kind) {
    case Change::Kind::Remove: take(deployment, change.slot); break;
    case Change::Kind::Reorder: {
      Root root = take(deployment, change.slot);
      loader.roots.insert(loader.roots.begin() + static_cast<ptrdiff_t>(change.other.position), std::move(root));
      break;
    }
    case Change::Kind::Move:
      deployment.loaders[change.other.loader].roots.push_back(take(deployment, change.slot));
      break;
    case Change::Kind::Delegate:
      loader.classSteps.insert(loader.classSteps.begin(),
                               ask(loader.parent.value_or(kBootstrapLoader), {}, {prefixFilter({change.prefix})}));
      break;
  }
  return deployment;
}

std::string describe(const Change& change, const Deployment& deployment) {
  const Loader& loader = deployment.loaders[change.slot.loader];
  const std::string& name = change.slot.archive->name;
  const bool severalLoaders = llvm::count_if(deployment.loaders, hasOwnArchives) > 1;
  switch (change.kind) {
    case Change::Kind::Remove: return "remove " + name + (severalLoaders ? " from loader " + loader.name : "");
    case Change::Kind::Reorder:
      return "put " + name + " before " + change.other.archive->name +
             (severalLoaders ? " in loader " + loader.name : "") +
             (loader.roots[change.other.position].listing != 0 ? ", by naming it ahead of the wildcard" : "");
    case Change::Kind::Move:
      return "move " + name + " from loader " + loader.name + " to loader " +
             deployment.loaders[change.other.loader].name;
    case Change::Kind::Delegate: break;
  }
  return "make loader " + loader.name + " ask its parent first for \"" + change.prefix + "\"";
}

}  // namespace classlint
