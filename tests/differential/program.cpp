#include "tests/differential/program.h"

#include <array>

#include <llvm/ADT/StringExtras.h>

namespace classlint::test::generated {
namespace {

constexpr std::array kKindNames = {"call",     "read",       "write",      "super-call",  "new",
                                   "lambda",   "method-ref", "handle",     "method-type", "dynamic-constant",
                                   "literal",  "new-array",  "instanceof", "for-name",    "load-by-name",
                                   "announce", "return",     "throw",      "merge",       "use"};

std::string describeFlags(unsigned flags) {
  constexpr std::array<std::pair<unsigned, const char*>, 7> kNames = {{{kAccPublic, "public "},
                                                                       {kAccProtected, "protected "},
                                                                       {kAccPrivate, "private "},
                                                                       {kAccStatic, "static "},
                                                                       {kAccFinal, "final "},
                                                                       {kAccAbstract, "abstract "},
                                                                       {kAccInterface, "interface "}}};
  std::string text;
  for (const auto& [flag, name] : kNames) text += (flags & flag) != 0 ? name : "";
  return text;
}

std::string describeStatement(const Statement& statement) {
  const Reference& target = statement.target;
  std::string text = kKindNames.at(static_cast<size_t>(statement.kind)) + (" " + target.owner);
  if (!target.name.empty()) text += (target.onInterface ? "::" : ".") + target.name;
  text += target.descriptor;
  if (!statement.caught.empty()) text += " catch " + statement.caught;
  if (statement.condition == Statement::Condition::None) return text;
  return text + (statement.condition == Statement::Condition::TrueAtRunTime ? " if true" : " if false");
}

std::string describeClass(const Class& type) {
  std::string text =
      classlint::format("[loader {0}, jar {1}, version {2}] {3}{4} : {5}", type.loader, type.jar, type.major,
                        describeFlags(type.flags), type.name, llvm::join(type.supertypes(), " "));
  if (!type.permitted.empty()) text += " permits " + llvm::join(type.permitted, " ");
  if (!type.nestHost.empty()) text += " nested in " + type.nestHost;
  if (!type.nestMembers.empty()) text += " hosts " + llvm::join(type.nestMembers, " ");
  for (const Member& member : type.members) {
    text += "\n  " + describeFlags(member.flags) + member.name + " " + member.descriptor;
    for (const Statement& statement : member.body) text += "\n      " + describeStatement(statement);
  }
  return text + "\n";
}

}  // namespace

std::vector<std::string> Class::supertypes() const {
  std::vector<std::string> names = {super};
  llvm::append_range(names, interfaces);
  return names;
}

void recordAncestors(Program& program) {
  for (bool grew = true; grew;) {
    grew = false;
    for (const Class& type : program.classes) {
      std::set<std::string>& known = program.ancestors[type.name];
      const size_t before = known.size();
      known.insert(type.name);
      for (const std::string& parent : type.supertypes()) {
        known.insert(parent);
        known.merge(std::set<std::string>(program.ancestors[parent]));
      }
      grew |= known.size() > before;
    }
  }
}

Layout deploy(const Program& program, const std::string& prefix, const std::string& folder) {
  const auto loaderName = [&](unsigned index) { return prefix + "-loader" + std::to_string(index); };
  Layout layout;
  for (const Program::Loader& loader : program.loaders) {
    layout.loaders.push_back({loaderName(layout.loaders.size()),
                              loader.parent ? loaderName(*loader.parent) : "platform", loader.childFirst});
  }
  std::map<std::pair<unsigned, unsigned>, Files> jars;
  for (const Class& type : program.classes) {
    const std::string name = prefix + type.name.substr(1);
    jars[{type.loader, type.jar}][name + ".class"] = assemble(program, type, prefix);
    if (llvm::any_of(type.members, [](const Member& member) { return member.name == "main"; })) {
      const std::string loader = loaderName(type.loader);
      layout.entries.push_back({loader, loader, llvm::join(llvm::split(name, '/'), ".")});
    }
  }
  for (const auto& [place, files] : jars) {
    const std::string jar = loaderName(place.first) + static_cast<char>('a' + place.second) + ".jar";
    writeJar(classlint::format("{0}/{1}", folder, jar), files);
    layout.loaders[place.first].classPath.push_back(jar);
  }
  return layout;
}

std::string describe(const Program& program) {
  std::string text;
  for (size_t index = 1; index < program.loaders.size(); ++index) {
    const Program::Loader& loader = program.loaders[index];
    text += classlint::format("loader {0} under {1}{2}\n", index, loader.parent.value(),
                              loader.childFirst ? ", child-first" : "");
  }
  for (const Class& type : program.classes) text += describeClass(type);
  for (const Statement& use : program.uses) text += "on each instance: " + describeStatement(use) + "\n";
  return text;
}

}  // namespace classlint::test::generated
