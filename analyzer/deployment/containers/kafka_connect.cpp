// Kafka Connect: libs/ on the JVM's class path > a delegating loader > one loader a plugin.
#include "analyzer/deployment/containers/descriptors.h"
#include "analyzer/deployment/entry_points.h"
#include "analyzer/deployment/steps.h"
#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

constexpr StringRef kAlwaysProvided =
    "org.apache.kafka.clients.** org.apache.kafka.common.** org.apache.kafka.connect.connector.* "
    "org.apache.kafka.connect.data.* org.apache.kafka.connect.errors.* org.apache.kafka.connect.header.* "
    "org.apache.kafka.connect.sink.* org.apache.kafka.connect.source.* org.slf4j.* org.slf4j.spi.* "
    "org.slf4j.helpers.* org.slf4j.event.*";
constexpr StringRef kUsuallyProvided =
    "org.apache.kafka.** org.slf4j.** com.fasterxml.jackson.** javax.ws.rs.** jakarta.ws.rs.**";
constexpr StringRef kPluginTypes =
    "connect.source.SourceConnector connect.sink.SinkConnector connect.storage.Converter "
    "connect.storage.HeaderConverter connect.transforms.Transformation connect.transforms.predicates.Predicate "
    "connect.rest.ConnectRestExtension connect.connector.policy.ConnectorClientConfigOverridePolicy "
    "common.config.provider.ConfigProvider";

/// The names for which PluginUtils.shouldLoadInIsolation is true.
NameFilter isolatedNames() {
  std::vector<std::string> patterns;
  const auto add = [&](StringRef prefix, StringRef names, StringRef suffix) {
    for (const std::string& name : splitList(names, " ")) patterns.push_back((prefix + name + suffix).str());
  };
  add("!org.apache.kafka.",
      "connect.transforms.Transformation** connect.transforms.predicates.Predicate "
      "connect.connector.policy.ConnectorClientConfigOverridePolicy "
      "connect.connector.policy.ConnectorClientConfigRequest "
      "connect.connector.policy.ConnectorClientConfigRequest$ClientType common.config.provider.ConfigProvider",
      "");
  add("org.apache.kafka.",
      "connect.json.** connect.file.** connect.mirror.** connect.converters.** connect.transforms.** "
      "connect.connector.policy.** common.config.provider.** connect.storage.StringConverter "
      "connect.storage.SimpleHeaderConverter connect.rest.basic.auth.extension.BasicAuthSecurityRestExtension",
      "");
  add("!", "java org.ietf.jgss org.w3c.dom org.xml.sax org.apache.kafka org.slf4j", ".**");
  add("!javax.",
      "accessibility activation activity annotation batch.api batch.operations batch.runtime crypto decorator ejb el "
      "enterprise.concurrent enterprise.context enterprise.deploy.model enterprise.deploy.shared enterprise.deploy.spi "
      "enterprise.event enterprise.inject enterprise.util faces imageio inject interceptor jms json jws lang.model "
      "mail management naming net persistence print resource rmi script security.auth security.cert security.jacc "
      "security.sasl servlet sound.midi sound.sampled sql swing tools transaction validation websocket ws.rs xml",
      ".**");
  add("!org.omg.",
      "CORBA CosNaming Dynamic DynamicAny IOP Messaging PortableInterceptor PortableServer SendingContext "
      "stub.java.rmi",
      ".**");
  patterns.emplace_back("**");
  return filterOf(patterns);
}

bool isArchive(const VirtualFile& file) { return file.hasSuffix(".jar .zip"); }

/// Loose classes count only where there is no archive.
std::vector<VirtualFile> pathOfPlugin(const VirtualFile& plugin) {
  if (!plugin.isFolder()) return {plugin};
  std::vector<VirtualFile> archives = plugin.descendants();
  llvm::erase_if(archives, [](const VirtualFile& file) { return !isArchive(file); });
  if (archives.empty() && holdsClasses(plugin)) return {plugin};
  return archives;
}

void addPluginsIn(const VirtualFile& folder, std::vector<VirtualFile>& plugins) {
  for (const VirtualFile& child : folder.sortedChildren()) {
    if (child.isFolder() ? !pathOfPlugin(child).empty() : isArchive(child)) plugins.push_back(child);
  }
}

/// An input is one plugin, unless it has folders of jars other than "lib": then it is a plugin.path.
std::vector<VirtualFile> findPlugins(const ContainerSetup& setup, const Settings& settings) {
  std::vector<VirtualFile> plugins;
  const auto isPluginFolder = [](const VirtualFile& child) {
    return child.isFolder() && child.name() != "lib" && llvm::any_of(child.descendants(), isArchive);
  };
  for (const VirtualFile& input : setup.inputs) {
    input.isFolder() && llvm::any_of(input.children(), isPluginFolder) ? addPluginsIn(input, plugins)
                                                                       : plugins.push_back(input);
  }
  if (!setup.inputs.empty() && !setup.setting("plugin.path")) return plugins;
  for (const std::string& element : splitList(valueOr(settings, "plugin.path"), ",")) {
    const VirtualFile place =
        setup.home && !setup.setting("plugin.path") ? *setup.home / element : setup.place("plugin.path", element);
    place.isFolder() ? addPluginsIn(place, plugins) : plugins.push_back(place);
  }
  return plugins;
}

