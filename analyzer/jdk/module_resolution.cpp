#include "analyzer/jdk/module_resolution.h"

#include <llvm/ADT/DenseSet.h>

#include "model/wording.h"

namespace classlint {
namespace {

using Modules = llvm::StringMap<const ModuleDescriptor*>;

void addWithRequired(StringRef name, const Modules& observable, Modules& resolved) {
  for (SmallVector<StringRef> pending{name}; !pending.empty();) {
    const ModuleDescriptor* module = observable.lookup(pending.pop_back_val());
    if (module != nullptr && resolved.try_emplace(module->name, module).second)
      pending.append(module->required.begin(), module->required.end());
  }
}

bool isDefaultRoot(const ModuleDescriptor& module, const Modules& observable, unsigned release) {
  // On 9 and 10, java.se stands for all java.* modules, which leaves out those of Java EE.
  if (release < 11 && observable.count("java.se") != 0 && startsWith(module.name, "java."))
    return module.name == "java.se";
  return module.exportsApi && module.resolvedByDefault;
}

/// Adds every provider of a service that a resolved module uses.
void bindServices(const Modules& observable, Modules& resolved) {
  for (size_t before = 0; before != resolved.size();) {
    before = resolved.size();
    llvm::DenseSet<StringRef> used;
    for (const auto& module : resolved) used.insert(module.second->uses.begin(), module.second->uses.end());
    for (const auto& module : observable) {
      if (module.second->resolvedByDefault &&
          llvm::any_of(module.second->provides, [&](StringRef service) { return used.contains(service); }))
        addWithRequired(module.first(), observable, resolved);
    }
  }
}

Error checkKnown(StringRef option, ArrayRef<std::string> names, ArrayRef<ModuleDescriptor> modules) {
  std::vector<std::string> known = {"ALL-DEFAULT", "ALL-MODULE-PATH", "ALL-SYSTEM"};
  for (const ModuleDescriptor& module : modules) known.push_back(module.name);
  for (const std::string& name : names) {
    if (!llvm::is_contained(known, name))
      return failure("{0}: this JDK has no module {1}, so the JVM would not start{2}", option, name,
                     suggestion(name, known));
  }
  return Error::success();
}

Modules observableModules(ArrayRef<ModuleDescriptor> modules, const JvmOptions& options) {
  Modules all;
  for (const ModuleDescriptor& module : modules) all[module.name] = &module;
  if (options.limitModules.empty()) return all;
  Modules limited;
  for (const std::string& name : options.limitModules) addWithRequired(name, all, limited);
  for (const std::string& name : options.addModules) addWithRequired(name, all, limited);
  return limited;
}

}  // namespace

Expected<llvm::StringSet<>> resolveBootLayer(ArrayRef<ModuleDescriptor> modules, const JvmOptions& options,
                                             unsigned release) {
  if (Error error = checkKnown("--add-modules", options.addModules, modules)) return error;
  if (Error error = checkKnown("--limit-modules", options.limitModules, modules)) return error;

  const Modules observable = observableModules(modules, options);
  const bool allSystem = llvm::is_contained(options.addModules, "ALL-SYSTEM");
  Modules resolved;
  for (const ModuleDescriptor& module : modules) {
    if (isDefaultRoot(module, observable, release) || allSystem || llvm::is_contained(options.addModules, module.name))
      addWithRequired(module.name, observable, resolved);
  }
  bindServices(observable, resolved);

  llvm::StringSet<> names;
  for (const StringRef name : resolved.keys()) names.insert(name);
  return names;
}

}  // namespace classlint
