// WildFly: each deployment and subdeployment is a module, which sees the server's modules before its own jars.
#include "analyzer/deployment/class_path.h"
#include "analyzer/deployment/containers/ear.h"
#include "analyzer/deployment/containers/web_application.h"
#include "analyzer/deployment/containers/wildfly_server.h"
#include "analyzer/deployment/inputs.h"
#include "analyzer/deployment/steps.h"
#include "analyzer/deployment/text.h"
#include "model/wording.h"

namespace classlint {
namespace {

/// The server's SLF4J binding has a folder org/slf4j, and its module answers for the API's classes there even when the
/// API's own module is excluded.
void keepWhatTheBindingAnswers(std::vector<ModuleDependency>& added, std::vector<std::string>& excluded) {
  const auto api = llvm::find_if(added, [](const ModuleDependency& each) { return each.name == "org.slf4j"; });
  if (api == added.end() || !llvm::is_contained(excluded, api->name) || llvm::is_contained(excluded, "org.slf4j.impl"))
    return;
  std::erase(excluded, api->name);
  api->why = "excluded, but org.slf4j.impl still answers for it";
  api->imports = {{NameFilter::Match::Package, "org/slf4j", true}, {NameFilter::Match::Prefix, "org/slf4j/", false}};
}

using Services = ModuleDependency::Services;

/// A deployment or subdeployment.
struct Unit {
  std::string name;  ///< Of its module.
  VirtualFile place;
  bool isWar = false;
  std::vector<VirtualFile> libraries;        ///< An EAR's.
  std::vector<pugi::xml_node> settings;      ///< Its own element of jboss-deployment-structure.xml, if it has one.
  std::vector<pugi::xml_node> exclusions;    ///< The elements whose exclusions apply to it.
  std::vector<ModuleDependency> neighbours;  ///< The EAR and its siblings.
};

std::vector<std::string> namesAt(ArrayRef<pugi::xml_node> elements, StringRef path) {
  std::vector<std::string> names;
  for (const pugi::xml_node element : elements) {
    for (const pugi::xml_node named : elementsAt(element, path)) names.push_back(moduleName(named));
  }
  return names;
}

/// "Dependencies: name [export] [optional] [services] [meta-inf], ...".
void addManifestDependencies(const VirtualFile& root, std::vector<ModuleDependency>& dependencies) {
  for (const std::string& item : splitList(root.manifestAttribute("Dependencies"), ",")) {
    const std::vector<std::string> words = splitList(item, " \t");
    StringRef name = words.front();
    name.consume_back(":main");
    dependencies.push_back({.name = name.str(),
                            .why = format("in the Dependencies of {0}", root.name()),
                            .exported = llvm::is_contained(words, "export"),
                            .optional = llvm::is_contained(words, "optional"),
                            .metaInf = llvm::is_contained(words, "meta-inf"),
                            .services = llvm::is_contained(words, "services") ? Services::Import : Services::None});
  }
}

ModuleDependency neighbour(const std::string& name, StringRef why) {
  return {.name = name, .why = why.str(), .metaInf = true};
}

class WildFly {
 public:
  WildFly(const ContainerSetup& setup, WildFlyServer server)
      : setup_(setup), plan_(setup.plan), server_(std::move(server)), graph_(plan_, server_.moduleRoots) {}

  Error layOut() {
    if (setup_.home) {
      plan_.loaders[kAppLoader].add(*setup_.home / "jboss-modules.jar");
      const bool jakarta = (*setup_.home / "modules/system/layers/base/jakarta/servlet").isFolder();
      servletApis_ = {jakarta ? "jakarta" : "javax"};
    } else {
      parent_ = plan_.addLoader("wildfly", kAppLoader);
      assumeImplicitModules(graph_, parent_);
      plan_.assumptions.emplace_back(
          "WildFly's home is not given, so the Jakarta EE APIs and the libraries that it adds to every deployment are "
          "taken to be provided. Pass --container wildfly=HOME to check against them.");
    }
    // bin/common.sh passes these.
    addExports(plan_,
               "java.desktop/sun.awt java.naming/com.sun.jndi.ldap java.naming/com.sun.jndi.url.ldap "
               "java.naming/com.sun.jndi.url.ldaps jdk.naming.dns/com.sun.jndi.dns");
    if (!setup_.inputs.empty()) server_.deployed.clear();
    for (const VirtualFile& input : expandApplicationFolders(setup_.inputs))
      server_.deployed.push_back({input.name(), input});
    if (server_.deployed.empty()) remarkThatNothingIsDeployed(setup_);
    for (const auto& [name, place] : server_.deployed) {
      if (Error error = addDeployment(place, name)) return error;
    }
    if (!setup_.home) assumeNamedModules();
    return graph_.link(splitList("java.," + valueOr(setup_.settings, "jboss.modules.system.pkgs"), ","));
  }

