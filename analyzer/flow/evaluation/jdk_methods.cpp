#include "analyzer/flow/evaluation/jdk_methods.h"

#include <llvm/ADT/StringSwitch.h>

#include "analyzer/flow/evaluation/arithmetic.h"

namespace classlint::flow {
namespace {

using Kind = Value::Kind;

Outcome readProperty(const Value& key, Interpreter& caller) {
  caller.markTested(key);
  if (!key.is(Kind::Text)) return {};
  Program& program = caller.program();
  const unsigned release = program.loaders().release();
  const std::string specification = release > 8 ? std::to_string(release) : format("1.{0}", release);
  const std::string known = llvm::StringSwitch<std::string>(key.text())
                                .Cases("java.specification.version", "java.vm.specification.version", specification)
                                .Cases("java.version", "java.runtime.version", program.loaders().jdk().version())
                                .Case("java.class.version", format("{0}.0", majorOf(release)))
                                .Default("");
  if (!known.empty()) {
    return {
        .result =
            Value::ofText(program.arena().copy(known)).because(program.addTest(Test::Kind::Version, caller.place()))};
  }
  if (key.text() == "sun.boot.class.path") {
    return {.result = Value::of(release > 8 ? Kind::Null : Kind::NonNull)
                          .because(program.addTest(Test::Kind::Version, caller.place()))};
  }
  if (key.text() == "os.name" && program.runsOnLinux()) {
    const TestId test = program.addTest(Test::Kind::Platform, caller.place(), key.text());
    return {.result = Value::ofText("Linux").because(test.lasting())};
  }
  const auto isAbout = [&](StringRef prefix) { return startsWith(key.text(), prefix); };
  if (isAbout("os.") || isAbout("java.vm.") || isAbout("java.vendor") || isAbout("java.runtime.") ||
      isAbout("java.specification.")) {
    return {.result = Value::dependingOn(program.addTest(Test::Kind::Platform, caller.place(), key.text()))};
  }
  return {};
}

Outcome unknownVersion(Interpreter& caller) {
  return {.result = Value::dependingOn(caller.program().addTest(Test::Kind::Version, caller.place()))};
}

/// AccessController.doPrivileged runs its action at once.
std::optional<Outcome> runAction(const Call& call, Interpreter& caller) {
  const Value& action = call.arguments[0];
  if (!action.is(Kind::Object) && !action.is(Kind::Lambda)) return std::nullopt;
  const Class* interface =
      caller.program().resolver().load(caller.owner(), call.descriptor.drop_front(2).split(';').first);
  const Member run =
      interface != nullptr ? declaredMethod(*interface, memberKey("run", "()Ljava/lang/Object;")) : Member();
  if (!run) return std::nullopt;
  return caller.invokeVirtual(*interface, run, Use::InvokeInterface, action);
}

std::optional<Outcome> callLanguageMethod(StringRef type, const Call& call, Interpreter& caller) {
  const StringRef name = call.name;
  const auto giving = [](const Value& value) { return Outcome{.result = value}; };
  if (type == "Object") {
    if (name == "getClass" && call.arguments[0].is(Kind::Object))
      return giving(Value::of(Kind::Class, &call.arguments[0].type()));
    if (name == "getClass" && call.arguments[0].is(Kind::Version)) {
      return giving(
          Value::of(Kind::Class, caller.program().resolver().load(caller.owner(), "java/lang/Runtime$Version")));
    }
    return name == "getClass" ? std::optional(giving(Value::of(Kind::NonNull))) : std::nullopt;
  }
  if (type == "Class" || type == "ClassLoader" || startsWith(type, "reflect/") ||
      type == "invoke/MethodHandles$Lookup" || (type == "Enum" && name == "valueOf")) {
    return callReflection(call, caller);
  }
  if (endsProcess(call.declarer, name)) return Outcome{.returns = false};
  if ((type == "System" || type == "Runtime") && startsWith(name, "load")) return Outcome{.opaque = true};
  if (type == "System" && name == "getProperty") return readProperty(call.arguments[0], caller);
  if (type == "System" && (name == "setProperty" || name == "clearProperty") && call.arguments[0].is(Kind::Text) &&
      !caller.isDead())
    caller.program().assignedProperties().insert(call.arguments[0].text());
  if (type == "Integer" && name == "getInteger") {
    const Value text = readProperty(call.arguments[0], caller).result;
    int32_t number = 0;
    if (text.is(Kind::Text) && !text.text().getAsInteger(10, number))
      return giving(Value::ofNumber(Kind::Boxed, number).because(text.test));
    return giving(Value::dependingOn(text.test));
  }
  if (type == "Package" && (endsWith(name, "Version") || name == "isCompatibleWith")) {
    const TestId test = caller.program().addTest(Test::Kind::Platform, caller.place(), "a library's version");
    return giving(Value::dependingOn(test));
  }
  if (type == "management/RuntimeMXBean" && endsWith(name, "Version")) return unknownVersion(caller);
  if (type == "System" && name == "getSecurityManager") return giving(Value::of(Kind::Null));
  if (type == "Thread" && name == "getContextClassLoader") return giving(caller.contextLoader());
  if (type == "Thread" && name == "currentThread") return giving(Value::of(Kind::CurrentThread));
  if (type == "Thread" && name == "setContextClassLoader" && call.arguments[0].is(Kind::CurrentThread)) {
    caller.markTested(call.arguments.back());
    caller.setContextLoader(call.arguments.back());
  }
  if (type == "Runtime" && name == "version") {
    const auto release = static_cast<int32_t>(caller.program().loaders().release());
    return giving(
        Value::ofNumber(Kind::Version, release).because(caller.program().addTest(Test::Kind::Version, caller.place())));
  }
  if (type == "Runtime$Version" && (name == "feature" || name == "major") && call.arguments[0].is(Kind::Version)) {
    return giving(call.arguments[0].as(Kind::Int));
  }
  if (const std::optional<Value> value = callTextMethod(call, caller.program().arena())) return giving(*value);
  return std::nullopt;
}

}  // namespace

std::optional<Outcome> callJdkMethod(const Call& call, Use use, Interpreter& caller) {
  StringRef type = call.declarer.name.text();
  if (type.consume_front("java/lang/")) return callLanguageMethod(type, call, caller);
  if (type == "javax/lang/model/SourceVersion" && startsWith(call.name, "latest")) return unknownVersion(caller);
  if (use != Use::InvokeStatic && use != Use::Construct) return std::nullopt;
  // Such as a tokenizer for the version.
  if (use == Use::Construct && call.arguments.size() > 1 && call.arguments[1].is(Kind::Text) &&
      !call.arguments[1].test.isLasting() && isVersion(call.arguments[1], caller.program().graph()))
    return Outcome{.result = Value::dependingOn(call.arguments[1].test)};
  // An atomic variable keeps the answer to a test, for as long as nothing changes it.
  if (use == Use::Construct && startsWith(type, "java/util/concurrent/atomic/") && call.arguments.back().test)
    return Outcome{.result = Value::dependingOn(call.arguments.back().test)};
  if (call.name == "newUpdater" && endsWith(type, "FieldUpdater") && call.arguments[0].is(Kind::Class)) {
    // It looks its field up by reflection.
    return Outcome{.surely = caller.program().listMembers(call.arguments[0].type(), Program::Members::Fields, false,
                                                          [&](NodeId step) { caller.emit(step); })};
  }
  if (type == "java/util/Objects" && call.name == "requireNonNull") return Outcome{.result = call.arguments[0]};
  if (type == "java/util/EnumSet" && endsWith(call.name, "Of")) return callReflection(call, caller);
  if (type == "java/util/EnumMap" && use == Use::Construct)
    return callReflection({call.declarer, call.name, call.descriptor, call.arguments.drop_front()}, caller);
  if (type == "java/util/ServiceLoader" && call.name == "load") return loadServices(call, caller);
  if (type == "java/security/AccessController" && startsWith(call.name, "doPrivileged")) return runAction(call, caller);
  return loadJdkServices(call, caller);
}

Value jdkConstant(const Class& owner, StringRef field, Interpreter& reader) {
  StringRef type = owner.name.text();
  // Code tells Windows by these too.
  if (type == "java/io/File" && endsWith(field, "eparatorChar") && reader.program().runsOnLinux()) {
    return Value::ofInt(field == "separatorChar" ? '/' : ':')
        .because(reader.program().addTest(Test::Kind::Platform, reader.place(), "os.name"));
  }
  if (!type.consume_front("java/lang/")) return {};
  if (type == "Boolean" && (field == "TRUE" || field == "FALSE")) return Value::ofBool(field == "TRUE").as(Kind::Boxed);
  if (field != "TYPE") return {};
  return typeNamed(
      llvm::StringSwitch<StringRef>(type).Case("Boolean", "Z").Case("Long", "J").Default(type.take_front(1)));
}

bool endsProcess(const Class& owner, StringRef method) {
  return (method == "exit" || method == "halt") &&
         (owner.name.text() == "java/lang/System" || owner.name.text() == "java/lang/Runtime");
}

SmallVector<LoaderId, 1> loadersNamedBy(const Value& value, Interpreter& caller) {
  if (value.number() != Value::kContextLoader) return {static_cast<LoaderId>(value.number())};
  const ArrayRef<LoaderId> contexts = caller.program().contextsOf(caller.owner().loader);
  return {contexts.begin(), contexts.end()};
}

}  // namespace classlint::flow
