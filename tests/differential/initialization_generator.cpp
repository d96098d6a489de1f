#include "tests/differential/generators.h"

namespace classlint::test::generated {
namespace {

using Kind = Statement::Kind;

/// Initializers may use any class, so they form cycles. Methods run only the code of earlier classes, and so end.
class InitializationGenerator {
 public:
  InitializationGenerator(uint64_t seed, bool branches) : random_(seed), branches_(branches) {}

  Program generate() {
    program_.loaders.emplace_back();
    const unsigned count = 4 + random_.below(8);
    for (unsigned index = 0; index < count; ++index) declareClass(index);
    recordAncestors(program_);
    for (unsigned index = 0; index < count; ++index) {
      for (Member& member : program_.classes[index].members) {
        const bool isInitializer = member.name == "<clinit>";
        if (isInitializer) member.body.push_back({Kind::Announce});
        if (member.isMethod()) addStatements(member.body, random_.below(3), isInitializer ? count : index);
      }
    }
    std::vector<Statement> body;
    addStatements(body, 3 + random_.below(5), count);
    program_.classes.push_back({.name = "@/Main", .flags = kAccPublic, .members = {mainMethod(body)}});
    program_.classes.push_back(taskInterface());
    return std::move(program_);
  }

 private:
  void declareClass(unsigned index) {
    const bool isInterface = random_.percent(35);
    const std::string number = std::to_string(index);
    Class type{.name = "@/C" + number,
               .flags = isInterface ? kAccPublic | kAccInterface | kAccAbstract : unsigned{kAccPublic}};
    for (const Class& earlier : program_.classes) {
      if (!random_.percent(30)) continue;
      if (earlier.has(kAccInterface)) {
        type.interfaces.insert(type.interfaces.begin() + random_.below(type.interfaces.size() + 1), earlier.name);
      } else if (!isInterface) {
        type.super = earlier.name;
      }
    }
    const bool constant = random_.percent(25);
    type.members = {
        {"field" + number, "I", kAccPublic | kAccStatic | (isInterface || constant ? kAccFinal : 0U), {}, constant},
        {"call" + number, "()V", kAccPublic | kAccStatic}};
    if (random_.percent(85)) type.members.push_back({"<clinit>", "()V", kAccStatic});
    if (!isInterface) type.members.push_back({"<init>", "()V", kAccPublic});
    // JVMS 5.5: only a method that is neither abstract nor static makes an interface initialize with its classes.
    if (isInterface) {
      type.members.push_back({"own" + number, "()V",
                              random_.pick<unsigned>({kAccPublic, kAccPublic, kAccPrivate, kAccPublic | kAccAbstract,
                                                      kAccPublic | kAccAbstract})});
    }
    program_.classes.push_back(type);
  }

  /// A field or method of `declarer`, named through any class that inherits it.
  Reference inherited(const Class& declarer, const Member& member) {
    std::vector<const Class*> heirs = {&declarer};
    for (const Class& type : program_.classes) {
      const bool inherits = !member.isMethod() || !declarer.has(kAccInterface);
      if (inherits && program_.ancestors.at(type.name).contains(declarer.name)) heirs.push_back(&type);
    }
    const Class& owner = *random_.pick(heirs);
    return {owner.name, member.name, member.descriptor, owner.has(kAccInterface)};
  }

  /// It runs the methods of none but the first `runnable` classes.
  Statement pickStatement(unsigned runnable) {
    const unsigned index = random_.below(program_.classes.size());
    const Class& type = program_.classes[index];
    const Member& field = type.members[0];
    const unsigned choice = random_.below(index < runnable ? 16 : 8);
    if (choice < 2) return {Kind::Read, inherited(type, field)};
    if (choice < 3) return {field.has(kAccFinal) ? Kind::Read : Kind::Write, inherited(type, field)};
    if (choice < 4) return {Kind::Handle, inherited(type, field)};
    if (choice < 5) return {Kind::ForName, {type.name}};
    if (choice < 8)
      return {random_.pick<Kind>({Kind::ClassLiteral, Kind::NewArray, Kind::InstanceOf, Kind::LoadByName}),
              {type.name}};
    if (choice < 12) {
      const Kind kind = random_.pick<Kind>({Kind::Call, Kind::Call, Kind::Call, Kind::MethodReference, Kind::Handle});
      return {kind, inherited(type, type.members[1])};
    }
    if (!type.has(kAccInterface)) return {Kind::New, {type.name}};
    return {Kind::Lambda, {type.name, "apply", "()V", true}};
  }

  void addStatements(std::vector<Statement>& body, unsigned count, unsigned runnable) {
    for (; count > 0; --count) {
      body.push_back(pickStatement(runnable));
      if (!branches_ || !random_.percent(25)) continue;
      body.back().condition =
          random_.percent(50) ? Statement::Condition::TrueAtRunTime : Statement::Condition::FalseAtRunTime;
    }
  }

  Random random_;
  bool branches_;
  Program program_;
};

}  // namespace

Program generateInitializationProgram(uint64_t seed, bool branches) {
  return InitializationGenerator(seed, branches).generate();
}

}  // namespace classlint::test::generated
