// JBoss Modules: loaders that form a graph, flattened into each one's list of steps as Module.link does.
#pragma once

#include "analyzer/deployment/containers/descriptors.h"

namespace classlint {

struct ModuleDependency {
  enum class Services : uint8_t { None, Import, Export };
  std::string name;
  std::string why;
  bool exported = false;
  bool optional = false;
  bool metaInf = false;  ///< All of META-INF is imported.
  Services services = Services::None;
  std::vector<NameFilter::Clause> imports;
  std::vector<NameFilter::Clause> exports;
};

struct JBossModule {
  /// None for an alias, or for a module that has only dependencies.
  std::optional<LoaderId> loader;
  std::vector<ModuleDependency> before;  ///< Searched before its own path.
  std::vector<ModuleDependency> after;
  std::vector<NameFilter::Clause> exports;
  /// Set for a module of a server that was not read: the names that it is taken to have.
  std::optional<NameFilter> assumed;
};

/// "name", or "name:slot".
std::string moduleName(pugi::xml_node element, const char* name = "name", const char* slot = "slot");
/// A plain path is one folder, a final "/" the folders below it, and a glob covers both.
std::vector<NameFilter::Clause> readPathRules(pugi::xml_node parent, StringRef element);
std::vector<ModuleDependency> readDependencies(pugi::xml_node parent);

class ModuleGraph {
 public:
  /// `roots` are the folders in which a server keeps its modules.
  ModuleGraph(Plan& plan, std::vector<VirtualFile> roots) : plan_(plan), roots_(std::move(roots)) {}

  /// The folders for a server's "modules" folder: itself, its layers, its add-ons.
  static Expected<std::vector<VirtualFile>> layeredRoots(const VirtualFile& modules);

  JBossModule& define(const std::string& name) { return modules_[name]; }
  [[nodiscard]] bool has(const std::string& name) const { return modules_.contains(name); }

  /// Reads the server's modules that the defined ones need, and gives every loader its steps. Classes with one of
  /// `systemPrefixes` bypass the graph.
  Error link(ArrayRef<std::string> systemPrefixes);

 private:
  struct Walk;
  Error loadNeeded();
  Error load(const std::string& name);
  void follow(const ModuleDependency& dependency, std::vector<NameFilter> filters, bool direct, Walk& walk) const;
  [[nodiscard]] std::vector<Step> stepsOf(const JBossModule& module, bool resources) const;

  Plan& plan_;
  std::vector<VirtualFile> roots_;
  std::map<std::string, JBossModule> modules_;
};

/// A module of the JDK, which the JDK's own loaders serve.
bool isJdkModule(StringRef name);

}  // namespace classlint
