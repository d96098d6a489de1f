// Models of the JDK's methods that guards and lookups are made of. The JDK's own code is never evaluated.
#pragma once

#include "analyzer/flow/evaluation/interpreter.h"

namespace classlint::flow {

/// None if the method has no model.
std::optional<Outcome> callJdkMethod(const Call& call, Use use, Interpreter& caller);

/// Class, ClassLoader, Constructor, Method and MethodHandles.Lookup, and what lists the constants of an enum.
std::optional<Outcome> callReflection(const Call& call, Interpreter& caller);

/// MethodHandle.invoke or invokeExact, on a handle that a Lookup found.
Outcome invokeHandle(const Member& method, ArrayRef<Value> arguments, Interpreter& caller);

/// ServiceLoader.load.
Outcome loadServices(const Call& call, Interpreter& caller);
/// The providers that the JDK itself loads when this static method or constructor of it is called.
std::optional<Outcome> loadJdkServices(const Call& call, Interpreter& caller);

/// String, StringBuilder and the boxes of numbers.
std::optional<Value> callTextMethod(const Call& call, Arena& arena);
/// The result of a call site that is no lambda, which is known if it joins known strings.
Value concatenation(const ClassFile& file, unsigned poolIndex, ArrayRef<Value> arguments, Arena& arena);

Value jdkConstant(const Class& owner, StringRef field, Interpreter& reader);
/// The Class object of a primitive or array type, which only ever stands in a list of parameter types.
inline Value typeNamed(StringRef descriptor) { return Value::ofText(descriptor).as(Value::Kind::PlainType); }
bool endsProcess(const Class& owner, StringRef method);

/// The loaders that a Loader, ForeignClass or ForeignObject stands for.
SmallVector<LoaderId, 1> loadersNamedBy(const Value& value, Interpreter& caller);

/// The instructions that may make a ServiceLoader create its providers.
SmallVector<uint32_t, 4> iteratorSteps(const Code& code, const ConstantPool& pool);

}  // namespace classlint::flow