 private:
  Error addDeployment(const VirtualFile& input, const std::string& name) {
    const InputKind kind = recognize(input);
    if (kind == InputKind::BootJar) return failure("{0} is a Spring Boot jar; leave out --container", input.text());
    const VirtualFile inWebInf = input / "WEB-INF/jboss-deployment-structure.xml";
    auto xml = XmlFile::read(inWebInf.isFile() ? inWebInf : input / "META-INF/jboss-deployment-structure.xml");
    if (!xml) return xml.takeError();
    const pugi::xml_node structure = xml->root();
    Unit top{.name = "deployment." + name,
             .place = input,
             .isWar = kind == InputKind::War || kind == InputKind::BootWar,
             .settings = elementsAt(structure, "deployment")};
    top.exclusions = top.settings;
    if (Error error = kind == InputKind::Ear ? addEar(top, structure) : addUnit(top, false, parent_)) return error;
    for (const pugi::xml_node element : elementsAt(structure, "module")) {
      const Unit extra{.name = moduleName(element), .place = input, .settings = {element}};
      const LoaderId id = plan_.addLoader(extra.name, parent_);
      addResourceRoots(extra, plan_.loaders[id]);
      defineModule(extra, id, {}, {});
    }
    return Error::success();
  }

  Error addEar(Unit& ear, pugi::xml_node structure) {
    auto layout = readEar(setup_.archives, ear.place);
    if (!layout) return layout.takeError();
    const std::vector<std::string> own = textsAt(structure, "ear-subdeployments-isolated");
    const bool isolated = own.empty() ? server_.isolatesSubdeployments : isTrue(own.front());
    const bool cascades = llvm::any_of(textsAt(structure, "ear-exclusions-cascaded-to-subdeployments"), isTrue);
    ear.libraries = layout->libraries;
    for (const VirtualFile& library : ear.libraries) moduleOf_[library.location()] = ear.name;
    for (const EarLayout::Part& part : layout->parts) {
      const std::string name = moduleOf_[part.place.location()] = ear.name + "." + part.name;
      if (part.place.hasSuffix(".rar") || (!isolated && !part.isPrivate)) {
        ear.neighbours.push_back(neighbour(name, "a module of the same EAR"));
      }
    }
    const auto earLoader = static_cast<LoaderId>(plan_.loaders.size());
    if (Error error = addUnit(ear, true, parent_)) return error;
    for (const EarLayout::Part& part : layout->parts) {
      Unit unit{.name = ear.name + "." + part.name, .place = part.place, .isWar = part.isWar};
      for (const pugi::xml_node element : elementsAt(structure, "sub-deployment")) {
        if (attributeOf(element, "name") == part.name) unit.settings.push_back(element);
      }
      unit.exclusions = unit.settings;
      if (cascades) llvm::append_range(unit.exclusions, ear.settings);
      unit.neighbours = {neighbour(ear.name, "the EAR's libraries")};
      llvm::append_range(unit.neighbours, ear.neighbours);
      if (Error error = addUnit(unit, false, earLoader)) return error;
    }
    return Error::success();
  }

  static void addResourceRoots(const Unit& unit, LoaderPlan& loader) {
    for (const pugi::xml_node element : unit.settings) {
      for (const pugi::xml_node root : elementsAt(element, "resources/resource-root")) {
        loader.add(unit.place / attributeOf(root, "path"));
      }
    }
  }

  /// Returns the archives whose manifests count.
  Expected<std::vector<VirtualFile>> addPath(const Unit& unit, bool isEar, LoaderId id) {
    LoaderPlan& loader = plan_.loaders[id];
    std::vector<VirtualFile> jars = unit.libraries;
    if (unit.isWar && unit.place.archive() != nullptr) {
      jars = webLibraries(setup_.archives, unit.place);
      addWebPath(setup_.archives, unit.place, loader);
      if (Error error = addWebEntries(setup_, unit.place, id, servletApis_)) return error;
    } else {
      if (unit.place.hasSuffix(".rar")) jars = unit.place.sortedChildren(".jar");
      if (!isEar) addPlainInput(unit.place, id, plan_);
      if (!isEar) addJobEntry(plan_, id, unit.place, "");
      loader.addUnordered(jars);
    }
    addResourceRoots(unit, loader);
    jars.insert(jars.begin(), unit.place);
    return jars;
  }

