#include "tests/differential/generators.h"

namespace classlint::test::generated {
namespace {

using Kind = Statement::Kind;

constexpr const char* kException = "java/lang/RuntimeException";
constexpr unsigned kHomeJar = 1;
constexpr unsigned kEntryJar = 3;

/// Builds a program that would mostly compile. No call can recurse: `run` methods call only those of earlier classes,
/// and every other body is made of statements that call no `run`.
class LinkageGenerator {
 public:
  LinkageGenerator(uint64_t seed, unsigned release) : random_(seed), release_(release), guards_(random_.percent(25)) {}

  Program generate() {
    addLoaders();
    const unsigned count = 3 + random_.below(5);
    for (unsigned index = 0; index < count; ++index) declareClass(index);
    for (Class& type : program_.classes) writeBodies(type);
    chooseUses();
    std::vector<Class> entries = makeEntries();
    for (unsigned changes = random_.pick<unsigned>({0, 1, 1, 1, 1, 2, 2, 3}); changes > 0; --changes) {
      skew(program_, random_, release_);
    }
    if (program_.loaders.size() > 1 && random_.percent(35)) copyIntoChild();
    recordAncestors(program_);
    loadEveryCopy(entries);
    llvm::append_range(program_.classes, entries);
    program_.classes.push_back(taskInterface());
    return std::move(program_);
  }

 private:
  void addLoaders() {
    program_.loaders.emplace_back();
    for (unsigned more = random_.pick<unsigned>({0, 0, 1, 1, 1, 2, 2, 3}); more > 0; --more) {
      program_.loaders.push_back({random_.below(program_.loaders.size()), random_.percent(60)});
    }
  }

  [[nodiscard]] bool sees(unsigned loader, unsigned other) const {
    const std::optional<unsigned> parent = program_.loaders[loader].parent;
    return loader == other || (parent && sees(*parent, other));
  }

  [[nodiscard]] std::vector<const Class*> visible(unsigned loader) const {
    std::vector<const Class*> found;
    for (const Class& type : program_.classes) {
      if (sees(loader, type.loader)) found.push_back(&type);
    }
    return found;
  }

  [[nodiscard]] bool extends(const Class& type, const std::string& ancestor) const {
    return program_.ancestors.at(type.name).contains(ancestor);
  }

  /// The members of a class and its supertypes that have a name so starting, as code in `user` would refer to them.
  [[nodiscard]] std::vector<Reference> members(const Class& type, StringRef start) const {
    std::vector<Reference> found;
    for (const Class& declarer : program_.classes) {
      for (const Member& member : declarer.members) {
        const bool inherited = !(declarer.has(kAccInterface) && member.isMethod() && member.has(kAccStatic));
        if (startsWith(member.name, start) && (&declarer == &type || (inherited && extends(type, declarer.name)))) {
          found.push_back({type.name, member.name, member.descriptor, type.has(kAccInterface)});
        }
      }
    }
    return found;
  }

  unsigned pickVersion() {
    return random_.pick<unsigned>({49, 50, 52, 52, 52, release_ + 44, release_ + 44, release_ + 44});
  }

  unsigned pickAccess() {
    return random_.percent(96) ? kAccPublic : random_.pick<unsigned>({0, kAccProtected, kAccProtected, kAccPrivate});
  }

  /// A member's name fixes its descriptor, so that members override and hide one another.
  std::string descriptorOf(const std::string& name) {
    std::string& descriptor = descriptors_[name];
    if (!descriptor.empty()) return descriptor;
    const std::string type = (random_.percent(15) ? "[L" : "L") + random_.pick(visible(0))->name + ";";
    const bool isField = name == "field" || name == "global";
    return descriptor = isField ? random_.pick<std::string>({"I", type})
                                : random_.pick<std::string>({"()V", "(" + type + ")V", "()" + type});
  }

  void declareClass(unsigned index) {
    Class type{.name = classlint::format("@/{0}/C{1}", random_.percent(60) ? "a" : "b", index),
               .flags = kAccPublic | random_.pick<unsigned>({0, 0, 0, kAccAbstract, kAccInterface | kAccAbstract,
                                                             kAccInterface | kAccAbstract}),
               .major = pickVersion(),
               .loader = index < 2 ? 0 : random_.below(program_.loaders.size()),
               .jar = kHomeJar};
    if (!type.has(kAccInterface) && random_.percent(15)) type.super = kException;
    for (const Class* earlier : visible(type.loader)) {
      if (earlier->has(kAccInterface) && random_.percent(50)) type.interfaces.push_back(earlier->name);
      if (!earlier->has(kAccInterface) && !type.has(kAccInterface) && random_.percent(50)) type.super = earlier->name;
    }
    program_.classes.push_back(type);
    recordAncestors(program_);
    declareMembers(program_.classes.back(), index);
  }

