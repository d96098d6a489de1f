#include "analyzer/deployment/containers/module_graph.h"

#include "analyzer/deployment/steps.h"
#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

using Clause = NameFilter::Clause;

Clause pathClause(StringRef path, bool accept) {
  if (path.find_first_of("*?") != StringRef::npos) return {NameFilter::Match::Glob, path.str(), accept};
  if (endsWith(path, "/")) return {NameFilter::Match::Glob, path.str() + "*", accept};
  return {NameFilter::Match::Package, path.str(), accept};
}

/// The rules that can bear on a class, or on a resource. Null if they accept everything.
std::optional<NameFilter> filterFor(std::vector<Clause> clauses, bool otherwise, bool resources) {
  if (!resources) llvm::erase_if(clauses, [](const Clause& clause) { return startsWith(clause.pattern, "META-INF"); });
  while (!clauses.empty() && clauses.back().accept == otherwise) clauses.pop_back();
  if (clauses.empty() && otherwise) return std::nullopt;
  return NameFilter{std::move(clauses), otherwise};
}

const Clause kServices = {NameFilter::Match::Package, "META-INF/services", true};

std::optional<NameFilter> importFilter(const ModuleDependency& dependency, bool resources) {
  std::vector<Clause> clauses = dependency.imports;
  if (dependency.services != ModuleDependency::Services::None) clauses.push_back(kServices);
  clauses.push_back({NameFilter::Match::Prefix, "META-INF/", dependency.metaInf});
  return filterFor(std::move(clauses), true, resources);
}

std::optional<NameFilter> exportFilter(const ModuleDependency& dependency, bool resources) {
  std::vector<Clause> clauses = dependency.exports;
  if (dependency.services == ModuleDependency::Services::Export) clauses.push_back(kServices);
  return filterFor(std::move(clauses), dependency.exported, resources);
}

/// False if no name can pass any more.
bool narrow(std::vector<NameFilter>& filters, std::optional<NameFilter> filter) {
  if (!filter) return true;
  if (filter->clauses.empty()) return false;
  if (!llvm::is_contained(filters, *filter)) filters.push_back(std::move(*filter));
  return true;
}

}  // namespace

bool isJdkModule(StringRef name) {
  return startsWith(name, "java.") || startsWith(name, "jdk.") || name == "org.jboss.modules";
}

std::string moduleName(pugi::xml_node element, const char* name, const char* slot) {
  StringRef whole = attributeOf(element, name);
  whole.consume_back(":main");
  const StringRef version = attributeOf(element, slot);
  return version.empty() || version == "main" ? whole.str() : (whole + ":" + version).str();
}

std::vector<Clause> readPathRules(pugi::xml_node parent, StringRef element) {
  std::vector<Clause> clauses;
  for (const pugi::xml_node rule : elementsAt(parent, element.str() + "/*")) {
    const bool accept = startsWith(localName(rule), "include");
    if (!endsWith(localName(rule), "-set")) clauses.push_back(pathClause(attributeOf(rule, "path"), accept));
    for (const pugi::xml_node path : elementsAt(rule, "path")) {
      clauses.push_back({NameFilter::Match::Package, attributeOf(path, "name").str(), accept});
    }
  }
  return clauses;
}

std::vector<ModuleDependency> readDependencies(pugi::xml_node parent) {
  std::vector<ModuleDependency> dependencies;
  for (const pugi::xml_node element : elementsAt(parent, "dependencies/module")) {
    const StringRef services = attributeOf(element, "services");
    ModuleDependency dependency{.name = moduleName(element),
                                .exported = isTrue(attributeOf(element, "export")),
                                .optional = isTrue(attributeOf(element, "optional")),
                                .metaInf = element.attribute("meta-inf") && attributeOf(element, "meta-inf") != "none",
                                .imports = readPathRules(element, "imports"),
                                .exports = readPathRules(element, "exports")};
    if (services == "import") dependency.services = ModuleDependency::Services::Import;
    if (services == "export") dependency.services = ModuleDependency::Services::Export;
    dependencies.push_back(std::move(dependency));
  }
  return dependencies;
}

Expected<std::vector<VirtualFile>> ModuleGraph::layeredRoots(const VirtualFile& modules) {
  auto configured = readProperties(modules / "layers.conf");
  if (!configured) return configured.takeError();
  std::vector<VirtualFile> layers;
  for (const std::string& layer : splitList(valueOr(*configured, "layers") + ",base", ",")) {
    layers.push_back(modules / "system/layers" / layer);
  }
  llvm::append_range(layers, (modules / "system/add-ons").sortedChildren());
  std::vector<VirtualFile> roots = {modules};
  for (const VirtualFile& layer : layers) {
    // Patches overlay a layer.
    if (const VirtualFile list = layer / ".overlays/.overlays"; list.isFile()) {
      auto text = list.readText();
      if (!text) return text.takeError();
      for (const std::string& overlay : splitList(*text, "\r\n")) roots.push_back(layer / ".overlays" / overlay);
    }
    roots.push_back(layer);
  }
  return roots;
}

