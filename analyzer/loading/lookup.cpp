// Interprets the steps of loaders.
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallPtrSet.h>

#include "analyzer/loading/loaders.h"

namespace classlint {

/// Takes a loader's steps in order, depth first through delegation. A loader is asked once, so a cycle ends.
class Loaders::Walk {
 public:
  using Outcome = Attempt::Outcome;

  Walk(const Deployment& deployment, StringRef name, bool isResource, Trail* trail)
      : deployment_(deployment), name_(name), isResource_(isResource), trail_(trail) {}

  /// `search` answers each step that is no delegation. The walk ends at Found, if `stopsAtFirst`.
  template <typename Search>
  void from(LoaderId start, bool stopsAtFirst, Search&& search) {
    enter(start);
    while (!stack_.empty()) {
      Frame& frame = stack_.back();
      if (frame.steps.empty()) {
        stack_.pop_back();
        continue;
      }
      const Step& step = frame.steps.front();
      frame.steps = frame.steps.drop_front();
      Outcome outcome = Outcome::Filtered;
      if (llvm::all_of(step.filters, [&](const NameFilter& filter) { return filter.accepts(name_); })) {
        outcome = step.action == Step::Action::Delegate ? Outcome::Delegated : search(frame.loader, step);
      }
      if (trail_ != nullptr)
        trail_->push_back({static_cast<unsigned>(stack_.size() - 1), frame.loader, &step, outcome});
      if (outcome == Outcome::Found && stopsAtFirst) return;
      if (outcome == Outcome::OwnedByModule) stack_.pop_back();
      if (outcome == Outcome::Delegated) enter(step.loader);
    }
  }

 private:
  struct Frame {
    LoaderId loader;
    ArrayRef<Step> steps;
  };

  void enter(LoaderId id) {
    const Loader& loader = deployment_.loaders[id];
    if (!asked_.insert(&loader).second) return;
    stack_.push_back({id, isResource_ ? loader.resourceSteps : loader.classSteps});
  }

  const Deployment& deployment_;
  StringRef name_;
  bool isResource_;
  Trail* trail_;
  SmallVector<Frame, 8> stack_;
  llvm::SmallPtrSet<const Loader*, 16> asked_;
};

const Class* Loaders::locate(LoaderId loader, Name name, Trail* trail) const {
  const Class* found = onPath(loader, name);
  if (found != nullptr && found->winsInItsLoader && trail == nullptr) return found;
  return walk(loader, name, modules_->package(name.package().text()), trail);
}

const Class* Loaders::walk(LoaderId loader, Name name, const JdkPackage* package, Trail* trail) const {
  using Outcome = Attempt::Outcome;
  const Class* found = nullptr;
  Walk(deployment_, name.text(), false, trail).from(loader, true, [&](LoaderId asker, const Step& step) {
    if (step.action == Step::Action::SearchPath) {
      found = onPath(step.loader, name);
    } else if (step.action == Step::Action::Assume) {
      found = assumedClass(name, step.loader);
    } else {
      if (package == nullptr || (asker == kBootstrapLoader && package->loader != kBootstrapLoader))
        return Outcome::Missed;
      found = moduleClass(name, *package);
      // BuiltinClassLoader never goes on to the class path for a package that a module owns.
      if (found == nullptr && package->exclusive) return Outcome::OwnedByModule;
    }
    return found != nullptr ? Outcome::Found : Outcome::Missed;
  });
  return found;
}

SmallVector<LoaderId, 8> Loaders::searchOrder(LoaderId loader, StringRef name, bool isResource) const {
  SmallVector<LoaderId, 8> order;
  Walk(deployment_, name, isResource, nullptr).from(loader, false, [&](LoaderId, const Step& step) {
    if (step.action == Step::Action::SearchPath && !llvm::is_contained(order, step.loader))
      order.push_back(step.loader);
    return Attempt::Outcome::Missed;
  });
  return order;
}

std::vector<Loaders::Resource> Loaders::resources(LoaderId loader, StringRef name, Trail* trail) const {
  const auto find = [&](const PathElement& element) {
    // Resources under META-INF are never versioned.
    const unsigned highest = element.multiRelease && !startsWith(name, "META-INF/") ? highestVersionedRelease() : 0;
    for (unsigned version = highest; version >= lowestVersionedRelease(); --version) {
      if (const Entry* entry = element.archive().find(format("META-INF/versions/{0}/{1}", version, name))) return entry;
    }
    return element.archive().find(name);
  };
  std::vector<Resource> found;
  llvm::SmallDenseSet<LoaderId, 16> searched;
  Walk(deployment_, name, true, trail).from(loader, false, [&](LoaderId, const Step& step) {
    if (step.action != Step::Action::SearchPath || !searched.insert(step.loader).second)
      return Attempt::Outcome::Missed;
    const size_t before = found.size();
    for (const PathElement& element : pathOf(step.loader)) {
      if (const Entry* entry = find(element)) found.push_back({&element, entry});
    }
    return found.size() > before ? Attempt::Outcome::Found : Attempt::Outcome::Missed;
  });
  return found;
}

const Class* Loaders::jdkClass(Name name) const {
  if (const JdkPackage* package = modules_->package(name.package().text())) return moduleClass(name, *package);
  const Class* found = locate(kPlatformLoader, name);
  return found != nullptr && found->jdk ? found : nullptr;
}

const Class* Loaders::moduleClass(Name name, const JdkPackage& package) const {
  const std::pair key(name, ~LoaderId{0} - 2);
  {
    const std::shared_lock reading(demandMutex_);
    if (const auto known = madeOnDemand_.find(key); known != madeOnDemand_.end()) return known->second;
  }
  const bool exists = modules_->contains(package, name.text().str() + ".class");
  const std::scoped_lock writing(demandMutex_);
  const auto [place, added] = madeOnDemand_.try_emplace(key, nullptr);
  if (!added || !exists) return place->second;
  auto& source = arena_.local().make<ClassSource>();
  source.name = name;
  source.modules = modules_.get();
  source.package = &package;
  source.partOfJdk = true;
  auto& made = arena_.local().make<Class>();
  made.name = name;
  made.loader = package.loader;
  made.id = nextId_++;
  made.source = &source;
  made.jdk = true;
  return place->second = &made;
}

const Class* Loaders::assumedClass(Name name, LoaderId loader) const {
  const std::scoped_lock writing(demandMutex_);
  const Class*& known = madeOnDemand_[{name, loader}];
  if (known != nullptr) return known;
  auto& made = arena_.local().make<Class>();
  made.name = name;
  made.loader = loader;
  made.id = nextId_++;
  made.jdk = true;
  made.definition = {.access = {kAccPublic}, .opaque = true, .model = &noModel_};
  made.state = Class::State::Defined;
  return known = &made;
}

}  // namespace classlint
