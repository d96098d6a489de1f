#include "analyzer/deployment/describe.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

#include "analyzer/deployment/assemble.h"
#include "analyzer/deployment/class_path.h"
#include "analyzer/deployment/containers/container.h"
#include "analyzer/deployment/containers/spring_factories.h"
#include "analyzer/deployment/entry_points.h"
#include "analyzer/deployment/inputs.h"
#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

Expected<Config> loadConfig(const DeploymentRequest& request, ArrayRef<std::string> ruleNames, ArchiveStore& archives) {
  const std::string file = request.config.empty() && !request.standsAlone() ? findNearestConfig() : request.config;
  if (file.empty()) return Config();
  return readConfig(file, ruleNames, archives);
}

bool namesCode(const Config& config) {
  return !config.classPath.empty() || !config.inputs.empty() || !config.loaders.empty() ||
         !config.containerHome.empty() || config.jvm.modulePath;
}

void applyInputs(const DeploymentRequest& request, ArchiveStore& archives, Config& config) {
  if (!request.jdk.empty()) config.jdk = request.jdk;
  if (request.release) config.release = request.release;
  if (!request.container.empty()) {
    const auto [name, home] = StringRef(request.container).split('=');
    if (!config.container.empty() && !name.equals_insensitive(config.container)) config.containerSettings.clear();
    config.container = name.str();
    // A shell leaves the '~' in "tomcat=~/tomcat" alone.
    llvm::SmallString<256> expanded;
    llvm::sys::fs::expand_tilde(home, expanded);
    config.containerHome = expanded.str().str();
  }
  if (request.inputs.empty()) return;
  config.inputs.clear();
  for (const std::string& input : request.inputs) config.inputs.push_back(VirtualFile::parse(archives, input));
  std::vector<Location> files;
  for (const VirtualFile& input : config.inputs) {
    if (input.isFile()) files.push_back(input.location());
  }
  archives.prefetch(files);
  // Plain inputs are a class path, and so replace the configured one.
  const auto plain = [](const VirtualFile& input) { return recognize(input) == InputKind::Plain; };
  if (config.container.empty() && !config.classPath.empty() && llvm::all_of(config.inputs, plain)) {
    config.classPath.clear();
  }
}

Error applyClassPath(StringRef value, ArchiveStore& archives, Config& config, EntryRequest& entries) {
  auto option = readClassPathOption(archives, value, config.jvm);
  if (!option) return option.takeError();
  if (auto& path = option->path) config.classPath = std::move(*path);
  if (!option->jar.empty()) {
    config.classPath.clear();
    const VirtualFile& jar = config.inputs.emplace_back(VirtualFile::parse(archives, option->jar));
    if (jar.archive() != nullptr && jar.manifestAttribute("Main-Class").empty() && entries.mains.empty() &&
        entries.apps.empty() && !entries.mayLackMain)
      return failure("{0}: the JVM cannot start {1}, whose manifest has no Main-Class", value.drop_front(), jar.name());
  }
  if (!option->mainClass.empty() && entries.mains.empty()) {
    entries.mains.push_back({.main = replaced(option->mainClass, '/', '.'), .origin = "the argument file"});
  }
  return Error::success();
}

/// Flags win over the configuration.
Error applyFlags(const DeploymentRequest& request, ArchiveStore& archives, Config& config, EntryRequest& entries) {
  applyInputs(request, archives, config);
  entries.apps = request.apps;
  entries.mayLackMain = request.mayLackMain;
  entries.configured = config.entries;
  for (const std::string& main : request.mains) {
    entries.mains.push_back({.main = replaced(main, '/', '.'), .origin = "--main"});
  }
  if (request.classPath) {
    if (Error error = applyClassPath(*request.classPath, archives, config, entries)) return error;
  }
  if (namesCode(config)) return Error::success();
  if (const auto variable = llvm::sys::Process::GetEnv("CLASSPATH"); variable && !variable->empty()) {
    return applyClassPath(*variable, archives, config, entries);
  }
  return failure("nothing to check: name a jar, a WAR or a folder, pass --class-path, or write a classlint.toml");
}

bool isLauncher(const EntryPoint& entry) { return startsWith(entry.main, kBootLaunchers); }

/// Started from the class path, a Boot jar's launcher does just as it does with `java -jar`.
void takeBootJarAsInput(ArchiveStore& archives, Config& config, EntryRequest& entries) {
  const bool isOnly = config.classPath.size() == 1 && config.classPath.front().kind == PathItem::Kind::Single &&
                      config.inputs.empty() && config.loaders.empty() && config.container.empty();
  if (!isOnly || !llvm::all_of(entries.mains, isLauncher)) return;
  if (const VirtualFile jar(archives, config.classPath.front().locations.front()); isBootJar(jar)) {
    config.inputs = {jar};
    config.classPath.clear();
    entries.mains.clear();
  }
}

/// The launcher applies these attributes of the jar that it starts, and of no other.
void applyMainJar(ArchiveStore& archives, Plan& plan) {
  const std::optional<VirtualFile> jar = onlyJar(plan, archives);
  if (!jar || jar->manifestAttribute("Main-Class").empty()) return;
  for (const StringRef attribute : {"Add-Exports", "Add-Opens"}) addExports(plan, jar->manifestAttribute(attribute));
}

Expected<Plan> makePlan(const Config& config, ArchiveStore& archives) {
  Plan plan;
  plan.jdk = config.jdk;
  plan.release = config.release;
  plan.jvm = config.jvm;
  plan.assumptions = config.assumptions;
  plan.buildTool = config.buildTool;
  plan.artifacts = config.artifacts;
  ContainerSetup setup{.archives = archives,
                       .plan = plan,
                       .inputs = config.inputs,
                       .settings = config.containerSettings,
                       .settingFolders = config.settingFolders,
                       .hasOtherCode = !config.classPath.empty() || !config.loaders.empty()};
  if (!config.containerHome.empty()) setup.home = VirtualFile::parse(archives, config.containerHome);
  if (Error error = layOut(config.container, setup)) return error;
  llvm::append_range(plan.loaders[kAppLoader].path, config.classPath);
  if (!setup.home) llvm::append_range(plan.loaders[kAppLoader].path, config.provided);
  if (Error error = addLoaders(config.loaders, plan)) return error;
  applyMainJar(archives, plan);
  return plan;
}

}  // namespace

Expected<Description> describeDeployment(const DeploymentRequest& request, ArrayRef<std::string> ruleNames,
                                         ArchiveStore& archives) {
  auto config = loadConfig(request, ruleNames, archives);
  if (!config) return config.takeError();
  EntryRequest wanted;
  if (Error error = applyFlags(request, archives, *config, wanted)) return error;
  takeBootJarAsInput(archives, *config, wanted);
  auto plan = makePlan(*config, archives);
  if (!plan) return plan.takeError();
  auto jdk = Jdk::open(plan->jdk, plan->release, archives);
  if (!jdk) return jdk.takeError();
  auto deployment = assemble(*plan, **jdk, archives);
  if (!deployment) return deployment.takeError();
  auto entries = chooseEntryPoints(wanted, *plan, *deployment, archives);
  if (!entries) return entries.takeError();
  plan->entries = std::move(*entries);
  if (Error error = addSpringFactoriesOfMains(*plan, *deployment, archives)) return error;
  deployment->entries = plan->entries;
  return Description{.deployment = std::move(*deployment),
                     .policy = std::move(config->policy),
                     .jdk = std::move(*jdk),
                     .plan = std::make_shared<const Plan>(std::move(*plan))};
}

}  // namespace classlint