Error ModuleGraph::load(const std::string& name) {
  const auto [dotted, slot] = StringRef(name).split(':');
  const std::string relative = replaced(dotted, '.', '/') + "/" + (slot.empty() ? "main" : slot.str());
  const auto root =
      llvm::find_if(roots_, [&](const VirtualFile& each) { return (each / relative / "module.xml").isFile(); });
  if (root == roots_.end()) return Error::success();
  const VirtualFile folder = *root / relative;
  auto xml = XmlFile::read(folder / "module.xml");
  if (!xml) return xml.takeError();
  const pugi::xml_node element = xml->root();
  if (localName(element) == "module-absent") return Error::success();
  JBossModule& module = define(name);
  if (localName(element) == "module-alias") {
    module.after = {{.name = moduleName(element, "target-name", "target-slot"),
                     .exported = true,
                     .optional = true,
                     .metaInf = true}};
    return Error::success();
  }
  module.after = readDependencies(element);
  module.exports = readPathRules(element, "exports");
  for (const pugi::xml_node resource : elementsAt(element, "resources/resource-root")) {
    const VirtualFile path = folder / attributeOf(resource, "path");
    // One with a condition is for another platform or Java release.
    if (!elementsAt(resource, "conditions").empty()) continue;
    if (!module.loader) module.loader = plan_.addLoader(name, kAppLoader);
    plan_.loaders[*module.loader].add(path);
  }
  return Error::success();
}

Error ModuleGraph::loadNeeded() {
  std::vector<std::string> pending;
  for (const auto& [name, module] : modules_) pending.push_back(name);
  const size_t deployed = pending.size();
  std::set<std::string> tried(pending.begin(), pending.end());
  for (size_t at = 0; at < pending.size(); ++at) {
    const JBossModule& module = modules_[pending[at]];
    for (const ModuleDependency& dependency : llvm::concat<const ModuleDependency>(module.before, module.after)) {
      if (isJdkModule(dependency.name)) continue;
      if (tried.insert(dependency.name).second) {
        if (Error error = load(dependency.name)) return error;
        if (has(dependency.name)) pending.push_back(dependency.name);
      }
      if (at < deployed && !dependency.optional && !has(dependency.name)) {
        return failure(
            "WildFly would not deploy {0}: it needs the module '{1}', which is neither on the server nor "
            "among the inputs",
            pending[at], dependency.name);
      }
    }
  }
  return Error::success();
}

struct ModuleGraph::Walk {
  bool resources = false;
  const JBossModule* origin = nullptr;
  std::string why;
  std::vector<Step> steps;
  std::map<const JBossModule*, std::vector<std::vector<NameFilter>>> visited;

  /// False if the module was reached before under filters that let at least as much through.
  bool visit(const JBossModule& module, const std::vector<NameFilter>& filters) {
    const auto covers = [&](const std::vector<NameFilter>& earlier) {
      return llvm::all_of(earlier, [&](const NameFilter& filter) { return llvm::is_contained(filters, filter); });
    };
    if (&module == origin || llvm::any_of(visited[&module], covers)) return false;
    visited[&module].push_back(filters);
    return true;
  }
};

void ModuleGraph::follow(const ModuleDependency& dependency, std::vector<NameFilter> filters, bool direct,
                         Walk& walk) const {
  const auto found = modules_.find(dependency.name);
  if (found == modules_.end()) return;
  const JBossModule& module = found->second;
  if (!direct && !narrow(filters, exportFilter(dependency, walk.resources))) return;
  if (!narrow(filters, importFilter(dependency, walk.resources))) return;
  if (!narrow(filters, filterFor(module.exports, true, walk.resources)) || !walk.visit(module, filters)) return;
  if (direct) walk.why = dependency.why;
  for (const ModuleDependency& next : module.before) follow(next, filters, false, walk);
  if (module.loader && !module.assumed) {
    walk.steps.push_back(search(*module.loader, walk.why, filters));
  } else if (module.loader && module.assumed && !walk.resources) {
    walk.steps.push_back(assume(*module.loader, walk.why, filters));
    walk.steps.back().filters.push_back(*module.assumed);
  }
  for (const ModuleDependency& next : module.after) follow(next, filters, false, walk);
}

std::vector<Step> ModuleGraph::stepsOf(const JBossModule& module, bool resources) const {
  Walk walk{.resources = resources, .origin = &module};
  for (const ModuleDependency& dependency : module.before) follow(dependency, {}, true, walk);
  if (module.loader) walk.steps.push_back(search(*module.loader));
  for (const ModuleDependency& dependency : module.after) follow(dependency, {}, true, walk);
  walk.steps.push_back(ask(kAppLoader));
  return std::move(walk.steps);
}

Error ModuleGraph::link(ArrayRef<std::string> systemPrefixes) {
  if (Error error = loadNeeded()) return error;
  for (const auto& [name, module] : modules_) {
    if (!module.loader || module.assumed) continue;
    LoaderPlan& loader = plan_.loaders[*module.loader];
    loader.delegation = "jboss-modules";
    loader.followsClassPath = false;
    loader.classSteps = {ask(kAppLoader, "bypasses the modules", {prefixFilter(systemPrefixes)})};
    if (llvm::any_of(module.before, [](const ModuleDependency& first) { return first.name == "java.se"; })) {
      loader.classSteps.push_back(ask(kPlatformLoader, "Java SE comes before the deployment",
                                      {classFilter("javax.** org.w3c.dom.** org.xml.sax.** org.ietf.jgss.**")}));
    }
    llvm::append_range(loader.classSteps, stepsOf(module, false));
    loader.resourceSteps = stepsOf(module, true);
  }
  return Error::success();
}

}  // namespace classlint
