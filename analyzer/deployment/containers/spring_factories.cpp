#include "analyzer/deployment/containers/spring_factories.h"

#include "analyzer/deployment/containers/descriptors.h"
#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

bool holds(const VirtualFile& file, StringRef entry) {
  const Archive* archive = file.archive();
  return archive != nullptr && archive->find(entry) != nullptr;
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
      for (std::string& name : splitList(implementations, ",")) names.insert(std::move(name));
    }
  }
  if (names.empty()) return Error::success();
  plan.entries.push_back({.loader = loader,
                          .contextLoader = loader,
                          .components = {names.begin(), names.end()},
                          .origin = "spring.factories"});
  return Error::success();
}

}  // namespace classlint
