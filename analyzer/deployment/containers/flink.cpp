// Flink: lib/ on the JVM's class path, one child-first loader a job, and one isolated loader a plugin.
#include "analyzer/deployment/containers/descriptors.h"
#include "analyzer/deployment/inputs.h"
#include "analyzer/deployment/steps.h"
#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

constexpr StringRef kPluginPrefixes =
    "java.;org.apache.flink.;javax.annotation.;org.slf4j;org.apache.log4j;org.apache.logging;"
    "org.apache.commons.logging;ch.qos.logback";
constexpr StringRef kMoreJobPrefixes =
    ";scala.;com.esotericsoftware.kryo;org.apache.hadoop.;org.xml;javax.xml;org.apache.xerces;org.w3c;org.rocksdb.";
constexpr StringRef kAlwaysProvided =
    "org.apache.flink.api.common.** org.apache.flink.configuration.* org.apache.flink.streaming.api.** "
    "org.slf4j.* org.slf4j.spi.* org.slf4j.helpers.* org.slf4j.event.*";
constexpr StringRef kUsuallyProvided =
    "org.apache.flink.** scala.** com.esotericsoftware.** org.slf4j.** org.apache.log4j.** org.apache.logging.log4j.**";

std::vector<std::string> parentFirstPrefixes(const Settings& settings, const std::string& scope, StringRef defaults) {
  const std::string key = scope + "classloader.parent-first-patterns";
  return splitList(valueOr(settings, key + ".default", defaults) + ";" + valueOr(settings, key + ".additional"), ";");
}

/// flink-conf.yaml is not YAML but one "key: value" a line, and wins if it is there.
Expected<Settings> readConfiguration(const VirtualFile& home) {
  const VirtualFile legacy = home / "conf/flink-conf.yaml";
  if (!legacy.isFile()) return readYaml(home / "conf/config.yaml");
  auto settings = readProperties(legacy);
  if (settings) {
    for (auto& [key, value] : *settings) value = value.substr(0, value.find('#'));
  }
  return settings;
}

Error addDistribution(const VirtualFile& home, Plan& plan) {
  std::vector<VirtualFile> jars = (home / "lib").descendants();
  llvm::erase_if(jars, [](const VirtualFile& jar) { return !endsWith(jar.name(), ".jar"); });
  const auto key = [](const VirtualFile& jar) { return std::pair(startsWith(jar.name(), "flink-dist"), jar.text()); };
  llvm::sort(jars, [&](const VirtualFile& a, const VirtualFile& b) { return key(a) < key(b); });
  if (jars.empty() || !key(jars.back()).first) return wrongHome(home, "flink", "lib/flink-dist*.jar");
  plan.loaders[kAppLoader].addEach(jars);
  return Error::success();
}

void addPlugins(const VirtualFile& home, const Settings& settings, Plan& plan) {
  const NameFilter shared = prefixFilter(parentFirstPrefixes(settings, "plugin.", kPluginPrefixes));
  for (const VirtualFile& folder : (home / "plugins").sortedChildren()) {
    if (!folder.isFolder()) continue;
    const LoaderId id = plan.addLoader("plugin:" + folder.name(), kPlatformLoader);
    LoaderPlan& loader = plan.loaders[id];
    loader.addEach(folder.sortedChildren(".jar"));
    loader.delegation = "flink plugin";
    loader.classSteps = {ask(kAppLoader, "a parent-first pattern: asks Flink's lib/ first", {shared}),
                         ask(kPlatformLoader, "otherwise lib/ is out of sight"), search(id)};
    loader.resourceSteps = loader.classSteps;
  }
}

std::string mainClassOf(const VirtualFile& jar) {
  const std::string program = jar.manifestAttribute("program-class");
  return program.empty() ? jar.manifestAttribute("Main-Class") : program;
}

/// A jar with a main class starts a job. Any other input is a library of the job before it.
void addJobs(const ContainerSetup& setup, const Settings& settings, LoaderId parent, bool childFirst) {
  Plan& plan = setup.plan;
  std::optional<LoaderId> job;
  for (const VirtualFile& input : setup.inputs) {
    const std::string main = mainClassOf(input);
    if (!job || !main.empty()) {
      job = plan.addLoader(input.name(), parent);
      addJobEntry(plan, *job, input, main);
      if (LoaderPlan& loader = plan.loaders[*job]; childFirst) {
        const std::string defaults = (kPluginPrefixes + kMoreJobPrefixes).str();
        loader.delegation = "child-first";
        loader.classSteps = childFirstSteps(*job, parent, parentFirstPrefixes(settings, "", defaults));
        loader.resourceSteps = ownFirstSteps(*job, parent);
      }
      if (!setup.home) assumeLast(plan, *job, parent, classFilter(kUsuallyProvided));
    }
    addPlainInput(input, *job, plan);
    // The client unpacks the jars that a job's jar has in lib/.
    for (const VirtualFile& library : input.isFile() ? (input / "lib").children() : std::vector<VirtualFile>()) {
      if (endsWith(library.name(), ".jar")) plan.loaders[*job].add(library);
    }
  }
}

}  // namespace

Error layOutFlink(const ContainerSetup& setup) {
  Settings settings = setup.settings;
  LoaderId parent = kAppLoader;
  if (setup.home) {
    if (Error error = addDistribution(*setup.home, setup.plan)) return error;
    auto configured = readConfiguration(*setup.home);
    if (!configured) return configured.takeError();
    settings.insert(configured->begin(), configured->end());
    JvmSettings jvm;
    auto command = parseJavaCommand(splitArgumentFile(valueOr(settings, "env.java.opts.all")), {}, setup.archives, jvm);
    if (!command) return failure("env.java.opts.all: {0}", toString(command.takeError()));
    for (const std::string& package : jvm.options.addExports) addExports(setup.plan, package);
  } else {
    parent = addAssumedContainer(setup.plan, "flink", classFilter(kAlwaysProvided));
    setup.plan.assumptions.emplace_back(
        "Flink's home is not given, so Flink, Scala, Kryo and logging are taken to be provided. "
        "Pass --container flink=HOME to check against them.");
  }
  const std::string order = StringRef(valueOr(settings, "classloader.resolve-order", "child-first")).lower();
  if (order != "child-first" && order != "parent-first") {
    return failure("classloader.resolve-order is \"child-first\" or \"parent-first\", not '{0}'", order);
  }
  addJobs(setup, settings, parent, order == "child-first");
  if (setup.home) addPlugins(*setup.home, settings, setup.plan);
  return Error::success();
}

}  // namespace classlint
