#include "analyzer/loading/shadowing.h"

namespace classlint {
namespace {

/// For each loader, the loaders whose steps search its path: itself, and in a module graph its importers.
std::vector<SmallVector<LoaderId, 1>> viewersOfPaths(const Deployment& deployment) {
  std::vector<SmallVector<LoaderId, 1>> viewers(deployment.loaders.size());
  for (LoaderId id = 0; id < viewers.size(); ++id) viewers[id].push_back(id);
  for (LoaderId id = 0; id < viewers.size(); ++id) {
    for (const Step& step : deployment.loaders[id].classSteps) {
      SmallVector<LoaderId, 1>& known = viewers[step.loader];
      if (step.action == Step::Action::SearchPath && step.loader != id && known.back() != id) known.push_back(id);
    }
  }
  return viewers;
}

}  // namespace

Shadowing::Shadowing(const Loaders& loaders) : loaders_(loaders) {
  const ArrayRef<const Class*> classes = loaders.classes();
  const bool isFlat = classes.empty() || classes.front()->loader == classes.back()->loader;
  llvm::DenseMap<Name, const Class*> first;
  const auto addCopy = [&](const Class* earlier, const Class* later) {
    SmallVector<const Class*, 2>& copies = copies_[later->name];
    if (copies.empty()) copies.push_back(earlier);
    copies.push_back(later);
  };
  for (const Class* subject : isFlat ? ArrayRef<const Class*>() : classes) {
    const auto [place, added] = first.try_emplace(subject->name, subject);
    if (!added) addCopy(place->second, subject);
  }
  for (const Class* late : loaders.latecomers()) {
    addCopy(loaders.onPath(late->loader, late->name), late);
    addHolder(*late);
  }

  const std::vector<SmallVector<LoaderId, 1>> viewers = viewersOfPaths(loaders.deployment());
  for (const Class* subject : classes) {
    addViews(*subject, viewers[subject->loader]);
    addHolder(*subject);
  }
  for (const Class* late : loaders.latecomers()) {
    shadows_.push_back({loaders.locate(late->loader, late->name), late, late->loader});
  }

  for (const PathElement& element : loaders.elements()) {
    for (const ClassSource& source : element.root->partOfJdk ? element.index->classes : ArrayRef<ClassSource>())
      jdkHolders_.try_emplace(source.name.package(), &element);
  }

  llvm::DenseSet<Name> seen;
  for (const Class* subject : isFlat ? ArrayRef<const Class*>() : visible()) {
    if (copies_.count(subject->name) != 0 && !seen.insert(subject->name).second) contested_.insert(subject->name);
  }
  isJdkContested_ = llvm::any_of(contested_, [&](Name name) { return loaders.jdkClass(name) != nullptr; });
}

void Shadowing::addViews(const Class& subject, ArrayRef<LoaderId> viewers) {
  const Class* winner = subject.winsInItsLoader ? &subject : loaders_.locate(subject.loader, subject.name);
  const auto arrives = [&](LoaderId viewer) { return loaders_.locate(viewer, subject.name) == &subject; };
  if (winner == &subject || llvm::any_of(viewers.drop_front(), arrives)) visible_.push_back(&subject);
  if (winner != &subject) {
    shadows_.push_back({winner, &subject, subject.loader});
    return;
  }
  // A child that wins hides, from itself, what its parents have.
  if (copies_.count(subject.name) != 0) {
    // Those further off hide each other, and every pair of them would be too many.
    constexpr size_t kMostHidden = 16;
    const size_t most = shadows_.size() + kMostHidden;
    for (const LoaderId other : loaders_.searchOrder(subject.loader, subject.name.text(), false)) {
      const Class* hidden = loaders_.onPath(other, subject.name);
      if (hidden != nullptr && hidden != &subject && !hidden->jdk && shadows_.size() < most)
        shadows_.push_back({&subject, hidden, subject.loader});
    }
  }
  if (subject.loader > kAppLoader && loaders_.jdkClass(subject.name) != nullptr) contested_.insert(subject.name);
}

void Shadowing::addHolder(const Class& subject) {
  SmallVector<const PathElement*, 1>& holders = holders_[subject.name.package()];
  if (!holders.empty() && holders.back() == subject.element) return;
  for (Name prefix = subject.name.package(); prefixes_.insert(prefix).second;) prefix = prefix.package();
  const auto place = llvm::lower_bound(holders, subject.element);  // Elements lie in one array, in path order.
  if (place == holders.end() || *place != subject.element) holders.insert(place, subject.element);
}

ArrayRef<const Class*> Shadowing::visibleIn(const PathElement& element) const {
  return {llvm::partition_point(visible(), [&](const Class* subject) { return subject->element < &element; }),
          llvm::partition_point(visible(), [&](const Class* subject) { return subject->element <= &element; })};
}

ArrayRef<const Class*> Shadowing::copiesOf(Name name) const {
  const auto found = copies_.find(name);
  return found != copies_.end() ? ArrayRef<const Class*>(found->second) : ArrayRef<const Class*>();
}

ArrayRef<const PathElement*> Shadowing::holdersOf(Name package) const {
  const auto found = holders_.find(package);
  return found != holders_.end() ? ArrayRef<const PathElement*>(found->second) : ArrayRef<const PathElement*>();
}

const Class* Shadowing::anywhere(Name name) const {
  for (const PathElement* holder : holdersOf(name.package())) {
    if (const Class* found = loaders_.onPath(holder->loader, name)) return found;
  }
  return nullptr;
}

}  // namespace classlint
