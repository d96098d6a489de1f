// Puts the archives and their classes on each loader's path.
#include <tbb/parallel_for.h>

#include "analyzer/loading/loaders.h"

namespace classlint {

Loaders::Loaders(Workspace& workspace, const Deployment& deployment, const Jdk& jdk,
                 std::unique_ptr<JdkModules> modules)
    : workspace_(workspace),
      names_(workspace.names()),
      deployment_(deployment),
      jdk_(jdk),
      release_(jdk.release()),
      modules_(std::move(modules)) {}

Expected<std::unique_ptr<Loaders>> Loaders::build(Workspace& workspace, const Deployment& deployment, const Jdk& jdk) {
  Expected<std::unique_ptr<JdkModules>> modules = jdk.resolveModules(deployment.jvm);
  if (!modules) return modules.takeError();
  std::unique_ptr<Loaders> loaders(new Loaders(workspace, deployment, jdk, std::move(*modules)));
  if (Error error = loaders->openPaths()) return error;
  for (const PathElement& element : loaders->elements_) loaders->addClasses(element);

  loaders->markWinners();

  const Class* object = loaders->load(kBootstrapLoader, loaders->intern("java/lang/Object"));
  if (object == nullptr || object->fault() != nullptr) {
    return failure("{0}: java.lang.Object cannot be loaded from this JDK's boot path", jdk.home());
  }
  return loaders;
}

Error Loaders::openPaths() {
  std::vector<const Archive*> archives;
  for (LoaderId loader = 0; loader < deployment_.loaders.size(); ++loader) {
    uint32_t position = 0;
    for (const Root& root : deployment_.loaders[loader].roots) {
      Expected<const Archive&> archive = workspace_.archives().open(root.location);
      if (!archive) return failure("{0} {1}", root.location.text(), llvm::toString(archive.takeError()));
      archives.push_back(&*archive);
      elements_.push_back({.root = &root, .loader = loader, .position = position++});
    }
  }
  tbb::parallel_for(size_t{0}, elements_.size(), [&](size_t n) {
    PathElement& element = elements_[n];
    const Archive& archive = *archives[n];
    element.index = &workspace_.index(archive, element.root->partOfJdk);
    if (element.root->partOfJdk || archive.isFolder()) return;
    element.multiRelease = release_ > 8 && element.root->honoursMultiRelease && archive.manifest().isMultiRelease();
    if (element.loader != kBootstrapLoader) element.signature = JarSignature::of(archive, release_);
  });

  paths_.resize(deployment_.loaders.size());
  ArrayRef<PathElement> rest = elements_;
  for (LoaderId loader = 0; loader < paths_.size(); ++loader) {
    Path& path = paths_[loader];
    path.elements = rest.take_front(deployment_.loaders[loader].roots.size());
    rest = rest.drop_front(path.elements.size());
    size_t count = 0;
    for (const PathElement& element : path.elements) count += element.index->classes.size();
    path.classes.reserve(count);
  }
  return Error::success();
}

void Loaders::markWinners() {
  std::vector<char> wins(classes_.size());
  tbb::parallel_for(tbb::blocked_range<size_t>(0, classes_.size(), 1024), [&](tbb::blocked_range<size_t> range) {
    size_t position = range.begin();
    Name package;
    const JdkPackage* owner = nullptr;
    pipeline(
        classes().slice(range.begin(), range.size()), [](const Class* subject) { prefetch(subject); },
        [&](const Class* subject) {
          subject->name.prefetchText();
          prefetchOnPath(subject->loader, subject->name);
        },
        [&](const Class* subject) {
          if (std::exchange(package, subject->name.package()) != subject->name.package())
            owner = modules_->package(package.text());
          wins[position++] = walk(subject->loader, subject->name, owner, nullptr) == subject ? 1 : 0;
        });
  });
  for (size_t n = 0; n < classes_.size(); ++n) const_cast<Class*>(classes_[n])->winsInItsLoader = wins[n] != 0;
}

void Loaders::addClasses(const PathElement& element) {
  llvm::DenseMap<Name, const ClassSource*> versioned;
  for (const ClassSource& source : element.multiRelease ? element.index->classes : ArrayRef<ClassSource>()) {
    if (source.release < lowestVersionedRelease() || source.release > highestVersionedRelease()) continue;
    const ClassSource*& best = versioned[source.name];
    if (best == nullptr || best->release < source.release) best = &source;
  }

  Arena& arena = arena_.local();
  const auto add = [&](const ClassSource& source) {
    const ClassSource* chosen = versioned.lookup(source.name);
    if (chosen != nullptr ? chosen != &source : source.release != 0) return;
    auto& made = arena.make<Class>();
    made.name = source.name;
    made.loader = element.loader;
    made.id = nextId_++;
    made.source = &source;
    made.element = &element;
    made.jdk = source.partOfJdk;
    const bool isFirst = paths_[element.loader].classes.try_emplace(source.name, &made).second;
    if (!made.jdk) (isFirst ? classes_ : latecomers_).push_back(&made);
  };
  pipeline<8>(
      element.index->classes, [](const ClassSource& source) { prefetch(&source); },
      [&](const ClassSource& source) { prefetchOnPath(element.loader, source.name); }, add);
}

}  // namespace classlint
