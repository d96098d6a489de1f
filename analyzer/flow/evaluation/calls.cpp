// The instructions that call.
#include <llvm/Support/SaveAndRestore.h>

#include "analyzer/flow/blocking.h"
#include "analyzer/flow/evaluation/arithmetic.h"
#include "analyzer/flow/evaluation/interpreter.h"
#include "analyzer/flow/evaluation/jdk_methods.h"
#include "model/descriptor.h"

namespace classlint::flow {
namespace {

using Kind = Value::Kind;

/// JLS 13.1.
bool isAnonymous(const Class& type) {
  const StringRef last = type.name.text().rsplit('$').second;
  return !last.empty() && last.find_first_not_of("0123456789") == StringRef::npos;
}

}  // namespace

bool Interpreter::call(Instruction instruction) {
  const Use use = operandOf(instruction, *body_).use;
  const unsigned index = instruction.poolIndex();
  const Symbol& symbol = body_->symbols[index];
  const size_t receivers = use == Use::InvokeStatic ? 0 : 1;
  const size_t slots = receivers + symbol.parameterSlots;
  // They stay on the stack until the call is done, which saves a copy.
  const ArrayRef<Value> arguments = top(slots);
  if (llvm::any_of(arguments.drop_front(receivers), [](const Value& value) { return value.is(Kind::Object); })) {
    size_t slot = receivers;
    forEachParameter(body_->file.pool.memberDescriptor(index), [&](StringRef type) {
      if (slot < slots) checkInterface(arguments[std::exchange(slot, slot + slotsOf(type))], type);
    });
  }

  Outcome linking;
  const Resolution resolved = resolve({use, index}, instruction.opcode(), linking);
  // A call that is given a class's name and returns nothing may be a probe too.
  const auto namesClass = [](const Value& value) { return value.is(Kind::Text) && isSpelledLikeClass(value.text()); };
  const bool isPopped = instruction.next() < code_.bytes.size() && code_.bytes[instruction.next()] == kPop;
  const bool resultUnused = symbol.valueSlots != 0 ? isPopped : !covers_.empty() && llvm::any_of(arguments, namesClass);
  Outcome outcome;
  if (resolved.member && !resolved.failed()) {
    outcome = callResolved(resolved, use, index, arguments);
  } else {
    for (const Value& argument : arguments) shield(argument, 0);
    forEachReference(body_->file, instruction, [&](const Reference& reference) {
      if (reference.use == Use::Signature) resolve(reference, instruction.opcode(), linking);
    });
    if (!resolved.failed() && receivers == 1 && arguments[0].is(Kind::Method))
      outcome = invokeHandle(*arguments[0].pointer<const Member>(), arguments.drop_front(), *this);
  }
  outcome.after(linking);

  if (use == Use::Construct) {
    const bool isFresh = arguments[0].flag;
    stack_.pop_back_n(slots);
    if ((outcome.result.isKnown() || outcome.result.test) && !stack_.empty() && isFresh) stack_.back() = outcome.result;
  } else {
    if (outcome.result.isVague() && symbol.valueSlots != 0)
      passDoubts(arguments, resolved.member, index, outcome.result);
    stack_.pop_back_n(slots);
    Value result = outcome.result;
    if (result.creation() != 0) noteUncastCreation(result = created(result));
    push(result, symbol.valueSlots);
  }
  return apply(outcome, resultUnused);
}

void Interpreter::passDoubts(ArrayRef<Value> arguments, const Member& callee, unsigned poolIndex, Value& result) {
  const bool isOfJdk = callee && callee.owner->jdk;
  const auto gives = [&](StringRef type) { return endsWith(body_->file.pool.memberDescriptor(poolIndex), type); };
  for (const Value& argument : arguments) {
    const StringRef text = argument.is(Kind::Text) ? argument.text() : StringRef();
    // Another way to read a property than System.getProperty.
    const bool isVersionKey = text == "java.version" || text == "java.specification.version";
    if ((isVersionKey || text == "os.name") &&
        (gives(")Ljava/lang/String;") || (isOfJdk && body_->file.pool.memberName(poolIndex) == "get"))) {
      const TestId test = program_.addTest(isVersionKey ? Test::Kind::Version : Test::Kind::Platform, place(), text);
      result = result.because(test.undecided());
    }
    // Such as a name that is spelled anew.
    if (argument.isVague() && argument.test.isUndecided() && program_.kindOf(argument.test) == Test::Kind::Platform &&
        gives(")Ljava/lang/String;"))
      result = result.because(argument.test);
    if (result.isKnown()) continue;
    // A text that only mentions the system, as a user agent does, is no test of it unless it is examined.
    const bool onlyMentions =
        argument.test.isLasting() && !argument.test.isUndecided() &&
        (argument.is(Kind::NonNull) || (argument.is(Kind::Text) && !text.equals_insensitive("linux")));
    if (onlyMentions && !gives(")Z") && !gives(")Ljava/lang/String;")) continue;
    if (isVersion(argument, program_.graph()) || (argument.isEnumConstant() && isOfJdk))
      result = result.because(argument.test.undecided());
    if (argument.is(Kind::Unknown)) result = result.because(argument.test);
    // What the JDK makes of a function's answers, such as a cache of them, depends on the function's tests.
    if (argument.is(Kind::Lambda) && isOfJdk)
      result = result.because(testBehind(*argument.pointer<const LambdaObject>()).undecided());
  }
}

Outcome Interpreter::callResolved(const Resolution& resolved, Use use, unsigned poolIndex, ArrayRef<Value> arguments) {
  const Member& method = resolved.member;
  if (method.owner->jdk) {
    const ConstantPool& pool = body_->file.pool;
    const Call call{*method.owner, pool.memberName(poolIndex), pool.memberDescriptor(poolIndex), arguments};
    if (!isDead_) deferred_.noteJdkCall(call, [&](auto catchTypes) { return recoversFromAny(catchTypes); });
    if (canBlock(method.owner->name.text(), call.name) || startsWith(call.name, "parallel"))
      program_.graph().waiters.insert(activation_->node);
    noteMethodName(call.name);
    if (call.name == "add" && endsWith(method.owner->name.text(), "Set"))
      afterAddingToSet_ = Instruction::decode(code_.bytes, pc_).next();
    passLambdasToJdk(call.descriptor, arguments.drop_front(use == Use::InvokeStatic ? 0 : 1));
    if (std::optional<Outcome> modelled = callJdkMethod(call, use, *this)) return *modelled;
  }
  if (arguments.size() == 2 && !isDead_ && !method.owner->jdk && !arguments[1].isNonNull() &&
      startsWith(body_->file.pool.memberDescriptor(poolIndex), "(Z)")) {
    const bool isForOwnObject = activation_->method.access.isConstructor() && arguments[0].parameters() == 1;
    program_.settings().noteCall(body_->symbols[poolIndex].key(), arguments[1], isForOwnObject ? &owner() : nullptr);
  }
  if (use == Use::InvokeVirtual || use == Use::InvokeInterface)
    return invokeVirtual(*resolved.type, method, use, arguments);
  Outcome before;
  if (use == Use::InvokeStatic) {
    before = initialize(*method.owner);
    if (program_.link(*method.owner) != 0) return before;
  }
  const bool makesObject = use == Use::Construct && arguments[0].is(Kind::Object) && !method.owner->jdk;
  if (use == Use::Construct && program_.link(*method.owner) != 0) return before;
  Outcome outcome = invoke(method, arguments);
  if (makesObject && !isDead_) addInstance(*method.owner, outcome);
  outcome.after(before);
  return outcome;
}

void Interpreter::addInstance(const Class& type, const Outcome& construction) {
  Edge& made = emit(program_.instanceNode(type));
  if (made.guard || (construction.returns && (construction.surely & caught_) == 0)) return;
  made.guard = construction.test ? construction.test : program_.addTest(Test::Kind::Linkage, place());
}

Outcome Interpreter::construct(const Member& constructor) {
  const Class& type = *constructor.owner;
  const Outcome before = initialize(type);
  if (program_.link(type) != 0) return before;
  Outcome outcome = invoke(constructor, {});
  if (!type.jdk) addInstance(type, outcome);
  outcome.after(before);
  outcome.result = Value::of(Kind::Object, &type);
  return outcome;
}

Outcome Interpreter::under(const Circumstances& circumstances, llvm::function_ref<Outcome()> run) {
  const size_t first = edges_.size();
  const llvm::SaveAndRestore<ErrorSet> caught(caught_, caught_ | circumstances.caught);
  const Outcome outcome = run();
  for (Edge& edge : llvm::drop_begin(edges_, first)) {
    if (!edge.guard) edge.guard = circumstances.guard;
    edge.certain &= circumstances.isCertain;
  }
  return outcome;
}

Outcome Interpreter::wrappingIn(JvmError wrapper, llvm::function_ref<Outcome()> run) {
  const llvm::SaveAndRestore<ErrorSet> caught(caught_, recoversFrom(wrapper) ? kAllErrors : 0);
  return run();
}

void Interpreter::setContextLoader(const Value& loader) {
  contextLoader_ = loader.is(Kind::Loader) ? loader : Value::ofNumber(Kind::Loader, Value::kContextLoader);
  setsContextLoader_ |= !isDead_;
  if (contextLoader_.number() != Value::kContextLoader && !isDead_) program_.graph().contextSwitches.push_back(place());
}

Outcome Interpreter::invoke(const Member& method, ArrayRef<Value> arguments) {
  if (method.owner->jdk) {
    for (const Value& argument : arguments) shield(argument, 0);
    return {};
  }
  // Dead code is followed for its edges alone, so its callees can wait.
  const Activation& callee = isDead_ ? program_.activation(method) : program_.call(method, arguments);
  passArguments(callee, arguments);
  emit(callee.node);
  if (callee.newContextLoader < arguments.size()) setContextLoader(arguments[callee.newContextLoader]);
  Outcome outcome = callee.outcome;
  if (outcome.result.is(Kind::Object) || outcome.result.is(Kind::Lambda)) outcome.result.flag = false;
  if (!callee.arguments.empty() && (outcome.spared != 0 || (outcome.surely & kLookupFailures) != 0)) {
    for (const Value& argument : arguments) noteLookup(argument, outcome.spared != 0);
  }
  return outcome;
}

void Interpreter::passArguments(const Activation& callee, ArrayRef<Value> arguments) {
  for (size_t slot = 0; slot < arguments.size(); ++slot) {
    const Value& argument = arguments[slot];
    if (slot < 16 && (callee.testedParameters >> slot & 1) != 0) markTested(argument);
    if (slot < 16 && (callee.branchingParameters >> slot & 1) != 0)
      activation_->branchingParameters |= argument.parameters();
    const bool isShielded = callee.state == Activation::State::Done && slot < Activation::kShieldedParameters;
    const ErrorSet around = isShielded ? callee.shields[slot] : 0;
    shield(argument, around != 0 ? around | caught_ : 0);
    if (!argument.flag || !argument.isKnown() || around == 0 || (around & Activation::kNeverCalled) != 0) continue;

    // An object that is made only to be called under the callee's handlers is guarded by them.
    const LambdaObject* lambda = argument.is(Kind::Lambda) ? argument.pointer<const LambdaObject>() : nullptr;
    if (lambda == nullptr &&
        (!argument.is(Kind::Object) || argument.type().jdk || (slot == 0 && !callee.method.access.isStatic())))
      continue;
    const NodeId made = lambda != nullptr ? lambda->node : program_.instanceNode(argument.type());
    const auto edge =
        std::find_if(edges_.rbegin(), edges_.rend(), [&](const Edge& earlier) { return earlier.to == made; });
    if (edge == edges_.rend()) continue;
    edge->caught |= around;
    if (lambda != nullptr) *edge = {lambda->call, edge->guard, edge->caught, edge->pc, false};
  }
}

Outcome Interpreter::invokeVirtual(const Class& receiverType, const Member& resolved, Use use,
                                   ArrayRef<Value> arguments) {
  const Value& receiver = arguments[0];
  const auto failSelection = [&](FaultKind kind, const Class& actual) {
    const Fault fault = program_.resolver().explainSelection(kind, actual, resolved, use);
    emit(program_.addFailure(fault));
    return Outcome{.surely = only(fault.error)};
  };
  const bool isStray =
      receiver.is(Kind::Object) && use == Use::InvokeInterface && !receiver.type().isSubtypeOf(receiverType);
  // No source can extend an anonymous class, so its bridge methods hand on what their targets return. Nor does any
  // extend an action that only gets a loader.
  const bool isBridged = activation_->method.access.has(kAccBridge) && &receiverType == &owner() &&
                         (isAnonymous(owner()) || keyOf(resolved) == memberKey("run", "()Ljava/lang/ClassLoader;"));
  if ((isBound(receiverType, resolved) || isBridged) && !resolved.access.isAbstract() && !isStray) {
    // No object of a class that does not link can exist.
    if (program_.link(*resolved.owner) != 0) return {};
    const Outcome outcome = invoke(resolved, arguments);
    // A field stays null where a guard keeps its object from being made. A selected call knows that, so make it one.
    if (receiver.is(Kind::Unknown) && receiver.parameters() == 0 && flow_.size() > 1 && !resolved.owner->jdk &&
        !resolved.access.isPrivate() && !program_.graph().nodesOf(receiverType).hasInstances &&
        edges_.back().to == program_.activation(resolved).node)
      edges_.back().to = program_.virtualCallNode(receiverType, resolved).value_or(edges_.back().to);
    return outcome;
  }
  if (receiver.is(Kind::Object) && !receiver.type().isOpaque() && !receiverType.isAssumed()) {
    const Selection selected = selectForCall(receiver.type(), receiverType, resolved, program_.loaders().release());
    if (!selected.fault) return invoke(selected.method, arguments);
    if (selected.fault != FaultKind::LacksInterface || use == Use::InvokeInterface) {
      return failSelection(*selected.fault, receiver.type());
    }
  }
  shield(receiver, caught_);
  for (const Value& argument : arguments.drop_front()) shield(argument, 0);
  if (receiver.is(Kind::Lambda)) {
    const LambdaObject& lambda = *receiver.pointer<const LambdaObject>();
    if (use == Use::InvokeInterface && lambda.markers.empty() && !lambda.interface->isOpaque() &&
        !receiverType.isAssumed() && !lambda.interface->isSubtypeOf(receiverType)) {
      return failSelection(FaultKind::LacksInterface, *lambda.interface);
    }
    if (llvm::is_contained(lambda.keys, keyOf(resolved))) return invokeLambda(lambda);
  }
  if (!isDead_ && receiver.parameters() == 0) deferred_.noteAttempt(keyOf(resolved), caught_);
  if (const std::optional<NodeId> node = program_.virtualCallNode(receiverType, resolved)) emit(*node);
  return {.opaque = !receiverType.jdk || receiverType.isInterface()};
}

}  // namespace classlint::flow
