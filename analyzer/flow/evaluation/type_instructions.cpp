// The instructions that make, cast and test objects.
#include "analyzer/flow/evaluation/interpreter.h"
#include "model/descriptor.h"

namespace classlint::flow {
namespace {

using Kind = Value::Kind;

constexpr int32_t kLongestArray = 16;

}  // namespace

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
      outcome.after(checkCast(stack_.back(), *type));
      noteCreation(stack_.back(), *type);
    }
    // Only an object of another class gets past a cast that this one fails.
    if (type != nullptr && !stack_.empty() && stack_.back().is(Kind::Object) &&
        !stack_.back().type().isSubtypeOf(*type))
      stack_.back() = {};
  } else if (opcode == kInstanceof) {
    const Value value = pop();
    const Outcome tested = type != nullptr ? testType(value, Kind::Object, *type) : Outcome{derivedFrom(value)};
    outcome.after(tested);
    push(tested.result);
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
