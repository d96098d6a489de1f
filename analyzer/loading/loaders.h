#pragma once

#include <deque>
#include <shared_mutex>

#include "analyzer/loading/fault.h"
#include "analyzer/scan/workspace.h"

namespace classlint {

/// The loaders of one deployment: the one engine that takes a loader and a name to a class, or to the reason why not.
/// Safe to use from many threads.
class Loaders {
 public:
  /// Real hierarchies stay under 50, and a JVM overflows its stack well before this.
  static constexpr size_t kDeepestHierarchy = 10'000;

  static Expected<std::unique_ptr<Loaders>> build(Workspace& workspace, const Deployment& deployment, const Jdk& jdk);

  [[nodiscard]] const Deployment& deployment() const { return deployment_; }
  [[nodiscard]] const Jdk& jdk() const { return jdk_; }
  [[nodiscard]] unsigned release() const { return release_; }
  [[nodiscard]] const JdkModules& modules() const { return *modules_; }
  [[nodiscard]] Workspace& workspace() const { return workspace_; }
  [[nodiscard]] Name intern(StringRef text) const { return names_.intern(text); }

  /// Every archive on every path, by loader and then position.
  [[nodiscard]] ArrayRef<PathElement> elements() const { return elements_; }
  [[nodiscard]] ArrayRef<PathElement> pathOf(LoaderId loader) const { return paths_[loader].elements; }

  /// Each class file that comes first on some loader's own path, the JDK's aside, whether or not a lookup gets there.
  [[nodiscard]] ArrayRef<const Class*> classes() const { return classes_; }
  /// Each class file that comes later on a path than another of its name.
  [[nodiscard]] ArrayRef<const Class*> latecomers() const { return latecomers_; }

  /// One step of a lookup, as it was taken.
  struct Attempt {
    unsigned depth = 0;
    LoaderId asker = 0;
    const Step* step = nullptr;
    enum class Outcome : uint8_t { Filtered, Delegated, Missed, Found, OwnedByModule } outcome = Outcome::Missed;
  };
  using Trail = std::vector<Attempt>;

  /// The first class file of this name on a loader's own path, or null.
  [[nodiscard]] const Class* onPath(LoaderId loader, Name name) const { return paths_[loader].classes.lookup(name); }
  /// Starts the trip to memory that onPath will need.
  void prefetchOnPath(LoaderId loader, Name name) const { prefetchBucket(paths_[loader].classes, name); }
  /// The class file that `loader` arrives at, not yet defined; or null.
  const Class* locate(LoaderId loader, Name name, Trail* trail = nullptr) const;
  /// The same, defined. It may have a fault.
  const Class* load(LoaderId loader, Name name) const {
    const Class* found = locate(loader, name);
    return found != nullptr ? &define(*found) : nullptr;
  }
  const Class& define(const Class& located) const {
    if (located.state.load(std::memory_order_acquire) != Class::State::Defined) derive(located);
    return located;
  }
  /// On all cores, and quicker than one by one.
  void defineAll(ArrayRef<const Class*> located) const;
  /// Of a class that need not be defined.
  [[nodiscard]] const ClassModel& modelOf(const Class& of) const {
    return of.source != nullptr ? workspace_.model(*of.source) : noModel_;
  }
  [[nodiscard]] const ClassBody& body(const Class& of) const {
    return of.source != nullptr ? workspace_.body(*of.source) : noBody_;
  }

  /// The paths that a lookup of `name` would search if it never stopped, in order and each once.
  [[nodiscard]] SmallVector<LoaderId, 8> searchOrder(LoaderId loader, StringRef name, bool isResource) const;

  struct Resource {
    const PathElement* element;
    const Entry* entry;
    [[nodiscard]] bool isIdenticalTo(Resource other) const {
      return entry->mayEqual(*other.entry) &&
             element->archive().content(*entry) == other.element->archive().content(*other.entry);
    }
  };
  /// What getResources finds on the paths. The first is what getResource finds.
  std::vector<Resource> resources(LoaderId loader, StringRef name, Trail* trail = nullptr) const;

  /// The JDK's own class of this name, even where no lookup would find it.
  [[nodiscard]] const Class* jdkClass(Name name) const;

  /// A class whose hierarchy is past kDeepestHierarchy, if one was met. From then on no class is defined.
  [[nodiscard]] const Class* tooDeep() const { return tooDeep_.load(); }
  /// Fails if there is one.
  Error checkDepth() const;

 private:
  friend class Deriver;
  class Walk;

  struct Path {
    ArrayRef<PathElement> elements;
    llvm::DenseMap<Name, const Class*> classes;
  };

  Loaders(Workspace& workspace, const Deployment& deployment, const Jdk& jdk, std::unique_ptr<JdkModules> modules);
  /// JarFile takes the highest version that is not above the JVM's own. From 17 on, it also honours version 8.
  [[nodiscard]] unsigned lowestVersionedRelease() const { return release_ >= 17 ? 8 : 9; }
  [[nodiscard]] unsigned highestVersionedRelease() const {
    return std::min(release_, deployment_.jvm.highestJarVersion);
  }
  Error openPaths();
  void addClasses(const PathElement& element);
  void markWinners();
  /// `package` is the JDK's of that name, if it has one.
  const Class* walk(LoaderId loader, Name name, const JdkPackage* package, Trail* trail) const;
  void derive(const Class& located) const;
  const Class* moduleClass(Name name, const JdkPackage& package) const;
  const Class* assumedClass(Name name, LoaderId loader) const;

  Workspace& workspace_;
  NameTable& names_;
  const Deployment& deployment_;
  const Jdk& jdk_;
  unsigned release_;
  std::unique_ptr<JdkModules> modules_;
  std::vector<PathElement> elements_;
  std::vector<Path> paths_;
  std::vector<const Class*> classes_;
  std::vector<const Class*> latecomers_;
  ClassBody noBody_;
  ClassModel noModel_;

  mutable SharedArena arena_;
  mutable std::atomic<uint32_t> nextId_ = 0;
  mutable std::atomic<const Class*> tooDeep_ = nullptr;
  /// Classes of the run-time image and assumed ones, made when first asked for.
  mutable llvm::DenseMap<std::pair<Name, LoaderId>, const Class*> madeOnDemand_;
  mutable std::shared_mutex demandMutex_;
};

}  // namespace classlint
