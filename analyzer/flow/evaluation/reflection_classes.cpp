// Looking up classes and resources by name.
#include "analyzer/flow/evaluation/reflection.h"

namespace classlint::flow {

std::optional<Outcome> callReflection(const Call& call, Interpreter& caller) {
  Reflection reflection(call, caller);
  const StringRef type = call.declarer.name.text();
  if (type == "java/lang/Class") return reflection.onClass();
  if (type.contains("/Enum")) return reflection.initializeEnum();
  if (type == "java/lang/ClassLoader") return reflection.onLoader();
  if (type == "java/lang/reflect/Proxy") return reflection.onProxy();
  return endsWith(type, "Lookup") ? reflection.onLookup() : reflection.onMember();
}

std::optional<Outcome> Reflection::onClass() {
  const ErrorSet errors = listMembers();
  std::optional<Outcome> outcome = modelOfClassMethod();
  if (errors == 0) return outcome;
  if (!outcome) outcome.emplace();
  outcome->after({.surely = errors});
  return outcome;
}

std::optional<Outcome> Reflection::modelOfClassMethod() {
  const StringRef name = call_.name;
  if (name == "forName") return forName();
  if (name == "desiredAssertionStatus") return giving(Value::ofBool(false));
  if (arguments_.empty()) return std::nullopt;
  const Value& subject = arguments_[0];
  if (name == "asSubclass") return cast(subject, arguments_[1]);
  if (name == "cast") return cast(arguments_[1], subject);
  if (name == "isInstance" || name == "isAssignableFrom")
    return testType(name == "isInstance" ? Kind::Object : Kind::Class);
  if (name == "getMethod" || name == "getDeclaredMethod")
    return findMember(JvmError::NoSuchMethodException, arguments_[2]);
  if (name == "getField" || name == "getDeclaredField") return findMember(JvmError::NoSuchFieldException, {});
  if (name == "getConstructor" || name == "getDeclaredConstructor") return findConstructor();
  if (subject.is(Kind::Class) && endsWith(name, "Fields") && caller_.readsFieldsByReflection())
    caller_.under({.isCertain = false}, [&] { return caller_.initializeByName(subject.type()); });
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

Outcome Reflection::cast(const Value& value, const Value& type) {
  if (program_.shadowing().anyContested()) caller_.markTested(type);
  const bool isFollowed = value.is(Kind::Object) || value.is(Kind::Class) || value.isForeign();
  // To `cast`, a Class is an object like any other.
  const bool isChecked = type.is(Kind::Class) && isFollowed && (call_.name != "cast" || !value.is(Kind::Class));
  Outcome outcome = isChecked ? caller_.checkCast(value, type.type()) : Outcome();
  // What gets past it is not the class that fails it.
  outcome.result = outcome.maybe != 0 && value.isForeign() ? Value::of(Kind::NonNull) : value;
  return outcome;
}

std::optional<Outcome> Reflection::testType(Kind exact) {
  const Value& type = arguments_[0];
  if (!type.is(Kind::Class)) return std::nullopt;
  Outcome outcome = caller_.testType(arguments_.back(), exact, type.type());
  outcome.result = outcome.result.because(type.test);
  return outcome;
}

/// The JDK gets the constants of an enum by calling its `values`.
std::optional<Outcome> Reflection::initializeEnum() {
  const bool isEnum =
      !arguments_.empty() && arguments_[0].is(Kind::Class) && arguments_[0].type().access().has(kAccEnum);
  return isEnum ? std::optional(caller_.initializeByName(arguments_[0].type())) : std::nullopt;
}

std::optional<Outcome> Reflection::onLoader() {
  if (call_.name == "getSystemClassLoader") return giving(Value::ofNumber(Kind::Loader, kAppLoader));
  if (call_.name == "loadClass" && startsWith(call_.descriptor, "(Ljava/lang/String;")) {
    // A loader's call on itself or its parent is delegation, about which nothing is known.
    if (caller_.owner().isSubclassOf(call_.declarer) && !arguments_[0].is(Kind::Loader)) return std::nullopt;
    return findClass(arguments_[1], arguments_[0], false);
  }
  if (call_.name == "getResource" || call_.name == "getResourceAsStream") return findResource(arguments_[0]);
  if (call_.name == "getSystemResource" || call_.name == "getSystemResourceAsStream")
    return findResource(Value::ofNumber(Kind::Loader, kAppLoader));
  return std::nullopt;
}

std::optional<Outcome> Reflection::onLookup() {
  if (call_.name == "findClass") return findClass(arguments_[1], ownLoader(), false);
  if (call_.name == "ensureInitialized" && arguments_[1].is(Kind::Class))
    return caller_.initializeByName(arguments_[1].type());
  if (call_.name != "findVirtual" && !startsWith(call_.name, "findStatic")) return std::nullopt;
  arguments_ = arguments_.drop_front();
  if (call_.name == "findVirtual" || call_.name == "findStatic") return findMember(JvmError::NoSuchMethodException, {});
  // The handle of a field is taken to be used once it is made.
  Outcome outcome = findMember(JvmError::NoSuchFieldException, {});
  if (outcome.result.is(Kind::Field))
    outcome.after(caller_.initializeByName(*outcome.result.pointer<const Member>()->owner));
  return outcome;
}

Value Reflection::ownLoader() const {
  return Value::ofNumber(Kind::Loader, static_cast<int32_t>(caller_.owner().loader));
}

Outcome Reflection::forName() {
  if (arguments_.size() == 1) return findClass(arguments_[0], ownLoader(), true);
  if (arguments_.size() == 3) return findClass(arguments_[0], arguments_[2], !arguments_[1].isDefault());
  // The form that takes a module gives null instead of throwing.
  return giving(Value::dependingOn(program_.addTest(Test::Kind::Presence, caller_.place())));
}

/// The loaders that may be meant. An unknown one is most likely the caller's own, or else the context loader.
SmallVector<LoaderId, 2> Reflection::candidates(const Value& loader) {
  if (loader.is(Kind::Null)) return {kBootstrapLoader};
  SmallVector<LoaderId, 2> loaders;
  if (!loader.is(Kind::Loader)) loaders.push_back(caller_.owner().loader);
  llvm::append_range(loaders, loader.is(Kind::Loader) ? loadersNamedBy(loader, caller_)
                                                      : loadersNamedBy(Value::ofInt(Value::kContextLoader), caller_));
  return loaders;
}

Outcome Reflection::undecided(JvmError failure, const Value& result) {
  const TestId test = program_.addTest(Test::Kind::Presence, caller_.place());
  // A helper that has not found a name goes on to try other spellings of it.
  if (caller_.hasFailedLookup()) return {.surely = only(failure), .test = test, .returns = false};
  return {.result = result, .maybe = only(failure), .test = test};
}

Outcome Reflection::decided(JvmError failure, const Value& name, const std::optional<Value>& found) {
  const TestId test = program_.addTest(Test::Kind::Presence, caller_.place(), name.text());
  caller_.noteLookup(name, found.has_value());
  if (!found) return {.surely = only(failure), .test = test, .returns = false};
  return {.result = found->because(test), .spared = only(failure), .test = test};
}

Outcome Reflection::findClass(const Value& name, const Value& loader, bool initializes) {
  caller_.markTested(name);
  if (program_.shadowing().anyContested()) caller_.markTested(loader);
  if (!name.is(Kind::Text) || startsWith(name.text(), "[")) {
    const bool isForeign = loader.is(Kind::Loader) && loader.number() != ownLoader().number();
    return undecided(JvmError::ClassNotFound,
                     isForeign ? Value::ofNumber(Kind::ForeignClass, loader.number()).because(loader.test)
                               : Value::of(Kind::NonNull));
  }
  const std::string internal = slashed(name.text());
  const Class* found = nullptr;
  for (const LoaderId candidate : name.text().contains('/') ? SmallVector<LoaderId, 2>() : candidates(loader)) {
    if (found == nullptr) found = program_.resolver().load(candidate, program_.loaders().intern(internal));
  }
  // A loader that the program has made has a path of its own.
  if (found == nullptr && loader.is(Kind::Object)) return undecided(JvmError::ClassNotFound, Value::of(Kind::NonNull));
  if (found == nullptr) {
    // Of any other loader, too little is known to say that the JVM throws.
    if (loader.is(Kind::Loader) && loader.number() != Value::kContextLoader &&
        !caller_.recoversFrom(JvmError::ClassNotFound)) {
      caller_.emit(program_.addFailure({.kind = FaultKind::AbsentByName,
                                        .error = JvmError::ClassNotFound,
                                        .type = program_.loaders().intern(internal),
                                        .user = &caller_.owner()}));
    }
    return decided(JvmError::ClassNotFound, name, std::nullopt);
  }
  if (found->isAssumed()) return undecided(JvmError::ClassNotFound, Value::of(Kind::NonNull));
  if (!found->jdk) caller_.emit(program_.loadNode(*found));
  if (found->fault() != nullptr) {
    Outcome failed = decided(found->fault()->error, name, std::nullopt);
    failed.opaque = true;
    return failed;
  }
  Outcome outcome = decided(JvmError::ClassNotFound, name, Value::of(Kind::Class, found));
  if (initializes) {
    outcome.after(caller_.initializeByName(*found));
  } else {
    program_.graph().reflectiveUses.push_back({caller_.place(), found, UseReason::LoadOnly});
  }
  return outcome;
}

std::optional<Outcome> Reflection::findResource(const Value& loader) {
  const Value& name = arguments_.back();
  StringRef path = name.is(Kind::Text) ? name.text() : StringRef();
  caller_.markTested(name);
  if (!path.consume_back(".class") || !path.contains('/')) return std::nullopt;
  const Name className = program_.loaders().intern(path.ltrim('/'));
  const bool isThere = llvm::any_of(candidates(loader),
                                    [&](LoaderId id) { return program_.loaders().locate(id, className) != nullptr; });
  return giving(Value::of(isThere ? Kind::NonNull : Kind::Null)
                    .because(program_.addTest(Test::Kind::Presence, caller_.place(), path)));
}

}  // namespace classlint::flow
