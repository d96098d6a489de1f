// Looking up classes and members by name, and using what was found.
#include "analyzer/flow/evaluation/jdk_methods.h"
#include "model/descriptor.h"

namespace classlint::flow {
namespace {

using Kind = Value::Kind;

Outcome giving(const Value& value) { return {.result = value}; }

class Reflection {
 public:
  Reflection(const Call& call, Interpreter& caller)
      : call_(call), arguments_(call.arguments), caller_(caller), program_(caller.program()) {}

  std::optional<Outcome> onClass() {
    const ErrorSet errors = listMembers();
    std::optional<Outcome> outcome = modelOfClassMethod();
    if (errors == 0) return outcome;
    if (!outcome) outcome.emplace();
    outcome->after({.surely = errors});
    return outcome;
  }

  std::optional<Outcome> modelOfClassMethod() {
    const StringRef name = call_.name;
    if (name == "forName") return forName();
    if (name == "desiredAssertionStatus") return giving(Value::ofBool(false));
    if (arguments_.empty()) return std::nullopt;
    const Value& subject = arguments_[0];
    if (name == "asSubclass") return giving(subject);
    if (name == "cast") return giving(arguments_[1]);
    if (name == "getMethod" || name == "getDeclaredMethod")
      return findMember(JvmError::NoSuchMethodException, arguments_[2]);
    if (name == "getField" || name == "getDeclaredField") return findMember(JvmError::NoSuchFieldException, {});
    if (name == "getConstructor" || name == "getDeclaredConstructor") return findConstructor();
    // Code that lists the members of a class which it names is looking for one.
    if (subject.is(Kind::Class) && &subject.type() != &caller_.owner() &&
        (endsWith(name, "Methods") || endsWith(name, "Fields")))
      return giving(
          Value::dependingOn(program_.addTest(Test::Kind::Presence, caller_.place(), subject.type().name.text())));
    if (name == "newInstance") return newInstance(false);
    if (name == "getEnumConstants") return initializeEnum();
    if (name == "getResource" || name == "getResourceAsStream") return findResource(Value());
    if (name == "getName" && subject.is(Kind::Class))
      return giving(Value::ofText(program_.arena().copy(subject.type().name.dotted())));
    if (name == "getName") return giving(Value{.extent = subject.parameters(), .kind = Kind::NonNull});
    if (name == "getClassLoader" && subject.is(Kind::Class)) {
      const LoaderId loader = subject.type().loader;
      return giving(loader == kBootstrapLoader ? Value::of(Kind::Null)
                                               : Value::ofNumber(Kind::Loader, static_cast<int32_t>(loader)));
    }
    return std::nullopt;
  }

  /// The JDK gets the constants of an enum by calling its `values`.
  std::optional<Outcome> initializeEnum() {
    const bool isEnum =
        !arguments_.empty() && arguments_[0].is(Kind::Class) && arguments_[0].type().access().has(kAccEnum);
    return isEnum ? std::optional(initializeByName(arguments_[0].type())) : std::nullopt;
  }

  std::optional<Outcome> onLoader() {
    if (call_.name == "getSystemClassLoader") return giving(Value::ofNumber(Kind::Loader, kAppLoader));
    if (call_.name == "loadClass" && startsWith(call_.descriptor, "(Ljava/lang/String;")) {
      // A loader's call on itself or its parent is delegation, about which nothing is known.
      if (caller_.owner().isSubclassOf(call_.declarer) && !arguments_[0].is(Kind::Loader)) return std::nullopt;
      return findClass(arguments_[1], arguments_[0], false);
    }
    if (call_.name == "getResource" || call_.name == "getResourceAsStream") return findResource(arguments_[0]);
    return std::nullopt;
  }

  std::optional<Outcome> onLookup() {
    if (call_.name == "findClass") return findClass(arguments_[1], ownLoader(), false);
    if (call_.name == "ensureInitialized" && arguments_[1].is(Kind::Class))
      return initializeByName(arguments_[1].type());
    if (call_.name != "findVirtual" && call_.name != "findStatic") return std::nullopt;
    arguments_ = arguments_.drop_front();
    Outcome outcome = findMember(JvmError::NoSuchMethodException, {});
    if (outcome.result.is(Kind::Method)) outcome.result = Value::of(Kind::NonNull).because(outcome.result.test);
    return outcome;
  }

