#include "analyzer/deployment/entry_points.h"

#include "analyzer/deployment/text.h"
#include "model/wording.h"

namespace classlint {
namespace {

class EntryFinder {
 public:
  EntryFinder(const Plan& plan, const Deployment& deployment, ArchiveStore& archives)
      : plan_(plan), deployment_(deployment), archives_(archives) {}

  std::vector<EntryPoint> take() { return std::move(entries_); }
  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// Adds `entry` to the loader that holds its code. A name that none holds is left for the analysis to refuse.
  void addWhereHeld(const EntryPoint& entry, std::optional<LoaderId> context) {
    const size_t before = entries_.size();
    for (const LoaderId id : searchOrder()) {
      if (!isHeldBy(id, entry)) continue;
      add(entry, id, context);
      if (!entry.main.empty()) break;
    }
    if (entries_.size() == before) add(entry, kAppLoader, context);
  }

  /// `wanted` is a root, or a folder or archive with roots directly in it.
  Error addArchive(const Location& wanted, std::optional<LoaderId> loader, std::optional<LoaderId> context,
                   const EntryPoint& like, StringRef where) {
    for (const bool inside : {false, true}) {
      const auto matches = [&](LoaderId id, const Root& root) {
        const VirtualFile place(archives_, root.location);
        return loader.value_or(id) == id && sameLocation((inside ? place.parent() : place).location(), wanted);
      };
      if (addRoots(matches, context, like.origin)) return Error::success();
    }
    // It is already reported as unreadable, or is a class folder that has no content yet.
    const auto unreadable = [&](const InputProblem& problem) { return sameLocation(problem.location, wanted); };
    if (llvm::any_of(deployment_.problems, unreadable)) return Error::success();
    std::vector<std::string> known;
    for (const Loader& each : deployment_.loaders) {
      for (const Root& root : each.roots) known.push_back(root.location.text());
    }
    return failure("{0}: {1} is not on the path{2}{3}", where, wanted.text(),
                   loader ? format(" of loader '{0}'", deployment_.loaders[*loader].name) : "",
                   suggestion(wanted.text(), known));
  }

  Error addConfigured(const EntryConfig& config) {
    std::optional<LoaderId> loader;
    std::optional<LoaderId> context;
    for (const auto& [mention, id] : {std::pair(&config.loader, &loader), std::pair(&config.contextLoader, &context)}) {
      if (mention->name.empty()) continue;
      auto found = findLoader(plan_, *mention);
      if (!found) return found.takeError();
      *id = *found;
    }
    const EntryPoint& entry = config.entry;
    const EntryPoint parts[] = {{.main = entry.main, .origin = entry.origin},
                                {.classes = entry.classes, .origin = entry.origin},
                                {.components = entry.components, .origin = entry.origin}};
    for (const EntryPoint& part : parts) {
      if (part.main.empty() && part.classes.empty() && part.components.empty()) continue;
      loader ? add(part, *loader, context) : addWhereHeld(part, context);
    }
    for (const Location& archive : entry.archives) {
      if (Error error = addArchive(archive, loader, context, entry, config.where)) return error;
    }
    return Error::success();
  }

  /// Those of an artifact, without the archives that did not open.
  void addPlanned() {
    for (EntryPoint entry : plan_.entries) {
      const bool hadArchives = !entry.archives.empty();
      llvm::erase_if(entry.archives, [&](const Location& archive) {
        return llvm::none_of(deployment_.loaders[entry.loader].roots,
                             [&](const Root& root) { return root.location == archive; });
      });
      if (!hadArchives || !entry.archives.empty()) entries_.push_back(std::move(entry));
    }
  }

  void addClassFolders() {
    // A manifest's "." is there for configuration files, and whatever else lies beside the jar comes with it.
    const auto isClassFolder = [&](LoaderId, const Root& root) {
      const VirtualFile place(archives_, root.location);
      return !root.isImplied && place.isFolder() && holdsClasses(place);
    };
    addRoots(isClassFolder, std::nullopt, "a class folder on the path");
  }

  void addMainClassOfOnlyJar(bool mayBeAbsent) {
    const std::optional<VirtualFile> jar = onlyJar(plan_, archives_);
    const std::string main = jar ? replaced(jar->manifestAttribute("Main-Class"), '/', '.') : "";
    if (!jar || main.empty()) return;
    const EntryPoint entry{.main = main, .origin = format("the Main-Class of {0}", jar->name())};
    if (!mayBeAbsent || isHeldBy(kAppLoader, entry)) add(entry, kAppLoader, {});
  }

