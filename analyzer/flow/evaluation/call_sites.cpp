// Dynamic call sites and constants, and the lambdas and method handles that they make.
#include "analyzer/flow/evaluation/interpreter.h"
#include "analyzer/flow/evaluation/jdk_methods.h"
#include "analyzer/linking/lambdas.h"
#include "model/descriptor.h"

namespace classlint::flow {
namespace {

using Kind = Value::Kind;

bool isHandleInvokedAtOnce(Instruction load, const Code& code, const ConstantPool& pool) {
  const Instruction next = Instruction::decode(code.bytes, load.next());
  return pool.tag(load.poolIndex()) == Tag::MethodHandle && next && next.opcode() == kInvokevirtual &&
         startsWith(pool.memberName(next.poolIndex()), "invoke") &&
         startsWith(pool.memberDescriptor(next.poolIndex()), "()");
}

}  // namespace

/// The JDK calls a lambda through the parameter's interface, where a default method of the lambda's own may stand
/// between.
void Interpreter::passLambdasToJdk(StringRef descriptor, ArrayRef<Value> arguments) {
  const auto isOwn = [](const Value& value) {
    return value.is(Kind::Lambda) && !value.pointer<const LambdaObject>()->interface->jdk;
  };
  if (llvm::none_of(arguments, isOwn)) return;
  size_t next = 0;
  forEachParameter(descriptor, [&](StringRef type) {
    const size_t slot = std::exchange(next, next + slotsOf(type));
    if (slot >= arguments.size() || !isOwn(arguments[slot])) return;
    const Class& own = *arguments[slot].pointer<const LambdaObject>()->interface;
    for (const Class* taken : own.allInterfaces()) {
      if (taken->name.text() != classOfType(type)) continue;
      forEachOverride(own, *taken,
                      [&](const Member& method) { emit(program_.activation(method).node).certain = false; });
    }
  });
}

Outcome Interpreter::invokeLambda(const LambdaObject& lambda) {
  emit(lambda.call);
  const Member& method = lambda.implementation.member;
  if (isDead_ || lambda.implementation.failed() || method.owner != lambda.host || method.access.isVirtual() ||
      lambda.use == Use::Construct) {
    return {.opaque = true};
  }
  const SmallVector<Value, 2> captured = captures_.lookup(&lambda);
  const Activation& callee = program_.call(method, captured);
  passArguments(callee, captured);
  if (!callee.arguments.empty()) emit(callee.node);
  return callee.outcome;
}

TestId Interpreter::testBehind(const LambdaObject& lambda) {
  const Member& method = lambda.implementation.member;
  if (isDead_ || !lambda.interface->jdk || lambda.implementation.failed() || !method || method.owner->jdk ||
      method.access.isVirtual() || program_.link(*method.owner) != 0)
    return {};
  if (method.access.isStatic()) program_.initialize(*method.owner);
  const TestId test = program_.call(method, {}).outcome.result.test;
  return test && program_.kindOf(test) != Test::Kind::Linkage ? test : TestId();
}

void Interpreter::resolveConstant(Instruction instruction, Outcome& outcome) {
  const ClassFile& file = body_->file;
  const bool isLambda =
      instruction.opcode() == kInvokedynamic && program_.lambda(owner(), instruction.poolIndex()) != nullptr;
  bool isBootstrap = file.pool.tag(instruction.poolIndex()) >= Tag::Dynamic;
  forEachReference(file, instruction, [&](const Reference& reference) {
    const Resolution resolved = resolve(reference, instruction.opcode(), outcome);
    if (!reference.asHandle) return;
    const bool runsNow = std::exchange(isBootstrap, false) || isHandleInvokedAtOnce(instruction, code_, file.pool);
    if (isLambda || resolved.failed() || !resolved.member || resolved.member.owner->jdk) return;
    // A handle that is made is taken to be invoked.
    const size_t first = edges_.size();
    if (isStaticUse(reference.use)) initialize(*resolved.member.owner);
    if (reference.use == Use::Construct) {
      construct(resolved.member);
    } else if (reference.use == Use::InvokeVirtual || reference.use == Use::InvokeInterface) {
      invokeVirtual(*resolved.type, resolved.member, reference.use, Value());
    } else if (!isFieldUse(reference.use) && program_.link(*resolved.member.owner) == 0) {
      invoke(resolved.member, {});
    }
    for (Edge& edge : llvm::drop_begin(edges_, first)) edge.certain &= runsNow;
  });
}

/// A lambda's class casts each argument whose type the interface has erased.
void Interpreter::noteCastsOfLambda(unsigned poolIndex) {
  const std::optional<LambdaSite> site = lambdaSite(body_->file, poolIndex);
  if (!site) return;
  forEachParameter(site->instantiatedDescriptor, [&](StringRef type) {
    if (!startsWith(type, "L") || site->descriptors.front().contains(type)) return;
    const Class* target = program_.resolver().load(owner(), classOfType(type));
    if (target != nullptr && target->fault() == nullptr && program_.shadowing().isContested(target->name))
      program_.graph().contestedCasts.push_back({place(), target});
  });
}

bool Interpreter::callSite(Instruction instruction) {
  const ClassFile& file = body_->file;
  const unsigned index = instruction.poolIndex();
  const MethodSlots slots = slotsOfMethod(file.pool.memberDescriptor(index));
  const ArrayRef<Value> arguments = take(slots.parameters);
  for (const Value& argument : arguments) shield(argument, 0);
  Outcome outcome;
  resolveConstant(instruction, outcome);

  Value result;
  if (const LambdaObject* lambda = program_.lambda(owner(), index)) {
    result = Value::of(Kind::NonNull);
    // Its class has an itable, which can violate a loader constraint.
    if (program_.shadowing().anyContested()) {
      emit(program_.siteNode(place()));
      noteCastsOfLambda(index);
    }
    if (const auto fault = outcome.surely == 0 ? faultOfLambda(owner(), *lambda->interface) : std::nullopt) {
      emit(program_.addFailure(*fault));
      outcome.surely |= only(fault->error);
    }
    if (outcome.surely == 0) {
      if (!lambda->interface->jdk) emit(program_.linkNode(*lambda->interface));
      // The lambda's class is initialized like any other, and with it the interfaces that have default methods.
      for (const Class* interface : interfacesInitializedWith(*lambda->interface))
        outcome.after(initialize(*interface));
      emit(lambda->node);
      if (const Member& method = lambda->implementation.member;
          method && !isDead_ && !method.access.has(kAccSynthetic | kAccStatic))
        program_.settings().noteCall(keyOf(method), {}, nullptr);
      if (lambda->interface->jdk && !arguments.empty()) captures_[lambda].assign(arguments.begin(), arguments.end());
      result = Value::of(Kind::Lambda, lambda);
      result.flag = true;
    }
  } else {
    result = concatenation(file, index, arguments, program_.arena());
  }
  push(result, slots.result);
  return apply(outcome, false);
}

}  // namespace classlint::flow
