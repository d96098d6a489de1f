// Looking up members by name, and using them.
#include "analyzer/flow/evaluation/reflection.h"
#include "model/descriptor.h"

namespace classlint::flow {
namespace {

/// Runs a method that was looked up by name. What it returns is boxed or converted, so only its doubts are kept.
Outcome runFound(const Member& method, ArrayRef<Value> arguments, Interpreter& caller) {
  Outcome outcome = method.access.isVirtual()
                        ? caller.invokeVirtual(*method.owner, method, Use::InvokeVirtual, arguments)
                        : caller.invoke(method, arguments);
  outcome.result = derivedFrom(outcome.result);
  return outcome;
}

}  // namespace

std::optional<Outcome> Reflection::onMember() {
  if (call_.name == "newInstance" && call_.declarer.name.text() == "java/lang/reflect/Constructor")
    return newInstance(true);
  if (arguments_.empty() || (!arguments_[0].is(Kind::Method) && !arguments_[0].is(Kind::Field))) return std::nullopt;
  const Member& member = *arguments_[0].pointer<const Member>();
  if (arguments_[0].is(Kind::Field)) {
    const bool accesses = startsWith(call_.descriptor, "(Ljava/lang/Object;") && call_.name != "equals";
    return accesses && member.access.isStatic() ? std::optional(caller_.initializeByName(*member.owner)) : std::nullopt;
  }
  if (call_.name != "invoke") return std::nullopt;
  if (member.owner->jdk) return askVersion(member);
  const Outcome before = member.access.isStatic() ? caller_.initializeByName(*member.owner) : Outcome();
  if (program_.link(*member.owner) != 0) return before;
  const ArrayRef<Value> receiver = arguments_.slice(1, member.access.isVirtual() ? 1 : 0);
  Outcome outcome = wrapped([&] { return runFound(member, receiver, caller_); });
  outcome.after(before);
  return outcome;
}

/// For Class.getMethod, getDeclaredFields and the like.
ErrorSet Reflection::listMembers() {
  if (arguments_.empty() || !arguments_[0].is(Kind::Class)) return 0;
  StringRef name = call_.name == "newInstance" ? "getDeclaredConstructor" : call_.name;
  const bool publicOnly = !name.consume_front("getDeclared");
  if (publicOnly && !name.consume_front("get")) return 0;
  name.consume_back("s");
  using Members = Program::Members;
  if (name != "Field" && name != "Method" && name != "Constructor") return 0;
  const Members members = name == "Field"    ? Members::Fields
                          : name == "Method" ? Members::Methods
                                             : Members::Constructors;
  return program_.listMembers(arguments_[0].type(), members, publicOnly, [&](NodeId step) { caller_.emit(step); });
}

/// Whether a descriptor has these parameter types; none if they are not known.
std::optional<bool> Reflection::takes(StringRef descriptor, const Value& types) {
  if (types.is(Kind::Null)) return startsWith(descriptor, "()");
  if (!types.is(Kind::Array)) return std::nullopt;
  std::optional<bool> matches = true;
  size_t count = 0;
  forEachParameter(descriptor, [&](StringRef type) {
    const Value given = count < types.extent ? types.elements()[count] : Value();
    ++count;
    if (given.is(Kind::Class) ? startsWith(type, "L") && classOfType(type) == given.type().name.text()
                              : given.is(Kind::PlainType) && type == given.text())
      return;
    if (given.is(Kind::Class) || given.is(Kind::PlainType)) {
      matches = false;
    } else if (matches == true) {
      matches = std::nullopt;
    }
  });
  return count == types.extent ? matches : false;
}

Reflection::Search Reflection::search(const Class& subject, StringRef name, bool isField, const Value& parameterTypes) {
  const bool declaredOnly = call_.name.contains("Declared") || name == "<init>";
  const bool publicOnly = !call_.name.contains("Declared") && !startsWith(call_.name, "find");
  Search result{.isSure = !subject.isOpaque() && (publicOnly || !subject.jdk || !program_.loaders().jdk().apiOnly())};
  bool isSettled = false;
  subject.forEachSupertype([&](const Class& type) {
    if (isSettled || (declaredOnly && &type != &subject)) return;
    const ClassBody& body = program_.loaders().body(type);
    const std::vector<MemberInfo>& members = isField ? body.file.fields : body.file.methods;
    for (unsigned index = 0; index < members.size() && !isSettled; ++index) {
      if (body.nameOf(members[index]) != name || (publicOnly && (members[index].flags & kAccPublic) == 0)) continue;
      const std::optional<bool> matches = isField ? true : takes(body.descriptorOf(members[index]), parameterTypes);
      if (matches == false) continue;
      isSettled = matches.has_value();
      result = {isField ? Member::field(type, index) : Member::method(type, index), isSettled,
                result.found.owner != nullptr};
    }
  });
  return result;
}

Outcome Reflection::findMember(JvmError failure, const Value& parameterTypes) {
  const Value& subject = arguments_[0];
  const Value& name = arguments_[1];
  if (name.is(Kind::Text) || name.parameters() != 0) caller_.markTested(subject);
  caller_.markTested(name);
  if (name.is(Kind::Text)) program_.settings().noteCall(memberKey(name.text(), "(Z)V"), {}, nullptr);
  if (!subject.is(Kind::Class) || !name.is(Kind::Text)) return undecided(failure, Value::of(Kind::NonNull));
  const bool isField = failure == JvmError::NoSuchFieldException;
  const Search result = search(subject.type(), name.text(), isField, parameterTypes);
  // With unknown parameters, the only method of the name is meant, unless the caller is ready to find none.
  const bool isMeant =
      result.found && !result.hasRival && startsWith(call_.name, "find") && !caller_.recoversFrom(failure);
  if (!result.isSure && !isMeant) return undecided(failure, Value::of(Kind::NonNull));
  if (!result.found) return decided(failure, name, std::nullopt);
  if (isField) program_.fields().expose(result.found);
  const Value member = Value::of(isField ? Kind::Field : Kind::Method, &program_.arena().make<Member>(result.found));
  return result.isSure ? decided(failure, name, member) : undecided(failure, member);
}

Outcome Reflection::findConstructor() {
  const Value& subject = arguments_[0];
  caller_.markTested(subject);
  if (subject.is(Kind::ForeignClass)) return giving(subject);
  const Search result =
      subject.is(Kind::Class) ? search(subject.type(), "<init>", false, arguments_[1]) : Search{.isSure = false};
  if (!result.isSure && !result.found) return undecided(JvmError::NoSuchMethodException, Value::of(Kind::NonNull));
  const Value name = Value::ofText(subject.type().name.text());
  if (!result.found) return decided(JvmError::NoSuchMethodException, name, std::nullopt);
  const Value constructor = Value::of(Kind::Method, &program_.arena().make<Member>(result.found));
  return result.isSure ? decided(JvmError::NoSuchMethodException, name, constructor)
                       : undecided(JvmError::NoSuchMethodException, constructor);
}

std::optional<Outcome> Reflection::newInstance(bool wraps) {
  const Value& subject = arguments_[0];
  caller_.markTested(subject);
  if (subject.is(Kind::ForeignClass) && program_.shadowing().anyContested())
    return giving(subject.as(Kind::ForeignObject));
  if (!subject.is(Kind::Method) && !subject.is(Kind::Class))
    return Outcome{.result = caller_.created({.payload = wraps ? Value::kWrapped : 0, .kind = Kind::NonNull}),
                   .opaque = true};
  const Member constructor = subject.is(Kind::Method) ? *subject.pointer<const Member>()
                                                      : declaredMethod(subject.type(), memberKey("<init>", "()V"));
  if (!constructor || constructor.owner->access().isAbstract())
    return Outcome{.result = Value::of(Kind::NonNull), .opaque = true};
  const Outcome before = caller_.initializeByName(*constructor.owner);
  Outcome outcome = wraps ? wrapped([&] { return caller_.construct(constructor); }) : caller_.construct(constructor);
  outcome.after(before);
  outcome.result = outcome.result.because(subject.test);
  return outcome;
}

/// Whatever the target throws arrives as an InvocationTargetException.
Outcome Reflection::wrapped(llvm::function_ref<Outcome()> run) {
  Outcome outcome = caller_.wrappingIn(JvmError::InvocationTarget, run);
  outcome.wrapped = (outcome.surely | outcome.maybe) & kLinkageErrors;
  outcome.wrapper =
      outcome.wrapped != 0 ? program_.resolver().load(caller_.owner(), classOf(JvmError::InvocationTarget)) : nullptr;
  outcome.surely = outcome.surely != 0 || !outcome.returns ? only(JvmError::InvocationTarget) : 0;
  outcome.maybe = outcome.maybe != 0 ? only(JvmError::InvocationTarget) : 0;
  outcome.spared = 0;
  return outcome;
}

/// Code that must also run on Java 8 calls Runtime.version() by reflection.
std::optional<Outcome> Reflection::askVersion(const Member& method) {
  if (!startsWith(method.owner->name.text(), "java/lang/Runtime")) return std::nullopt;
  const ClassBody& body = program_.loaders().body(*method.owner);
  const StringRef name = body.nameOf(body.file.methods[method.index]);
  if (name != "version" && name != "major" && name != "feature") return std::nullopt;
  const TestId test = program_.addTest(Test::Kind::Version, caller_.place());
  if (name == "version" && method.owner->name.text() != "java/lang/Runtime") return giving(Value::dependingOn(test));
  return giving(Value::ofNumber(name == "version" ? Kind::Version : Kind::Boxed,
                                static_cast<int32_t>(program_.loaders().release()))
                    .because(test));
}

/// A proxy class has every method of its interfaces, and so lists them.
std::optional<Outcome> Reflection::onProxy() {
  if (call_.name != "newProxyInstance" || arguments_.size() != 3 || !arguments_[1].is(Kind::Array)) return std::nullopt;
  Outcome outcome{.result = Value::of(Kind::NonNull)};
  for (const Value& interface : arguments_[1].elements()) {
    if (!interface.is(Kind::Class)) continue;
    interface.type().forEachSupertype([&](const Class& type) {
      if (type.isInterface()) program_.graph().addNodesOf(type).hasInstances = true;
      outcome.surely |=
          program_.listMembers(type, Program::Members::Methods, true, [&](NodeId step) { caller_.emit(step); });
    });
  }
  return outcome;
}

Outcome invokeHandle(const Member& method, ArrayRef<Value> arguments, Interpreter& caller) {
  if (method.owner->jdk) return {};
  const Outcome before = method.access.isStatic() ? caller.initializeByName(*method.owner) : Outcome();
  if (caller.program().link(*method.owner) != 0) return before;
  const ClassBody& body = caller.program().loaders().body(*method.owner);
  const size_t receivers = method.access.isStatic() ? 0 : 1;
  const size_t slots = receivers + slotsOfMethod(body.descriptorOf(body.file.methods[method.index])).parameters;
  // A handle can convert its arguments.
  const Value unknown;
  if (arguments.size() != slots) arguments = method.access.isStatic() ? ArrayRef<Value>() : unknown;
  Outcome outcome = runFound(method, arguments, caller);
  outcome.after(before);
  return outcome;
}

}  // namespace classlint::flow