  void declareMembers(Class& type, unsigned index) {
    const bool isInterface = type.has(kAccInterface);
    const bool hasCode = !isInterface || type.major >= 52;
    const auto add = [&](const std::string& name, unsigned flags) {
      type.members.push_back({name, descriptorOf(name), flags | (isInterface ? kAccPublic : pickAccess())});
    };
    for (const char* name : {"method0", "method1", "method2"}) {
      const bool inherits = !members(type, name).empty();
      if (!random_.percent(inherits && !type.has(kAccAbstract) ? 85 : 35)) continue;
      add(name, !hasCode || (type.has(kAccAbstract) && random_.percent(50)) ? kAccAbstract : 0);
      if (type.members.back().has(kAccAbstract)) type.members.back().flags &= ~kAccPrivate;
    }
    if (random_.percent(40)) add("global", isInterface ? kAccStatic | kAccFinal : kAccStatic);
    if (!isInterface && random_.percent(40)) add("field", 0);
    if (hasCode && random_.percent(60)) add("leaf", kAccStatic);
    if (hasCode && random_.percent(60))
      type.members.push_back({classlint::format("run{0}", index), "()V", kAccPublic | kAccStatic});
    if (!isInterface) type.members.push_back({"<init>", "()V", kAccPublic});
    if (random_.percent(15)) type.members.push_back({"<clinit>", "()V", kAccStatic});
  }

  std::optional<Statement> onMember(Kind kind, const Class& user, const Class& owner, StringRef start) {
    const std::vector<Reference> found = members(owner, start);
    if (found.empty() || (owner.has(kAccInterface) && found.front().isMethod() && user.major < 52)) return std::nullopt;
    if (kind == Kind::Write && owner.has(kAccInterface)) return std::nullopt;
    return Statement{kind, random_.pick(found)};
  }

  /// One that runs no method but an initializer.
  std::optional<Statement> simpleStatement(const Class& user) {
    const Class& other = *random_.pick(visible(user.loader));
    const Kind kind =
        random_.pick<Kind>({Kind::Read, Kind::Read, Kind::Write, Kind::ClassLiteral, Kind::NewArray, Kind::InstanceOf});
    if (kind == Kind::Read || kind == Kind::Write) return onMember(kind, user, other, "global");
    return Statement{kind, {other.name}};
  }

  std::optional<Statement> dynamicStatement(const Class& user, const Class& other) {
    switch (random_.below(6)) {
      case 0: return onMember(Kind::Handle, user, other, random_.percent(50) ? "leaf" : "global");
      case 1: return onMember(Kind::MethodType, user, other, "leaf");
      case 2: return user.major >= 55 ? onMember(Kind::DynamicConstant, user, other, "global") : std::nullopt;
      case 3:
        return descriptorOf("leaf") == "()V" ? onMember(Kind::MethodReference, user, other, "leaf") : std::nullopt;
      default: return other.has(kAccInterface) ? onMember(Kind::Lambda, user, other, "method") : std::nullopt;
    }
  }

  /// A handler either takes every linkage error or none, so it does not matter which of two comes first.
  void guard(Statement& statement, const Class& user) {
    const Class& other = *random_.pick(visible(user.loader));
    statement.caught =
        extends(other, kException)
            ? other.name
            : random_.pick<std::string>({"java/lang/LinkageError", "java/lang/Throwable", "java/lang/Exception"});
  }

  std::optional<Statement> anyStatement(const Class& user) {
    const Class& other =
        user.name.find("Main") == std::string::npos && random_.percent(20) ? user : *random_.pick(visible(user.loader));
    const unsigned choice = random_.below(10);
    if (choice < 4) return other.has(kAccAbstract) ? std::nullopt : std::optional(Statement{Kind::New, {other.name}});
    if (choice < 6) return user.major >= 52 ? dynamicStatement(user, other) : std::nullopt;
    std::optional<Statement> statement = choice < 8 ? onMember(Kind::Call, user, other, "leaf") : simpleStatement(user);
    if (statement && guards_ && random_.percent(60)) guard(*statement, user);
    return statement;
  }

  /// A method that only the verifier looks at.
  std::optional<Member> verifierBait(const Class& user) {
    const std::vector<const Class*> types = visible(user.loader);
    const Class& from = *random_.pick(types);
    std::vector<const Class*> targets = types;
    llvm::erase_if(targets, [&](const Class* each) { return !extends(from, each->name); });
    const Class& to = *random_.pick(targets);
    const std::string array = random_.percent(20) ? "[" : "";
    const std::string source = "L" + from.name + ";";
    const std::string target = "L" + to.name + ";";
    const auto method = [](const std::string& descriptor, const Statement& statement) {
      return Member{"never", descriptor, kAccPrivate | kAccStatic, {statement}};
    };
    if (extends(from, kException) && random_.percent(50)) return method("(" + source + ")V", {Kind::ThrowArgument});
    switch (random_.below(3)) {
      case 0: return method("(" + array + source + ")" + array + target, {Kind::ReturnArgument});
      case 1: return method("(" + source + target + ")V", {Kind::MergeArguments, {to.name}});
      default:
        const auto use = onMember(Kind::UseArgument, user, to, random_.percent(70) ? "method" : "field");
        return use ? std::optional(method("(" + source + ")V", *use)) : std::nullopt;
    }
  }

