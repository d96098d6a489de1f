#include "analyzer/deployment/containers/wildfly_server.h"

#include "analyzer/deployment/containers/web_application.h"
#include "analyzer/deployment/containers/wildfly_modules.h"
#include "analyzer/deployment/steps.h"
#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

/// "jaxrs", from "urn:jboss:domain:jaxrs:5.0" or "urn:wildfly:jaxrs:community:1.0".
std::string subsystemName(pugi::xml_node subsystem) {
  StringRef urn = attributeOf(subsystem, "xmlns");
  if (!urn.consume_front("urn:jboss:domain:")) urn.consume_front("urn:wildfly:");
  return urn.split(':').first.str();
}

void readManaged(pugi::xml_node configuration, const VirtualFile& home, const ContainerSetup& setup,
                 WildFlyServer& server) {
  Settings folders = setup.settings;
  const std::string top = absolutePath(home.text());
  folders.insert({{"jboss.home.dir", top},
                  {"jboss.server.base.dir", top + "/standalone"},
                  {"jboss.server.data.dir", top + "/standalone/data"}});
  for (const pugi::xml_node deployment : elementsAt(configuration, "deployments/deployment")) {
    const std::string name = attributeOf(deployment, "runtime-name").str();
    // A data source's file is deployed too.
    if (attributeOf(deployment, "enabled") == "false" || !hasArchiveName(home / name)) continue;
    for (const pugi::xml_node content : elementsAt(deployment, "*")) {
      const StringRef hash = attributeOf(content, "sha1");
      const StringRef from = attributeOf(content, "relative-to");
      const std::string written = (from.empty() ? "" : "${" + from.str() + "}/") + attributeOf(content, "path").str();
      const std::string path = expandProperties(written, folders);
      if (!hash.empty()) {
        server.deployed.push_back(
            {name, home / "standalone/data/content" / hash.take_front(2) / hash.substr(2) / "content"});
      } else if (StringRef(path).contains("${")) {
        remarkThatItIsNotChecked(setup.plan, written);
      } else if (!path.empty()) {
        server.deployed.push_back({name, home / "standalone" / path});
      }
    }
  }
}

Error readConfiguration(const VirtualFile& file, const VirtualFile& home, const ContainerSetup& setup,
                        WildFlyServer& server) {
  auto xml = XmlFile::read(file);
  if (!xml) return xml.takeError();
  if (!file.isFile()) return Error::success();
  readManaged(xml->root(), home, setup, server);
  std::set<std::string> subsystems;
  for (const pugi::xml_node subsystem : elementsAt(xml->root(), "profile/subsystem")) {
    const std::string name = subsystemName(subsystem);
    const auto off = [](pugi::xml_node option) { return attributeOf(option, "value") == "false"; };
    if (llvm::none_of(elementsAt(subsystem, "add-logging-api-dependencies"), off)) subsystems.insert(name);
    if (name != "ee") continue;
    server.isolatesSubdeployments = llvm::any_of(textsAt(subsystem, "ear-subdeployments-isolated"), isTrue);
    for (const pugi::xml_node module : elementsAt(subsystem, "global-modules/module")) {
      server.globalModules.push_back({.name = moduleName(module),
                                      .why = "a global module: comes before the deployment",
                                      .metaInf = isTrue(attributeOf(module, "meta-inf")),
                                      .services = ModuleDependency::Services::Import});
    }
  }
  server.subsystems = std::move(subsystems);
  return Error::success();
}

}  // namespace

Expected<WildFlyServer> WildFlyServer::read(const ContainerSetup& setup) {
  WildFlyServer server;
  if (setup.home) {
    const VirtualFile& home = *setup.home;
    if (!(home / "jboss-modules.jar").isFile() || !(home / "modules").isFolder()) {
      return wrongHome(home, "wildfly", "jboss-modules.jar and modules/");
    }
    auto roots = ModuleGraph::layeredRoots(home / "modules");
    if (!roots) return roots.takeError();
    server.moduleRoots = std::move(*roots);
    for (const VirtualFile& file : (home / "standalone/deployments").sortedChildren("ar")) {
      if (hasArchiveName(file)) server.deployed.push_back({file.name(), file});
    }
    const auto named = setup.setting("server-config");
    const VirtualFile file = home / "standalone/configuration" / named.value_or("standalone.xml");
    if (named && !file.isFile()) return failure("server-config: {0} does not exist", file.text());
    if (Error error = readConfiguration(file, home, setup, server)) return error;
  }
  if (const auto isolated = setup.setting("ear-subdeployments-isolated"))
    server.isolatesSubdeployments = isTrue(*isolated);
  return server;
}

std::vector<ModuleDependency> WildFlyServer::implicitDependencies(ArrayRef<std::string> excludedSubsystems,
                                                                  bool web) const {
  std::vector<ModuleDependency> dependencies;
  for (const ImplicitModules& group : implicitModules()) {
    const std::string name = group.subsystem.str();
    const bool absent = !name.empty() && subsystems && !subsystems->contains(name);
    if (absent || (group.webOnly && !web) || llvm::is_contained(excludedSubsystems, name)) continue;
    for (const StringRef module : splitList(group.modules, " ")) {
      dependencies.push_back({.name = module.split('=').first.str(),
                              .why = name.empty() ? "added by the server" : "added by the subsystem " + name,
                              .optional = true,
                              .services = ModuleDependency::Services::Import});
    }
  }
  llvm::append_range(dependencies, globalModules);
  return dependencies;
}

void assumeImplicitModules(ModuleGraph& graph, LoaderId loader) {
  for (const ImplicitModules& group : implicitModules()) {
    for (const StringRef module : splitList(group.modules, " ")) {
      const auto [name, packages] = module.split('=');
      std::vector<std::string> patterns;
      for (StringRef pattern : splitList(packages, ",")) {
        if (pattern.consume_front("EE.")) {
          patterns.insert(patterns.end(), {"jakarta." + pattern.str(), "javax." + pattern.str()});
        } else {
          patterns.push_back(pattern.str());
        }
      }
      if (!patterns.empty()) graph.define(name.str()) = {.loader = loader, .assumed = filterOf(patterns)};
    }
  }
}

}  // namespace classlint