/// The plugin classes that a jar declares as services.
Expected<std::vector<std::string>> declaredPlugins(const VirtualFile& jar) {
  std::vector<std::string> classes;
  for (const std::string& type : splitList(kPluginTypes, " ")) {
    auto providers = readServices(jar, "org.apache.kafka." + type);
    if (!providers) return providers.takeError();
    llvm::append_range(classes, *providers);
  }
  return classes;
}

/// Connect also finds plugin classes by scanning. Without declarations, the customary class name has to do.
bool looksLikeConnector(const VirtualFile& jar) {
  const Archive* archive = jar.archive();
  return archive != nullptr && llvm::any_of(archive->entries(), [](const Entry& entry) {
           return !startsWith(entry.name, "org/apache/kafka/") &&
                  (endsWith(entry.name, "SinkConnector.class") || endsWith(entry.name, "SourceConnector.class"));
         });
}

Error addPlugin(const ContainerSetup& setup, const VirtualFile& plugin, LoaderId delegating, LoaderId worker) {
  Plan& plan = setup.plan;
  const NameFilter isolated = isolatedNames();
  const LoaderId id = plan.addLoader(plugin.name(), delegating);
  LoaderPlan& loader = plan.loaders[id];
  const std::vector<VirtualFile> path = pathOfPlugin(plugin);
  setup.archives.prefetch(locationsOf(path));
  loader.addEach(path);
  if (!plugin.exists()) loader.path = {{.kind = PathItem::Kind::Wildcard, .locations = {plugin.location()}}};
  loader.delegation = "kafka-connect";
  loader.classSteps = {search(id, "an isolated name: its own path first", {isolated}), ask(delegating), search(id)};
  loader.resourceSteps = ownFirstSteps(id, delegating);
  if (!setup.home) assumeLast(plan, id, worker, classFilter(kUsuallyProvided));

  EntryPoint entry{.loader = id, .contextLoader = id, .origin = format("the plugin {0}", plugin.name())};
  std::vector<std::string> offered;
  for (const VirtualFile& jar : path) {
    auto declared = declaredPlugins(jar);
    if (!declared) return declared.takeError();
    llvm::erase_if(*declared, [&](StringRef name) { return !isolated.accepts(replaced(name, '.', '/')); });
    llvm::append_range(offered, *declared);
    // Kafka's own jars, which a plugin may bundle, declare plugins too.
    const bool own = llvm::any_of(*declared, [](StringRef name) { return !startsWith(name, "org.apache.kafka."); });
    if (own || path.size() == 1 || looksLikeConnector(jar)) entry.archives.push_back(jar.location());
  }
  if (!entry.archives.empty()) plan.entries.push_back(std::move(entry));
  if (offered.empty()) return Error::success();
  plan.loaders[delegating].delegation = "kafka-connect";
  std::vector<Step>& downward = plan.loaders[delegating].classSteps;
  downward.insert(downward.begin(), ask(id, "a plugin class: goes down to its plugin", {filterOf(offered)}));
  return Error::success();
}

}  // namespace

Error layOutKafkaConnect(const ContainerSetup& setup) {
  Plan& plan = setup.plan;
  Settings settings = setup.settings;
  LoaderId worker = kAppLoader;
  if (setup.home) {
    const std::vector<VirtualFile> jars = (*setup.home / "libs").sortedChildren(".jar");
    if (llvm::none_of(jars, [](const VirtualFile& jar) { return startsWith(jar.name(), "connect-runtime"); })) {
      return wrongHome(*setup.home, "kafka-connect", "libs/connect-runtime*.jar");
    }
    plan.loaders[kAppLoader].addEach(jars);
    for (const StringRef file : {"config/connect-distributed.properties", "config/connect-standalone.properties"}) {
      auto configured = readProperties(*setup.home / file);
      if (!configured) return configured.takeError();
      settings.insert(configured->begin(), configured->end());
    }
  } else {
    worker = addAssumedContainer(plan, "worker", classFilter(kAlwaysProvided));
    plan.assumptions.emplace_back(
        "Kafka's home is not given, so Kafka, SLF4J, Jackson and JAX-RS are taken to be provided. "
        "Pass --container kafka-connect=HOME to check against them.");
  }
  const LoaderId delegating = plan.addLoader("delegating", worker);
  for (const VirtualFile& plugin : findPlugins(setup, settings)) {
    if (Error error = addPlugin(setup, plugin, delegating, worker)) return error;
  }
  return Error::success();
}

}  // namespace classlint
