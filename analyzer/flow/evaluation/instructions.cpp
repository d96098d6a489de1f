// Straight runs of instructions: those that move values, and the resolving and initializing that the others share.
#include "analyzer/flow/evaluation/arithmetic.h"
#include "analyzer/flow/evaluation/interpreter.h"
#include "analyzer/flow/evaluation/jdk_methods.h"

namespace classlint::flow {
namespace {

using Kind = Value::Kind;

/// Whether it throws for an index or a divisor (JVMS 6.5).
bool checksOperands(Instruction instruction) {
  enum : uint8_t {
    kIaload = 46,
    kSaload = 53,
    kIastore = 79,
    kSastore = 86,
    kIdiv = 108,
    kLdiv = 109,
    kIrem = 112,
    kLrem = 113
  };
  const auto isIn = [opcode = instruction.opcode()](uint8_t first, uint8_t last) {
    return opcode >= first && opcode <= last;
  };
  return isIn(kIaload, kSaload) || isIn(kIastore, kSastore) || isIn(kIdiv, kLdiv) || isIn(kIrem, kLrem);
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
  if (resolved.fault || crossesLoaders) {
    Edge& site = emit(program_.siteNode(place()));
    if (resolved.fault && !site.guard) site.guard = attemptRememberedHere();
  }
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

}  // namespace classlint::flow