  Error addUnit(const Unit& unit, bool isEar, LoaderId parent) {
    const LoaderId id = plan_.addLoader(unit.name, parent);
    auto roots = addPath(unit, isEar, id);
    if (!roots) return roots.takeError();
    std::vector<ModuleDependency> before =
        server_.implicitDependencies(namesAt(unit.exclusions, "exclude-subsystems/subsystem"), unit.isWar);
    std::vector<ModuleDependency> local;
    for (const VirtualFile& root : *roots) addClassPath(root, unit.name, id, local);
    llvm::append_range(local, unit.neighbours);
    std::vector<std::string> excluded = namesAt(unit.exclusions, "exclusions/module");
    keepWhatTheBindingAnswers(before, excluded);
    for (std::vector<ModuleDependency>* added : {&before, &local}) {
      llvm::erase_if(*added, [&](const ModuleDependency& each) { return llvm::is_contained(excluded, each.name); });
    }
    for (const VirtualFile& root : *roots) addManifestDependencies(root, before);
    defineModule(unit, id, std::move(before), std::move(local));
    return Error::success();
  }

  /// A Class-Path entry leads to the module that has that jar. A jar that is in none becomes a module.
  void addClassPath(const VirtualFile& root, const std::string& owner, LoaderId loader,
                    std::vector<ModuleDependency>& local) {
    auto references = manifestClassPath(setup_.archives, root);
    if (!references) return llvm::consumeError(references.takeError());
    for (const ManifestReference& reference : *references) {
      const VirtualFile& target = reference.place;
      const auto isTarget = [&](const PathItem& own) { return llvm::is_contained(own.locations, target.location()); };
      if (!target.exists() || llvm::any_of(plan_.loaders[loader].path, isTarget)) continue;
      const auto [known, isNew] = moduleOf_.emplace(target.location(), "deployment." + target.text());
      const std::string name = known->second;
      if (name != owner) local.push_back(neighbour(name, format("in the Class-Path of {0}", root.name())));
      if (isNew) addReferencedJar(target, name, owner);
    }
  }

  void addReferencedJar(const VirtualFile& jar, const std::string& name, const std::string& owner) {
    const LoaderId id = plan_.addLoader("deployment." + jar.parent().name() + "." + jar.name(), parent_);
    plan_.loaders[id].add(jar);
    std::vector<ModuleDependency> local;
    addClassPath(jar, name, id, local);
    for (ModuleDependency& next : local) next.exported = true;
    const std::string ear = "deployment." + jar.parent().name();
    if (graph_.has(ear) || ear == owner) local.push_back(neighbour(ear, "the EAR's libraries"));
    graph_.define(name) = {.loader = id, .before = server_.implicitDependencies({}, false), .after = std::move(local)};
  }

  void defineModule(const Unit& unit, LoaderId id, std::vector<ModuleDependency> before,
                    std::vector<ModuleDependency> local) {
    JBossModule module{.loader = id, .before = std::move(before), .after = std::move(local)};
    for (const pugi::xml_node element : unit.settings) {
      for (ModuleDependency& dependency : readDependencies(element)) {
        dependency.why = "in jboss-deployment-structure.xml";
        module.before.push_back(std::move(dependency));
      }
      module.exports = readPathRules(element, "exports");
      const auto on = [](pugi::xml_node option) { return isTrue(attributeOf(option, "value")); };
      if (llvm::any_of(elementsAt(element, "local-last"), on)) {
        llvm::append_range(module.before, std::exchange(module.after, {}));
      }
      for (const std::string& alias : namesAt({element}, "module-alias")) {
        graph_.define(alias).after = {{.name = unit.name, .exported = true, .metaInf = true}};
      }
    }
    for (const ModuleDependency& dependency : module.before) {
      if (!dependency.optional) named_.insert(dependency.name);
    }
    graph_.define(unit.name) = std::move(module);
  }

  /// Only the server knows what a module holds. Its name is the best guess at its packages.
  void assumeNamedModules() {
    std::vector<std::string> unknown;
    for (const std::string& name : named_) {
      if (graph_.has(name) || isJdkModule(name)) continue;
      unknown.push_back(name);
      graph_.define(name) = {.loader = parent_, .assumed = classFilter(StringRef(name).split(':').first.str() + ".**")};
    }
    if (unknown.empty()) return;
    plan_.assumptions.push_back(format("A module is taken to hold the packages that start with its name: {0}.",
                                       listed(unknown, unknown.size())));
  }

  const ContainerSetup& setup_;
  Plan& plan_;
  WildFlyServer server_;
  ModuleGraph graph_;
  LoaderId parent_ = kAppLoader;
  std::vector<std::string> servletApis_ = servletApisIn({});
  std::map<Location, std::string> moduleOf_;
  std::set<std::string> named_;
};

}  // namespace

Error layOutWildFly(const ContainerSetup& setup) {
  auto server = WildFlyServer::read(setup);
  if (!server) return server.takeError();
  return WildFly(setup, std::move(*server)).layOut();
}

}  // namespace classlint
