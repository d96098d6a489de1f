#include "analyzer/deployment/containers/spring_factories.h"

#include "analyzer/deployment/containers/descriptors.h"
#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

bool holds(const VirtualFile& file, StringRef entry) {
  const Archive* archive = file.archive();
  return archive != nullptr && archive->find(entry) != nullptr;
}

/// Spring takes "a.B.C" for "a.B$C" if there is no such class.
std::string binaryName(std::string name, ArrayRef<VirtualFile> archives) {
  const auto exists = [&](StringRef dotted) {
    const std::string entry = replaced(dotted, '.', '/') + ".class";
    return llvm::any_of(archives, [&](const VirtualFile& archive) { return holds(archive, entry); });
  };
  const auto [outer, inner] = StringRef(name).rsplit('.');
  std::string nested = format("{0}${1}", outer, inner);
  return !exists(name) && exists(nested) ? nested : name;
}

}  // namespace

Error addSpringFactories(Plan& plan, LoaderId loader, ArrayRef<VirtualFile> archives) {
  constexpr StringRef kFactories = "META-INF/spring.factories";
  const auto isBoot = [](const VirtualFile& jar) {
    return holds(jar, "org/springframework/boot/SpringApplication.class");
  };
  if (llvm::none_of(archives, isBoot)) return Error::success();
  // Every start creates these. The others, such as auto-configurations, run only under conditions.
  const std::vector<std::string> startUpTypes = splitList(
      "ApplicationListener ApplicationContextInitializer SpringApplicationRunListener BootstrapRegistryInitializer "
      "EnvironmentPostProcessor PropertySourceLoader ConfigDataLoader ConfigDataLocationResolver LoggingSystemFactory",
      " ");
  std::set<std::string> names;
  for (const VirtualFile& archive : archives) {
    if (!holds(archive, kFactories)) continue;
    auto factories = readProperties(archive / kFactories);
    if (!factories) return factories.takeError();
    for (const auto& [type, implementations] : *factories) {
      if (!llvm::is_contained(startUpTypes, StringRef(type).rsplit('.').second)) continue;
      for (std::string& name : splitList(implementations, ",")) names.insert(binaryName(std::move(name), archives));
    }
  }
  if (names.empty()) return Error::success();
  plan.entries.push_back({.loader = loader,
                          .contextLoader = loader,
                          .components = {names.begin(), names.end()},
                          .origin = "spring.factories"});
  return Error::success();
}

Error addSpringFactoriesOfMains(Plan& plan, const Deployment& deployment, ArchiveStore& archives) {
  for (const EntryPoint& entry : std::vector<EntryPoint>(plan.entries)) {
    const auto hasThem = [&](const EntryPoint& other) {
      return other.loader == entry.loader && !other.components.empty();
    };
    if (entry.main.empty() || llvm::any_of(plan.entries, hasThem)) continue;
    std::vector<VirtualFile> path;
    for (const Root& root : deployment.loaders[entry.loader].roots) path.emplace_back(archives, root.location);
    const std::string name = replaced(entry.main, '.', '/') + ".class";
    const auto holder = llvm::find_if(path, [&](const VirtualFile& root) { return holds(root, name); });
    if (holder == path.end()) continue;
    // Directly, or through SpringApplicationBuilder.
    const std::string bytes = holder->archive()->content(*holder->archive()->find(name));
    if (!StringRef(bytes).contains("/SpringApplication")) continue;
    if (Error error = addSpringFactories(plan, entry.loader, path)) return error;
  }
  return Error::success();
}

}  // namespace classlint
