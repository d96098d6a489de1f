#include "analyzer/deployment/jdk_loaders.h"

#include "analyzer/deployment/path_opener.h"
#include "analyzer/deployment/steps.h"
#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

using Paths = JvmSettings::Paths;

class JdkLoaders {
 public:
  JdkLoaders(const Plan& plan, const Jdk& jdk, ArchiveStore& archives, Deployment& deployment)
      : plan_(plan), jvm_(plan.jvm), jdk_(jdk), archives_(archives), deployment_(deployment) {}

  void addSteps() {
    for (const LoaderId id : {kBootstrapLoader, kPlatformLoader, kAppLoader}) {
      Loader& loader = deployment_.loaders[id];
      if (jdk_.release() > 8 || jdk_.apiOnly()) {
        loader.classSteps.push_back({.action = Step::Action::SearchModules, .loader = id});
      }
      if (loader.parent) loader.classSteps.push_back(ask(*loader.parent));
      if (id != kPlatformLoader || jdk_.release() <= 8) loader.classSteps.push_back(search(id));
      loader.resourceSteps = loader.classSteps;
    }
  }

  void addBootPath() {
    PathOpener opener(archives_, jdk_.release(), deployment_, kBootstrapLoader, false);
    opener.add(pathOf(jvm_.bootPrepend));
    for (const std::string& folder : jvm_.endorsedFolders.value_or(jdk_.endorsedFolders())) {
      std::vector<VirtualFile> jars = place(folder).children();
      llvm::erase_if(jars, [](const VirtualFile& jar) { return !jar.hasSuffix(".jar .zip"); });
      addListed(opener, jars);
    }
    const Paths own = jdk_.bootJars();
    for (const std::string& jar : jvm_.bootReplace.value_or(own)) {
      if (llvm::any_of(own, [&](const std::string& known) { return sameLocation({known}, {jar}); })) {
        opener.addFromJdk({jar});
      } else {
        opener.add(pathOf(Paths{jar}));
      }
    }
    opener.add(pathOf(jvm_.bootAppend));
    for (const std::string& agent : jvm_.agents.value_or(Paths())) {
      LoaderPlan added;
      for (const std::string& jar : splitList(place(agent).manifestAttribute("Boot-Class-Path"), " ")) {
        added.addIfPresent(place(agent).parent() / jar);
      }
      opener.add(added.path);
    }
  }

  void addExtensions() {
    PathOpener opener(archives_, jdk_.release(), deployment_, kPlatformLoader, true);
    const Paths own = jdk_.extensionFolders();
    for (const std::string& folder : jvm_.extensionFolders.value_or(own)) {
      // Files of any name count, and whatever is no archive is passed over.
      std::vector<VirtualFile> files = place(folder).children();
      llvm::erase_if(files,
                     [](const VirtualFile& file) { return !file.hasSuffix(".jar") && file.archive() == nullptr; });
      if (!own.empty() && sameLocation({folder}, {own.front()})) {
        for (const VirtualFile& file : files) opener.addFromJdk(file.location());
      } else {
        addListed(opener, files);
      }
    }
  }

  void addClassPath() {
    PathOpener opener(archives_, jdk_.release(), deployment_, kAppLoader, true);
    LoaderPlan modules;
    for (const std::string& element : jvm_.modulePath.value_or(Paths())) {
      const std::vector<VirtualFile> jars = place(element).isFolder() ? place(element).sortedChildren(".jar") : Files();
      modules.addEach(jars.empty() ? Files{place(element)} : jars);
    }
    opener.add(modules.path);
    opener.add(plan_.loaders[kAppLoader].path);
    opener.add(pathOf(jvm_.agents));
  }

 private:
  using Files = std::vector<VirtualFile>;

  [[nodiscard]] VirtualFile place(const std::string& path) const { return {archives_, {.path = path}}; }

  static std::vector<PathItem> pathOf(const std::optional<Paths>& paths) {
    std::vector<PathItem> elements;
    for (const std::string& path : paths.value_or(Paths())) elements.push_back({.locations = {{.path = path}}});
    return elements;
  }

  static void addListed(PathOpener& opener, ArrayRef<VirtualFile> files) {
    LoaderPlan listed;
    listed.addUnordered(files);
    opener.add(listed.path);
  }

  const Plan& plan_;
  const JvmSettings& jvm_;
  const Jdk& jdk_;
  ArchiveStore& archives_;
  Deployment& deployment_;
};

Error checkOptions(const JvmSettings& jvm, unsigned release) {
  if (release <= 8) return Error::success();
  const auto named = [](const std::optional<Paths>& paths) { return paths && !paths->empty(); };
  const std::pair<bool, StringRef> removed[] = {{jvm.bootPrepend.has_value(), "-Xbootclasspath/p"},
                                                {jvm.bootReplace.has_value(), "-Xbootclasspath"},
                                                {named(jvm.extensionFolders), "-Djava.ext.dirs"},
                                                {named(jvm.endorsedFolders), "-Djava.endorsed.dirs"}};
  for (const auto& [given, option] : removed) {
    if (given) return failure("Java {0} does not start with {1}, which only Java 8 takes", release, option);
  }
  return Error::success();
}

/// Named modules outside the JDK and a system loader of the program's own are not simulated, and the report says so.
void approximate(const JvmSettings& jvm, Deployment& deployment) {
  for (const std::string& option : jvm.unapplied) {
    deployment.assumptions.push_back(format("The option {0} is not applied.", option));
  }
  if (jvm.options.properties.contains("java.system.class.loader"))
    deployment.assumptions.emplace_back("The option -Djava.system.class.loader is not applied.");
  if (!jvm.modulePath) return;
  deployment.assumptions.emplace_back(
      "The module path is checked as the start of the class path, without the modules' own access rules.");
  for (std::vector<std::string>* modules : {&deployment.jvm.addModules, &deployment.jvm.limitModules}) {
    llvm::erase_if(*modules, std::not_fn(namesJdkModule));
  }
}

}  // namespace

Error buildJdkLoaders(const Plan& plan, const Jdk& jdk, ArchiveStore& archives, Deployment& deployment) {
  if (Error error = checkOptions(plan.jvm, jdk.release())) return error;
  deployment.jvm = plan.jvm.options;
  approximate(plan.jvm, deployment);
  JdkLoaders loaders(plan, jdk, archives, deployment);
  loaders.addSteps();
  loaders.addBootPath();
  loaders.addExtensions();
  loaders.addClassPath();
  return Error::success();
}

}  // namespace classlint
