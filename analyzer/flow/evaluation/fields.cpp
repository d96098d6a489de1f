#include "analyzer/flow/evaluation/fields.h"

#include "analyzer/classfile/bytecode.h"

namespace classlint::flow {
namespace {

void include(std::optional<Value>& known, const Value& value) {
  if (known) {
    known->join(value);
  } else {
    known = value;
  }
}

/// Parameters and mutable objects mean nothing outside the method.
Value stored(Value value) {
  if (value.is(Value::Kind::Builder) || value.is(Value::Kind::Array))
    return Value::of(Value::Kind::NonNull).because(value.test);
  if (value.parameters() != 0) value.extent = 0;
  if (!value.flagsNull()) value.flag = false;
  return value;
}

}  // namespace

const Fields::History* Fields::find(const Member& field) const {
  History* const* own = field.owner->id < histories_.size() ? histories_[field.owner->id] : nullptr;
  return own != nullptr ? own[field.index] : nullptr;
}

Fields::History& Fields::historyOf(const Member& field) {
  if (field.owner->id >= histories_.size()) histories_.resize(field.owner->id + 1);
  History**& own = histories_[field.owner->id];
  if (own == nullptr) own = arena_.array<History*>(field.owner->fields().size()).data();
  if (own[field.index] == nullptr) own[field.index] = &arena_.make<History>();
  return *own[field.index];
}

void Fields::assign(const Assignment& assignment) {
  const Member& field = assignment.field;
  const bool isStatic = field.access.isStatic();
  const bool takesRegion = assignment.inInitializer ? isStatic || assignment.isFlag : isStatic && assignment.isFlag;
  Value value = stored(takesRegion && assignment.value.isKnown() ? assignment.value.chosenBy(assignment.region)
                                                                 : assignment.value);
  if (field.access.has(kAccEnum) && value.is(Value::Kind::Object)) value.extent = field.index + 1;
  const bool namesSystem = isStatic && value.is(Value::Kind::Text) && value.test.isLasting();
  const bool isTested = value.test && (assignment.inInitializer || assignment.isFlag || namesSystem);
  if (!isStatic && !isTested && !assignment.isFlag && find(field) == nullptr) return;
  History& history = historyOf(field);
  include(isTested ? history.tested : assignment.inInitializer ? history.initial : history.later, value);
  history.mayStayDefault |= assignment.isOptional;
  history.testedLater |= isTested && !assignment.inInitializer;
}

void Fields::skip(const Member& field, TestId test) { historyOf(field).skippedBy = test; }

bool Fields::isSwitchedOff(const Member& field) const {
  const History* history = find(field);
  // Without an assignment in its initializer, a flag is more often a state that reflection or native code sets.
  return history != nullptr && history->initial && history->initial->isDefault() && !history->tested &&
         !history->skippedBy && !history->isExposed && (!history->later || history->later->isDefault());
}

Value Fields::read(const Member& field, const Symbol& symbol) const {
  const History* found = find(field);
  if (found == nullptr) return {};
  const History& history = *found;
  std::optional<Value> value = history.tested;
  if (field.access.isStatic() && field.access.isFinal()) {
    if (history.initial) include(value, *history.initial);
    if (history.later) include(value, *history.later);
    return value.value_or(Value());
  }
  if (!value && !history.skippedBy) return {};
  if (history.initial && !history.initial->isKnown()) return value ? derivedFrom(*value) : Value();
  if (!value) {
    const Value zero = symbol.holdsReference != 0 ? Value::of(Value::Kind::Null)
                       : symbol.holdsFlag != 0    ? Value::ofInt(0)
                                                  : Value();
    value = history.initial.value_or(zero).because(history.skippedBy);
  }
  if (history.later) value->join(*history.later);
  // Such as the object of a class that configuration names, if it names one.
  if (history.mayStayDefault && value->test.isUndecided()) return {.test = value->test, .flag = true};
  // Assigned on first use, so it is also seen before that.
  if (history.testedLater && value->is(Value::Kind::Boxed)) {
    value->flag = true;
  } else if (history.testedLater && !value->isDefault()) {
    return derivedFrom(*value);
  }
  return *value;
}

SmallVector<bool, 32> findLazyFields(const ClassBody& body, const MemberTable& fields) {
  SmallVector<bool, 32> lazy(fields.size(), false);
  SmallVector<bool, 32> eager(fields.size(), false);
  for (const MemberInfo& method : body.file.methods) {
    const bool mayCompute = startsWith(body.descriptorOf(method), "()") && !startsWith(body.nameOf(method), "<");
    SmallVector<unsigned, 8> tested;  // By pool index.
    Instruction previous;
    forEachInstruction(body.file.code(method).bytes, [&](Instruction instruction) {
      const Instruction before = std::exchange(previous, instruction);
      if (!instruction.in(kGetstatic, kPutfield)) return;
      const unsigned index = instruction.poolIndex();
      if (instruction.opcode() == kGetstatic || instruction.opcode() == kGetfield) {
        if (mayCompute && !llvm::is_contained(tested, index)) tested.push_back(index);
        return;
      }
      if (before && (before.opcode() == kAconstNull || before.opcode() == kIconst0)) return;
      const std::optional<unsigned> field = fields.find(body.symbols[index].key());
      // A counter is read and then assigned too.
      const bool counts = before && (before.opcode() == kIadd || before.opcode() == kIsub);
      if (field) (llvm::is_contained(tested, index) && !counts ? lazy : eager)[*field] = true;
    });
  }
  for (size_t field = 0; field < lazy.size(); ++field) lazy[field] &= !eager[field];
  return lazy;
}

}  // namespace classlint::flow