  /// An agent runs before whatever else does.
  Error addAgents() {
    for (const std::string& path : plan_.jvm.agents.value_or(JvmSettings::Paths())) {
      const VirtualFile jar(archives_, {.path = path});
      const EntryPoint entry{.agent = jar.manifestAttribute("Premain-Class"),
                             .origin = format("the Premain-Class of {0}", jar.name())};
      if (entry.agent.empty() && jar.archive() != nullptr)
        return failure("the JVM cannot start with the agent {0}, whose manifest has no Premain-Class", jar.name());
      if (!entry.agent.empty()) add(entry, kAppLoader, {});
    }
    return Error::success();
  }

 private:
  /// The application's own loaders come before those of its container.
  [[nodiscard]] std::vector<LoaderId> searchOrder() const {
    std::vector<LoaderId> order;
    const auto append = [&](LoaderId id) {
      if (!llvm::is_contained(order, id)) order.push_back(id);
    };
    for (const EntryPoint& entry : plan_.entries) append(entry.loader);
    for (LoaderId id = kAppLoader; id < deployment_.loaders.size(); ++id) append(id);
    return order;
  }

  [[nodiscard]] bool isHeldBy(LoaderId loader, const EntryPoint& entry) const {
    return llvm::any_of(deployment_.loaders[loader].roots,
                        [&](const Root& root) { return !root.partOfJdk && holdsCode(root, entry); });
  }

  [[nodiscard]] bool holdsCode(const Root& root, const EntryPoint& entry) const {
    const Archive& archive = *VirtualFile(archives_, root.location).archive();
    const auto holds = [&](StringRef name) { return archive.find(replaced(name, '.', '/') + ".class") != nullptr; };
    if (!entry.main.empty()) return holds(entry.main);
    if (llvm::any_of(entry.components, holds)) return true;
    return llvm::any_of(entry.classes, [&](StringRef dotted) {
      const std::string pattern = replaced(dotted, '.', '/');
      return llvm::any_of(archive.entries(), [&](const Entry& file) {
        StringRef name = file.name;
        return name.consume_back(".class") && matchesPattern(pattern, name, '/');
      });
    });
  }

  void add(EntryPoint entry, LoaderId loader, std::optional<LoaderId> context) {
    entry.loader = loader;
    entry.contextLoader = context.value_or(loader);
    entries_.push_back(std::move(entry));
  }

  bool addRoots(llvm::function_ref<bool(LoaderId, const Root&)> wanted, std::optional<LoaderId> context,
                StringRef origin) {
    const size_t before = entries_.size();
    for (LoaderId id = 0; id < deployment_.loaders.size(); ++id) {
      EntryPoint entry{.origin = origin.str()};
      for (const Root& root : deployment_.loaders[id].roots) {
        if (!root.partOfJdk && wanted(id, root)) entry.archives.push_back(root.location);
      }
      if (!entry.archives.empty()) add(std::move(entry), id, context);
    }
    return entries_.size() > before;
  }

  const Plan& plan_;
  const Deployment& deployment_;
  ArchiveStore& archives_;
  std::vector<EntryPoint> entries_;
};

}  // namespace

bool holdsClasses(const VirtualFile& place) {
  const Archive* archive = place.archive();
  return archive != nullptr &&
         llvm::any_of(archive->entries(), [](const Entry& entry) { return endsWith(entry.name, ".class"); });
}

std::optional<VirtualFile> onlyJar(const Plan& plan, ArchiveStore& archives) {
  const std::vector<PathItem>& path = plan.loaders[kAppLoader].path;
  if (path.size() != 1 || path.front().kind != PathItem::Kind::Single) return std::nullopt;
  const VirtualFile jar(archives, path.front().locations.front());
  return jar.isFile() ? std::optional(jar) : std::nullopt;
}

Expected<std::vector<EntryPoint>> chooseEntryPoints(const EntryRequest& request, const Plan& plan,
                                                    const Deployment& deployment, ArchiveStore& archives) {
  EntryFinder finder(plan, deployment, archives);
  for (const EntryPoint& main : request.mains) finder.addWhereHeld(main, std::nullopt);
  for (const std::string& app : request.apps) {
    const Location location = VirtualFile::parse(archives, app).location();
    if (Error error = finder.addArchive(location, {}, {}, {.origin = "--app"}, "--app")) return error;
  }
  if (finder.empty()) {
    for (const EntryConfig& config : request.configured) {
      if (Error error = finder.addConfigured(config)) return error;
    }
  }
  if (finder.empty()) finder.addPlanned();
  if (finder.empty()) finder.addClassFolders();
  if (finder.empty() && plan.loaders.size() == kAppLoader + 1) finder.addMainClassOfOnlyJar(request.mayLackMain);
  if (Error error = finder.empty() ? Error::success() : finder.addAgents()) return error;
  return finder.take();
}

}  // namespace classlint
