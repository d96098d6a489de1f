// One call of the JDK that looks up a class or member by name, or uses what was found.
#pragma once

#include "analyzer/flow/evaluation/jdk_methods.h"

namespace classlint::flow {

class Reflection {
 public:
  Reflection(const Call& call, Interpreter& caller)
      : call_(call), arguments_(call.arguments), caller_(caller), program_(caller.program()) {}

  // By the class that declares the method. None if it has no model.
  std::optional<Outcome> onClass();
  std::optional<Outcome> initializeEnum();
  std::optional<Outcome> onLoader();
  std::optional<Outcome> onLookup();
  std::optional<Outcome> onMember();
  std::optional<Outcome> onProxy();

 private:
  using Kind = Value::Kind;
  static Outcome giving(const Value& value) { return {.result = value}; }

  // reflection_classes.cpp
  std::optional<Outcome> modelOfClassMethod();
  [[nodiscard]] Value ownLoader() const;
  Outcome forName();
  SmallVector<LoaderId, 2> candidates(const Value& loader);
  Outcome undecided(JvmError failure, const Value& result);
  Outcome decided(JvmError failure, const Value& name, const std::optional<Value>& found);
  Outcome cast(const Value& value, const Value& type);
  /// `exact` is the kind of argument that decides it.
  std::optional<Outcome> testType(Kind exact);
  Outcome findClass(const Value& name, const Value& loader, bool initializes);
  std::optional<Outcome> findResource(const Value& loader);

  // reflection_members.cpp
  struct Search {
    Member found;
    bool isSure = true;
    bool hasRival = false;  ///< Another member may be the one.
  };
  ErrorSet listMembers();
  static std::optional<bool> takes(StringRef descriptor, const Value& types);
  Search search(const Class& subject, StringRef name, bool isField, const Value& parameterTypes);
  Outcome findMember(JvmError failure, const Value& parameterTypes);
  Outcome findConstructor();
  std::optional<Outcome> newInstance(bool wraps);
  Outcome wrapped(llvm::function_ref<Outcome()> run);
  std::optional<Outcome> askVersion(const Member& method);

  const Call& call_;
  ArrayRef<Value> arguments_;
  Interpreter& caller_;
  Program& program_;
};

}  // namespace classlint::flow
