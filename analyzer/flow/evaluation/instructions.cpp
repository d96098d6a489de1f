// The instructions that move values, and those that name a class or a field.
#include "analyzer/flow/evaluation/arithmetic.h"
#include "analyzer/flow/evaluation/interpreter.h"
#include "analyzer/flow/evaluation/jdk_methods.h"
#include "model/descriptor.h"

namespace classlint::flow {
namespace {

using Kind = Value::Kind;

constexpr int32_t kLongestArray = 16;

/// Whether it throws for an index or a divisor (JVMS 6.5).
bool checksOperands(Instruction instruction) {
  enum : uint8_t { kIaload = 46, kSaload = 53, kIastore = 79, kSastore = 86, kIdiv = 108, kLrem = 113 };
  const auto isIn = [opcode = instruction.opcode()](uint8_t first, uint8_t last) {
    return opcode >= first && opcode <= last;
  };
  return isIn(kIaload, kSaload) || isIn(kIastore, kSastore) || isIn(kIdiv, kLrem);
}

bool testsBeforeCast(Instruction cast, const Code& code) {
  bool tests = false;
  forEachInstruction(code.bytes.take_front(cast.pc), [&](Instruction earlier) {
    tests |= earlier.opcode() == kInstanceof && earlier.poolIndex() == cast.poolIndex();
  });
  return tests;
}

}  // namespace

Instruction Interpreter::executeStraight(uint32_t from) {
  const ArrayRef<uint8_t> code = code_.bytes;
  const uint32_t end = flow_.end(block_);
  for (uint32_t pc = from; pc < end;) {
    const Instruction instruction = Instruction::decode(code, pc);
    if (!instruction) return instruction;
    pc_ = pc;
    bool completes = true;
    switch (instruction.family()) {
      case Family::Plain: compute(instruction); break;
      case Family::Local: accessLocal(instruction.localAccess().value()); break;
      case Family::Shuffle: shuffleStack(instruction.opcode(), stack_); break;
      case Family::Element: accessArray(instruction.opcode()); break;
      case Family::Constant: completes = loadConstant(instruction); break;
      case Family::Field: completes = accessField(instruction); break;
      case Family::Type: completes = useClass(instruction); break;
      case Family::Call:
        completes = instruction.opcode() == kInvokedynamic ? callSite(instruction) : call(instruction);
        break;
      default: return instruction;
    }
    if (!completes) return instruction;
    if (!covers_.empty() && checksOperands(instruction)) apply({}, false);
    pc = instruction.next();
  }
  return {.pc = end};
}

void Interpreter::compute(Instruction instruction) {
  if (instruction.opcode() == kIinc || instruction.opcode() == kWide) {
    const unsigned slot = instruction.opcode() == kWide ? readU2(instruction.at + 2) : instruction.at[1];
    if (slot < locals_.size()) locals_[slot] = derivedFrom(locals_[slot]);
    return;
  }
  const size_t count = std::min<size_t>(instruction.pops(), stack_.size());
  const ArrayRef<Value> operands = ArrayRef<Value>(stack_).take_back(count);
  Value result = count == instruction.pops() && instruction.pushes() > 0 ? calculate(instruction, operands) : Value();
  // Of a class's members, which there are is in doubt, but a loop over them runs.
  if (instruction.opcode() == kArraylength && result.test && program_.kindOf(result.test) == Test::Kind::Presence)
    result.test = {};
  stack_.pop_back_n(count);
  push(result, instruction.pushes());
}

inline void Interpreter::accessLocal(Instruction::LocalAccess access) {
  if (access.slot + access.width > locals_.size()) return;
  if (!access.isStore) {
    push(locals_[access.slot], access.width);
    return;
  }
  if (access.width == 2) locals_[access.slot + 1] = pop();
  Value value = pop();
  if (value.is(Kind::Builder))
    value = Value::of(Kind::NonNull).because(isVersion(value, program_.graph()) ? value.test.undecided() : TestId());
  if (value.is(Kind::Object) || value.is(Kind::Lambda)) value.flag = false;
  locals_[access.slot] = value;
  if (state_.region.test && access.slot < 64) state_.region.assigned |= uint64_t{1} << access.slot;
}

void Interpreter::accessArray(uint8_t opcode) {
  const Value stored = opcode == kAastore ? pop() : Value();
  const Value index = pop();
  const Value array = pop();
  const bool isKnown =
      array.is(Kind::Array) && index.is(Kind::Int) && static_cast<uint32_t>(index.number()) < array.extent;
  if (opcode == kAastore) {
    shield(stored, 0);
    deferred_.noteStored(stored);
    // An array is one object on all paths, so what was once in an element stays part of it.
    for (size_t n = 0; array.is(Kind::Array) && n < array.extent; ++n) {
      Value& element = array.elements()[n];
      if (isKnown && n != static_cast<size_t>(index.number())) continue;
      if (isKnown && element.is(Kind::Null)) {
        element = stored;
      } else {
        element.join(stored);
      }
    }
  } else if (isKnown &&
             array.test) {  // Only the parts of a split version: other arrays may have been handed on and changed.
    push(array.elements()[index.number()].because(array.test));
  } else {
    push(isVersion(array, program_.graph()) ? Value::dependingOn(array.test) : derivedFrom({array, index}));
  }
}

Resolution Interpreter::resolve(const Reference& reference, uint8_t opcode, Outcome& outcome) {
  const Resolution resolved = resolveQuietly(reference);
  const Class* type = resolved.type;
  // The steps that follow a `new` or a static member's use load its class anyway.
  const bool loadsAnyway = !resolved.failed() && !reference.asHandle &&
                           (reference.use == Use::New || reference.use == Use::Construct ||
                            (isStaticUse(reference.use) && resolved.member.owner == type));
  if (type != nullptr && type->fault() != nullptr && opcode == kInvokedynamic && program_.loaders().release() == 8) {
    // JDK 8 wraps whatever linking a call site throws.
    Fault wrapped = *type->fault();
    wrapped.error = JvmError::BootstrapMethod;
    emit(program_.addFailure(wrapped));
    outcome.surely |= only(wrapped.error);
    return resolved;
  }
  if (type != nullptr && !type->jdk && type != &owner() && !loadsAnyway) emit(program_.loadNode(*type));
  if (resolved.failed())
    outcome.surely |= only(program_.resolver().explain(resolved, owner(), body_->file, reference, opcode).error);
  const bool crossesLoaders = program_.shadowing().anyContested() && resolved.member &&
                              resolved.member.owner->loader != owner().loader &&
                              (!resolved.member.owner->jdk || program_.shadowing().isJdkContested());
  if (resolved.fault || crossesLoaders) emit(program_.siteNode(place()));
  if (crossesLoaders && !resolved.member.owner->jdk)
    program_.graph().crossings.push_back({place(), resolved.member, isFieldUse(reference.use)});
  // Resolving a method handle links the class that it names, before it looks for the member.
  if (reference.asHandle && type != nullptr && type->fault() == nullptr && !type->jdk && type != &owner()) {
    emit(program_.linkNode(*type));
    outcome.surely |= program_.link(*type);
  }
  return resolved;
}

Outcome Interpreter::initialize(const Class& subject) {
  // A class's code runs only once it and its superclasses are being initialized.
  if (subject.jdk || &subject == &owner() || (!subject.isInterface() && owner().isSubclassOf(subject))) return {};
  emit(program_.initializeNode(subject));
  return program_.initialize(subject);
}

Outcome Interpreter::initializeByName(const Class& subject) {
  program_.graph().reflectiveUses.push_back({place(), &subject, UseReason::Reflection});
  return initialize(subject);
}

bool Interpreter::loadConstant(Instruction instruction) {
  const ConstantPool& pool = body_->file.pool;
  const unsigned index = instruction.poolIndex();
  switch (pool.tag(index)) {
    case Tag::String:
      push(Value::ofText(pool.text(index)));
      noteText(pool.text(index));
      return true;
    case Tag::Integer: push(Value::ofInt(static_cast<int32_t>(pool.bits(index)))); return true;
    case Tag::Float: push(Value::ofReal(std::bit_cast<float>(static_cast<uint32_t>(pool.bits(index))))); return true;
    case Tag::Double: push(Value::ofReal(std::bit_cast<double>(pool.bits(index))), 2); return true;
    case Tag::Long: push({}, 2); return true;
    default: break;
  }
  Outcome outcome;
  Value value = Value::of(Kind::NonNull);
  if (pool.tag(index) == Tag::Class) {
    const Resolution resolved = resolve({Use::Literal, index}, kLdc, outcome);
    if (!resolved.failed())
      value = startsWith(pool.text(index), "[") ? typeNamed(pool.text(index)) : Value::of(Kind::Class, resolved.type);
    if (value.is(Kind::Class)) noteLiteral(value.type());
  } else {
    value = {};
    resolveConstant(instruction, outcome);
  }
  push(value, instruction.opcode() == kLdc2W ? 2 : 1);
  // Naming a class inside a handler for NoClassDefFoundError is a probe too.
  if (outcome.surely == 0 && value.is(Kind::Class) &&
      llvm::any_of(covers_, [](const Handlers::Cover& cover) { return cover.handler->catches.onlyAbsence; })) {
    outcome.spared = only(JvmError::NoClassDefFound);
    outcome.test = program_.addTest(Test::Kind::Presence, place(), pool.text(index));
  }
  return apply(outcome, false);
}

bool Interpreter::useClass(Instruction instruction) {
  const uint8_t opcode = instruction.opcode();
  Outcome outcome;
  // A cast or test of null resolves nothing.
  if ((opcode == kCheckcast || opcode == kInstanceof) && !stack_.empty() && stack_.back().is(Kind::Null)) {
    if (opcode == kInstanceof) push(Value::ofBool(false).because(pop().test));
    return true;
  }
  const size_t firstEdge = edges_.size();
  const Resolution resolved = resolve(operandOf(instruction, *body_), opcode, outcome);
  const Symbol& symbol = body_->symbols[instruction.poolIndex()];
  // No object is of a class that no loader can define, so a cast to one is likely to see only null.
  if (opcode == kCheckcast && resolved.failed() && !stack_.empty() && !stack_.back().isNonNull() &&
      (resolved.type != nullptr || symbol.isArray != 0 || program_.shadowing().anywhere(symbol.type) == nullptr)) {
    for (Edge& edge : llvm::drop_begin(edges_, firstEdge)) edge.certain = false;
    outcome.maybe = std::exchange(outcome.surely, 0);
  }
  const Class* type = resolved.failed() || symbol.isArray != 0 ? nullptr : resolved.type;
  if (opcode == kNew) {
    if (type != nullptr) outcome.after(initialize(*type));
    const bool isUsable = type != nullptr && program_.link(*type) == 0;
    if (isUsable && isDead_ && !type->jdk) emit(program_.instanceNode(*type));
    Value made = isUsable ? Value::of(Kind::Object, type) : Value::of(Kind::NonNull);
    made.flag = isUsable;
    push(made);
  } else if (opcode == kCheckcast) {
    if (type != nullptr && !stack_.empty()) {
      noteCreation(stack_.back(), *type);
      checkCast(*type);
    }
    // Only an object of another class gets past a cast that this one fails.
    if (type != nullptr && !stack_.empty() && stack_.back().is(Kind::Object) &&
        !stack_.back().type().isSubtypeOf(*type))
      stack_.back() = {};
  } else if (opcode == kInstanceof) {
    const Value value = pop();
    const bool isExact = type != nullptr && value.is(Kind::Object) && !value.type().isOpaque();
    push((isExact ? Value::ofBool(value.type().isSubtypeOf(*type)) : Value()).because(value.test));
  } else {
    const Value length = take(opcode == kAnewarray ? 1 : std::max<size_t>(1, instruction.at[3])).back();
    Value array = Value::of(Kind::NonNull);
    if (opcode == kAnewarray && symbol.isArray == 0 && symbol.type.text() == "java/lang/Class" &&
        length.is(Kind::Int) && length.number() >= 0 && length.number() <= kLongestArray) {
      const llvm::MutableArrayRef<Value> elements = program_.arena().array<Value>(length.number());
      std::fill(elements.begin(), elements.end(), Value::of(Kind::Null));
      array = Value::of(Kind::Array, elements.data());
      array.extent = elements.size();
    }
    push(array);
  }
  return apply(outcome, false);
}

void Interpreter::checkCast(const Class& target) {
  if (!program_.shadowing().isContested(target.name)) return;
  const Value value = stack_.back();
  const auto fail = [&](const Class& actual) {
    emit(program_.addFailure({.kind = FaultKind::CrossLoaderCast,
                              .error = JvmError::ClassCast,
                              .type = target.name,
                              .user = &owner(),
                              .target = &target,
                              .other = &actual}));
  };
  if (value.is(Kind::Object)) {
    if (value.type().isSubtypeOf(target)) return;
    value.type().forEachSupertype([&](const Class& supertype) {
      if (supertype.name == target.name) fail(supertype);
    });
  } else if (value.is(Kind::ForeignObject)) {
    for (const LoaderId loader : loadersNamedBy(value, *this)) {
      const Class* theirs = program_.resolver().load(loader, target.name);
      if (theirs != nullptr && theirs != &target && theirs->fault() == nullptr) fail(*theirs);
    }
  } else if (!testsBeforeCast(Instruction::decode(code_.bytes, pc_), code_)) {
    emit(program_.siteNode(place()));
    program_.graph().contestedCasts.push_back({place(), &target});
  }
}

Value Interpreter::readField(const Member& field, unsigned poolIndex) {
  if (field.owner->jdk)
    return field.access.isStatic() ? jdkConstant(*field.owner, body_->file.pool.memberName(poolIndex)) : Value();
  const Symbol& symbol = body_->symbols[poolIndex];
  if (!field.access.isStatic() && symbol.holdsFlag != 0) program_.prepareInstanceFields(*field.owner);
  Value value = program_.fields().read(field, symbol);
  // Only a branch asks.
  if (flow_.size() > 1 && !value.isKnown() && !value.test && field.owner == &owner() &&
      !field.access.has(kAccFinal | kAccPublic | kAccProtected)) {
    value.flag = program_.isAssignedOnFirstUse(field);
  }
  return value;
}

bool Interpreter::mayReturnUnassigned(unsigned staticField) const {
  std::vector<ControlFlow::Exits> ways = flow_.exits().vec();
  forEachInstruction(code_.bytes, [&](Instruction store) {
    if (store.opcode() == kPutstatic && store.poolIndex() == staticField) ways[flow_.blockAt(store.pc)] = {};
  });
  return !inevitableBlocks(ways, 0).empty();
}

bool Interpreter::accessField(Instruction instruction) {
  const uint8_t opcode = instruction.opcode();
  const unsigned index = instruction.poolIndex();
  const Symbol& symbol = body_->symbols[index];
  Outcome outcome;
  const Resolution resolved = resolve(operandOf(instruction, *body_), opcode, outcome);
  const Member field = resolved.failed() ? Member() : resolved.member;
  if (field && opcode <= kPutstatic) outcome.after(initialize(*field.owner));

  if (opcode == kGetstatic || opcode == kGetfield) {
    const Value object = opcode == kGetfield ? pop() : Value();
    Value value = field ? readField(field, index) : Value();
    if (!value.isKnown() && isVersion(object, program_.graph())) value = Value::dependingOn(object.test);
    push(value, symbol.valueSlots);
  } else {
    if (symbol.valueSlots == 2) pop();
    const Value value = pop();
    if (opcode == kPutfield) pop();
    shield(value, 0);
    if (value.is(Kind::Object)) checkInterface(value, body_->file.pool.memberDescriptor(index));
    if (field && !field.owner->jdk && (!isDead_ || !deadBecause_)) {
      const bool inInitializer = activation_->method.access.has(kAccInitializer) && field.owner == &owner() &&
                                 activation_->method.access.isStatic() == field.access.isStatic();
      const bool isOptional = inInitializer && opcode == kPutstatic && value.is(Kind::NonNull) &&
                              value.test.isUndecided() && !state_.region.test && !field.access.isFinal() &&
                              mayReturnUnassigned(index);
      program_.fields().assign({field, value, state_.region.test, inInitializer, symbol.holdsFlag != 0, isOptional});
    }
  }
  return apply(outcome, false);
}

/// The verifier lets any object pass for an interface, so the JVM finds out only when a method is called on it.
void Interpreter::checkInterface(const Value& value, StringRef type) {
  if (!value.is(Kind::Object) || value.type().jdk || value.type().isOpaque() || !startsWith(type, "L")) return;
  const StringRef name = classOfType(type);
  if (name == "java/lang/Object" || name == value.type().name.text()) return;
  const Class* wanted = program_.resolver().load(owner(), name);
  if (wanted == nullptr || wanted->fault() != nullptr || !wanted->isInterface() || value.type().isSubtypeOf(*wanted))
    return;
  emit(program_.strayNode(value.type(), *wanted));
}

}  // namespace classlint::flow
