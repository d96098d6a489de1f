// The instructions that read and write fields.
#include "analyzer/flow/evaluation/arithmetic.h"
#include "analyzer/flow/evaluation/interpreter.h"
#include "analyzer/flow/evaluation/jdk_methods.h"

namespace classlint::flow {

Value Interpreter::readField(const Member& field, unsigned poolIndex) {
  if (field.owner->jdk)
    return field.access.isStatic() ? jdkConstant(*field.owner, body_->file.pool.memberName(poolIndex), *this) : Value();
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

void Interpreter::noteSwitch(Instruction read, const Member& field) {
  const Instruction jump = Instruction::decode(code_.bytes, read.next());
  if (isDead_ || field.owner->jdk || field.access.isFinal() || !jump || !jump.in(kIfeq, kIfne) ||
      flow_.blockAt(jump.pc) != block_)
    return;
  program_.switchTests().push_back({activation_->node, jump.pc, field});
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
    if (opcode == kGetstatic && field && symbol.holdsFlag != 0 && !value.isKnown() && !value.test)
      noteSwitch(instruction, field);
    push(value, symbol.valueSlots);
  } else {
    if (symbol.valueSlots == 2) pop();
    const Value value = pop();
    if (opcode == kPutfield) pop();
    shield(value, 0);
    if (value.is(Value::Kind::Object)) checkInterface(value, body_->file.pool.memberDescriptor(index));
    if (field && !field.owner->jdk && (!isDead_ || !deadBecause_)) {
      const bool inInitializer = activation_->method.access.has(kAccInitializer) && field.owner == &owner() &&
                                 activation_->method.access.isStatic() == field.access.isStatic();
      const bool isOptional = inInitializer && opcode == kPutstatic && value.is(Value::Kind::NonNull) &&
                              value.test.isUndecided() && !state_.region.test && !field.access.isFinal() &&
                              mayReturnUnassigned(index);
      program_.fields().assign({field, value, state_.region.test, inInitializer, symbol.holdsFlag != 0, isOptional});
    }
  }
  return apply(outcome, false);
}

}  // namespace classlint::flow
