#include "analyzer/flow/application_code.h"

#include "analyzer/input/maven_metadata.h"
#include "analyzer/linking/members.h"
#include "analyzer/loading/similar_class.h"

namespace classlint {
namespace {

/// "com/example/" of "com/example/app/Main": the part of a name that says whose it is.
StringRef ownerPrefix(StringRef name) {
  const size_t first = name.find('/');
  const size_t second = first == StringRef::npos ? first : name.find('/', first + 1);
  return second == StringRef::npos ? StringRef() : name.take_front(second + 1);
}

size_t sharedLength(StringRef a, StringRef b) {
  return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
}

/// Tells an archive's own classes from the libraries that were shaded into it.
class Ownership {
 public:
  Ownership(const PathElement& element, const Class* main) {
    const Archive& archive = element.archive();
    if (archive.isFolder()) return;
    const MavenMetadata metadata = readMavenMetadata(archive);
    std::string own = main != nullptr ? main->name.text().str() : slashed(archive.manifest().attribute("Main-Class"));
    if (own.empty() && metadata.own && !metadata.bundled.empty()) own = slashed(metadata.own->group) + "/";
    const auto isOwners = [&](const ClassSource& source) { return startsWith(source.name.text(), ownerPrefix(own)); };
    if (llvm::any_of(element.index->classes, isOwners)) own_ = own;
    // Shading tools that drop Maven's metadata leave only the names to go by.
    keepsForeignNames_ = ownerPrefix(own_).empty() && metadata.bundled.empty();
    for (const Artifact& bundled : metadata.bundled) {
      if (!metadata.own || bundled.group != metadata.own->group) groups_.push_back(slashed(bundled.group) + "/");
    }
  }

  /// The same for all classes of a package.
  [[nodiscard]] bool owns(StringRef name) const {
    if (!keepsForeignNames_ && !startsWith(name, ownerPrefix(own_))) return false;
    return llvm::none_of(groups_, [&](const std::string& group) {
      if (startsWith(own_, group)) return false;
      // In place, or relocated below the application's own package.
      const StringRef tail = StringRef(group).split('/').second;
      return startsWith(name, group) ||
             (ownerPrefix(own_).empty() && !ownerPrefix(group).empty() && startsWith(name, ownerPrefix(group))) ||
             (!tail.empty() && name.drop_front(sharedLength(name, own_)).contains(("/" + tail).str()));
    });
  }

 private:
  std::string own_;
  bool keepsForeignNames_ = true;
  std::vector<std::string> groups_;
};

Error noSuchMain(const EntryPoint& entry, const Loaders& loaders) {
  const std::string origin = startsWith(entry.origin, "--") ? "" : format(", from {0},", entry.origin);
  return failure(
      "main class {0}{1} is not visible to the loader '{2}'{3}{4}", entry.main, origin,
      loaders.deployment().loaders[entry.loader].name, suggestClass(loaders.intern(slashed(entry.main)), loaders),
      entry.origin.find("Main-Class") != std::string::npos ? "; to check a jar that is not meant to start, pass --app"
                                                           : "");
}

}  // namespace

Member mainMethod(const Class& mainClass, unsigned release) {
  const Member classic = lookUpMethod(mainClass, memberKey("main", "([Ljava/lang/String;)V"));
  if (release < 21) return classic.access.isStatic() ? classic : Member();
  return classic ? classic : lookUpMethod(mainClass, memberKey("main", "()V"));
}

Expected<ApplicationCode> ApplicationCode::find(const Loaders& loaders, const Shadowing& shadowing) {
  ApplicationCode code;
  for (const EntryPoint& entry : loaders.deployment().entries) {
    if (Error error = code.add(entry, loaders, shadowing)) return error;
  }
  return code;
}

void ApplicationCode::addRoot(const Class& subject) {
  classes_.insert(&subject);
  roots_.push_back(&subject);
}

Error ApplicationCode::add(const EntryPoint& entry, const Loaders& loaders, const Shadowing& shadowing) {
  const auto forEachOwnClass = [&](const PathElement& element, const Class* main, auto&& visit) {
    const Ownership ownership(element, main);
    llvm::DenseMap<Name, bool> ownsPackage;
    for (const Class* subject : shadowing.visibleIn(element)) {
      const auto [owns, isNew] = ownsPackage.try_emplace(subject->name.package());
      if (isNew) owns->second = ownership.owns(subject->name.text());
      if (owns->second) visit(*subject);
    }
  };

  // An archive that could not be read may have had a class, and that is an error of its own.
  const bool isUnread =
      llvm::any_of(loaders.deployment().problems, [](const InputProblem& problem) { return !problem.routine; });
  if (!entry.main.empty()) {
    const Class* main = loaders.load(entry.loader, loaders.intern(slashed(entry.main)));
    if (main == nullptr) return isUnread ? Error::success() : noSuchMain(entry, loaders);
    if (main->jdk) return failure("main class {0} is part of the JDK, whose code is not analyzed", entry.main);
    if (main->fault() == nullptr && !main->isOpaque() && !mainMethod(*main, loaders.release())) {
      return failure("main class {0} has no main method", entry.main);
    }
    mains_.push_back(main);
    classes_.insert(main);
    forEachOwnClass(*main->element, main, [&](const Class& own) { classes_.insert(&own); });
  }
  for (const PathElement& element : entry.archives.empty() ? ArrayRef<PathElement>() : loaders.pathOf(entry.loader)) {
    if (llvm::is_contained(entry.archives, element.root->location))
      forEachOwnClass(element, nullptr, [&](const Class& own) { addRoot(own); });
  }
  for (const std::string& pattern : entry.classes) {
    const std::string internal = slashed(pattern);
    const size_t before = roots_.size();
    for (const Class* subject : shadowing.visible()) {
      if (matchesPattern(internal, subject->name.text(), '/') && loaders.locate(entry.loader, subject->name) == subject)
        addRoot(*subject);
    }
    if (roots_.size() == before) {
      return failure("entry point '{0}' matches no class that the loader '{1}' sees", pattern,
                     loaders.deployment().loaders[entry.loader].name);
    }
  }
  const auto addNamed = [&](StringRef name, std::vector<const Class*>& classes) {
    const Class* named = loaders.load(entry.loader, loaders.intern(slashed(name)));
    if (named != nullptr && !named->jdk) classes.push_back(named);
    return named != nullptr;
  };
  for (const std::string& name : entry.components) addNamed(name, components_);
  if (!entry.agent.empty() && !addNamed(entry.agent, agents_) && !isUnread)
    return failure("the JVM cannot start, since {0}, {1}, is not there", entry.origin, entry.agent);
  return Error::success();
}

}  // namespace classlint