  static void append(std::vector<Statement>& body, const std::optional<Statement>& statement) {
    if (statement) body.push_back(*statement);
  }

  void writeBodies(Class& type) {
    for (Member& member : type.members) {
      if (!member.isMethod() || member.has(kAccAbstract)) continue;
      if (startsWith(member.name, "run")) {
        for (unsigned count = 1 + random_.below(4); count > 0; --count) append(member.body, anyStatement(type));
      } else if (random_.percent(member.name == "<clinit>" ? 100 : 25)) {
        append(member.body, simpleStatement(type));
      }
      if (!startsWith(member.name, "method") || !random_.percent(25)) continue;
      const std::string parent = random_.pick(type.supertypes());
      for (const Class& other : program_.classes) {
        if (other.name == parent) append(member.body, onMember(Kind::SuperCall, type, other, member.name));
      }
    }
    if ((!type.has(kAccInterface) || type.major >= 52) && random_.percent(60)) {
      if (const std::optional<Member> bait = verifierBait(type)) type.members.push_back(*bait);
    }
  }

  void chooseUses() {
    for (const Class& type : program_.classes) {
      for (const char* name : {"method0", "method1", "method2", "field"}) {
        const std::vector<Reference> found = members(type, name);
        if (found.empty() || !random_.percent(45)) continue;
        const Kind access = random_.percent(50) ? Kind::Read : Kind::Write;
        program_.uses.push_back({found.front().isMethod() ? Kind::Call : access, found.front()});
      }
    }
  }

  /// A main class for each loader that has no child.
  std::vector<Class> makeEntries() {
    std::vector<Class> entries;
    for (unsigned loader = 0; loader < program_.loaders.size(); ++loader) {
      if (llvm::any_of(program_.loaders, [&](const Program::Loader& other) { return other.parent == loader; }))
        continue;
      Class entry{.name = classlint::format("@/{0}/Main{1}", random_.percent(30) ? "a" : "app", loader),
                  .flags = kAccPublic,
                  .major = release_ + 44,
                  .loader = loader,
                  .jar = kEntryJar};
      std::vector<Statement> body;
      for (const Class* type : visible(loader)) {
        if (random_.percent(75)) append(body, onMember(Kind::Call, entry, *type, "run"));
        append(body, anyStatement(entry));
      }
      entry.members.push_back(mainMethod(body));
      entries.push_back(entry);
    }
    return entries;
  }

  /// The first classes are those that signatures name, so a second copy of one tends to meet a loader constraint.
  void copyIntoChild() {
    Class copy = program_.classes.front();
    copy.loader = 1 + random_.below(program_.loaders.size() - 1);
    const auto there = [&](const Class& type) { return type.name == copy.name && type.loader == copy.loader; };
    if (llvm::none_of(program_.classes, there)) program_.classes.push_back(copy);
  }

  /// Two copies of a class break a loader constraint only once both sides have loaded, so every loader loads the name.
  void loadEveryCopy(std::vector<Class>& entries) {
    std::map<std::string, std::set<unsigned>> holders;
    for (const Class& type : program_.classes) holders[type.name].insert(type.loader);
    // Under a handler it matters whether the constraint or the load comes last.
    const bool first = guards_ || random_.percent(50);
    for (unsigned loader = 0; loader < program_.loaders.size(); ++loader) {
      Member load{"load", "()V", kAccPublic | kAccStatic};
      for (const auto& [name, loaders] : holders) {
        const bool isVisible = llvm::any_of(loaders, [&](unsigned holder) { return sees(loader, holder); });
        if (loaders.size() > 1 && isVisible) load.body.push_back({Kind::ClassLiteral, {name}});
      }
      if (load.body.empty()) continue;
      const std::string name = classlint::format("@/a/Copies{0}", loader);
      program_.classes.push_back(
          {.name = name, .flags = kAccPublic, .members = {load}, .loader = loader, .jar = kHomeJar});
      for (Class& entry : entries) {
        std::vector<Statement>& body = entry.members.front().body;
        if (sees(entry.loader, loader))
          body.insert(first ? body.begin() : body.end(), {Kind::Call, {name, "load", "()V"}});
      }
    }
  }

  Random random_;
  unsigned release_;
  bool guards_;
  Program program_;
  std::map<std::string, std::string> descriptors_;
};

}  // namespace

Program generateLinkageProgram(uint64_t seed, unsigned release) { return LinkageGenerator(seed, release).generate(); }

}  // namespace classlint::test::generated