  std::optional<Outcome> onMember() {
    if (call_.name == "newInstance" && call_.declarer.name.text() == "java/lang/reflect/Constructor")
      return newInstance(true);
    if (arguments_.empty() || (!arguments_[0].is(Kind::Method) && !arguments_[0].is(Kind::Field))) return std::nullopt;
    const Member& member = *arguments_[0].pointer<const Member>();
    if (arguments_[0].is(Kind::Field)) {
      const bool accesses = startsWith(call_.descriptor, "(Ljava/lang/Object;") && call_.name != "equals";
      return accesses && member.access.isStatic() ? std::optional(initializeByName(*member.owner)) : std::nullopt;
    }
    if (call_.name != "invoke") return std::nullopt;
    if (member.owner->jdk) return askVersion(member);
    const Outcome before = member.access.isStatic() ? initializeByName(*member.owner) : Outcome();
    if (program_.link(*member.owner) != 0) return before;
    Outcome outcome = wrapped([&] {
      return member.access.isVirtual() ? caller_.invokeVirtual(*member.owner, member, Use::InvokeVirtual, arguments_[1])
                                       : caller_.invoke(member, {});
    });
    outcome.result = derivedFrom(outcome.result);
    outcome.after(before);
    return outcome;
  }

 private:
  [[nodiscard]] Value ownLoader() const {
    return Value::ofNumber(Kind::Loader, static_cast<int32_t>(caller_.owner().loader));
  }

  /// For Class.getMethod, getDeclaredFields and the like.
  ErrorSet listMembers() {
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

  Outcome forName() {
    if (arguments_.size() == 1) return findClass(arguments_[0], ownLoader(), true);
    if (arguments_.size() == 3) return findClass(arguments_[0], arguments_[2], !arguments_[1].isDefault());
    // The form that takes a module gives null instead of throwing.
    return giving(Value::dependingOn(program_.addTest(Test::Kind::Presence, caller_.place())));
  }

  /// The loaders that may be meant. An unknown one is most likely the caller's own, or else the context loader.
  SmallVector<LoaderId, 2> candidates(const Value& loader) {
    if (loader.is(Kind::Null)) return {kBootstrapLoader};
    SmallVector<LoaderId, 2> loaders;
    if (!loader.is(Kind::Loader)) loaders.push_back(caller_.owner().loader);
    llvm::append_range(loaders, loader.is(Kind::Loader) ? loadersNamedBy(loader, caller_)
                                                        : loadersNamedBy(Value::ofInt(Value::kContextLoader), caller_));
    return loaders;
  }

  Outcome undecided(JvmError failure, const Value& result) {
    const TestId test = program_.addTest(Test::Kind::Presence, caller_.place());
    // A helper that has not found a name goes on to try other spellings of it.
    if (caller_.hasFailedLookup()) return {.surely = only(failure), .test = test, .returns = false};
    return {.result = result, .maybe = only(failure), .test = test};
  }

  Outcome decided(JvmError failure, const Value& name, const std::optional<Value>& found) {
    const TestId test = program_.addTest(Test::Kind::Presence, caller_.place(), name.text());
    caller_.noteLookup(name, found.has_value());
    if (!found) return {.surely = only(failure), .test = test, .returns = false};
    return {.result = found->because(test), .spared = only(failure), .test = test};
  }

  Outcome findClass(const Value& name, const Value& loader, bool initializes) {
    caller_.markTested(name);
    if (program_.shadowing().anyContested()) caller_.markTested(loader);
    if (!name.is(Kind::Text) || startsWith(name.text(), "[")) {
      const bool isForeign = loader.is(Kind::Loader) && loader.number() != ownLoader().number();
      return undecided(JvmError::ClassNotFound, isForeign ? loader.as(Kind::ForeignClass) : Value::of(Kind::NonNull));
    }
    const std::string internal = slashed(name.text());
    const Class* found = nullptr;
    for (const LoaderId candidate : name.text().contains('/') ? SmallVector<LoaderId, 2>() : candidates(loader)) {
      if (found == nullptr) found = program_.resolver().load(candidate, program_.loaders().intern(internal));
    }
    if (found == nullptr) return decided(JvmError::ClassNotFound, name, std::nullopt);
    if (found->isAssumed()) return undecided(JvmError::ClassNotFound, Value::of(Kind::NonNull));
    if (!found->jdk) caller_.emit(program_.loadNode(*found));
    if (found->fault() != nullptr) {
      Outcome failed = decided(found->fault()->error, name, std::nullopt);
      failed.opaque = true;
      return failed;
    }
    Outcome outcome = decided(JvmError::ClassNotFound, name, Value::of(Kind::Class, found));
    if (initializes) {
      outcome.after(initializeByName(*found));
    } else {
      program_.graph().reflectiveUses.push_back({caller_.place(), found, UseReason::LoadOnly});
    }
    return outcome;
  }

  Outcome initializeByName(const Class& subject) {
    program_.graph().reflectiveUses.push_back({caller_.place(), &subject, UseReason::Reflection});
    return caller_.initialize(subject);
  }

  std::optional<Outcome> findResource(const Value& loader) {
    const Value& name = arguments_[1];
    StringRef path = name.is(Kind::Text) ? name.text() : StringRef();
    caller_.markTested(name);
    if (!path.consume_back(".class") || !path.contains('/')) return std::nullopt;
    const Name className = program_.loaders().intern(path.ltrim('/'));
    const bool isThere = llvm::any_of(candidates(loader),
                                      [&](LoaderId id) { return program_.loaders().locate(id, className) != nullptr; });
    return giving(Value::of(isThere ? Kind::NonNull : Kind::Null)
                      .because(program_.addTest(Test::Kind::Presence, caller_.place(), path)));
  }

  /// Whether a descriptor has these parameter types; none if they are not known.
  static std::optional<bool> takes(StringRef descriptor, const Value& types) {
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

  struct Search {
    Member found;
    bool isSure = true;
  };
  Search search(const Class& subject, StringRef name, bool isField, const Value& parameterTypes) {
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
        result = {isField ? Member::field(type, index) : Member::method(type, index), isSettled};
      }
    });
    return result;
  }

  Outcome findMember(JvmError failure, const Value& parameterTypes) {
    const Value& subject = arguments_[0];
    const Value& name = arguments_[1];
    if (name.is(Kind::Text) || name.parameters() != 0) caller_.markTested(subject);
    caller_.markTested(name);
    if (!subject.is(Kind::Class) || !name.is(Kind::Text)) return undecided(failure, Value::of(Kind::NonNull));
    const bool isField = failure == JvmError::NoSuchFieldException;
    const Search result = search(subject.type(), name.text(), isField, parameterTypes);
    if (!result.isSure) return undecided(failure, Value::of(Kind::NonNull));
    if (!result.found) return decided(failure, name, std::nullopt);
    return decided(failure, name,
                   Value::of(isField ? Kind::Field : Kind::Method, &program_.arena().make<Member>(result.found)));
  }

  Outcome findConstructor() {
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

  std::optional<Outcome> newInstance(bool wraps) {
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
    const Outcome before = initializeByName(*constructor.owner);
    Outcome outcome = wraps ? wrapped([&] { return caller_.construct(constructor); }) : caller_.construct(constructor);
    outcome.after(before);
    outcome.result = outcome.result.because(subject.test);
    return outcome;
  }

  /// Whatever the target throws arrives as an InvocationTargetException.
  Outcome wrapped(llvm::function_ref<Outcome()> run) {
    Outcome outcome = caller_.wrappingIn(JvmError::InvocationTarget, run);
    outcome.surely = outcome.surely != 0 || !outcome.returns ? only(JvmError::InvocationTarget) : 0;
    outcome.maybe = outcome.maybe != 0 ? only(JvmError::InvocationTarget) : 0;
    outcome.spared = 0;
    return outcome;
  }

  /// Code that must also run on Java 8 calls Runtime.version() by reflection.
  std::optional<Outcome> askVersion(const Member& method) {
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

  const Call& call_;
  ArrayRef<Value> arguments_;
  Interpreter& caller_;
  Program& program_;
};

}  // namespace

std::optional<Outcome> callReflection(const Call& call, Interpreter& caller) {
  Reflection reflection(call, caller);
  const StringRef type = call.declarer.name.text();
  if (type == "java/lang/Class") return reflection.onClass();
  if (type.contains("/Enum")) return reflection.initializeEnum();
  if (type == "java/lang/ClassLoader") return reflection.onLoader();
  return endsWith(type, "Lookup") ? reflection.onLookup() : reflection.onMember();
}

}  // namespace classlint::flow
