#include "analyzer/flow/evaluation/arithmetic.h"

#include <cmath>

#include <llvm/ADT/StringExtras.h>

namespace classlint::flow {
namespace {

using Kind = Value::Kind;

/// `condition` counts from ifeq: equal, not equal, less, not less, greater, not greater.
bool holds(unsigned condition, int32_t a, int32_t b) {
  const bool plain = condition < 2 ? a == b : condition < 4 ? a < b : a > b;
  return plain != (condition % 2 == 1);
}

std::optional<bool> areSame(const Value& a, const Value& b) {
  if (a.is(Kind::Null) && b.is(Kind::Null)) return true;
  if ((a.is(Kind::Null) && b.isNonNull()) || (b.is(Kind::Null) && a.isNonNull())) return false;
  if ((a.is(Kind::Class) && b.is(Kind::Class)) || (a.isEnumConstant() && b.isEnumConstant())) return a.equals(b);
  return std::nullopt;
}

std::optional<bool> jumps(Instruction instruction, ArrayRef<Value> operands) {
  const uint8_t opcode = instruction.opcode();
  if (instruction.in(kIfeq, kIfIcmple)) {
    if (!llvm::all_of(operands, [](const Value& value) { return value.is(Kind::Int); })) return std::nullopt;
    return holds((opcode - kIfeq) % 6, operands[0].number(), operands.size() == 2 ? operands[1].number() : 0);
  }
  const std::optional<bool> same = areSame(operands[0], operands.size() == 2 ? operands[1] : Value::of(Kind::Null));
  if (!same) return std::nullopt;
  return *same == (opcode == kIfnull || opcode == kIfAcmpeq);
}

std::optional<int32_t> calculateInt(uint8_t opcode, uint32_t a, uint32_t b) {
  constexpr uint8_t kImul = 104;
  switch (opcode) {
    case kIadd: return a + b;
    case kIsub: return a - b;
    case kImul: return a * b;
    case kIand: return a & b;
    case kIor: return a | b;
    case kIxor: return a ^ b;
    default: return std::nullopt;
  }
}

Value calculateKnown(Instruction instruction, ArrayRef<Value> operands) {
  enum : uint8_t { kI2f = 134, kI2d, kF2i = 139, kF2d = 141, kD2i, kI2b = 145, kFcmpl = 149, kDcmpg = 152 };
  const uint8_t opcode = instruction.opcode();
  if (opcode == kAconstNull) return Value::of(Kind::Null);
  if (instruction.in(kIconstM1, kIconst5)) return Value::ofInt(opcode - kIconst0);
  if (instruction.in(kFconst0, kDconst1)) return Value::ofReal(opcode - (opcode < kDconst0 ? kFconst0 : kDconst0));
  if (opcode == kBipush) return Value::ofInt(static_cast<int8_t>(instruction.at[1]));
  if (opcode == kSipush) return Value::ofInt(static_cast<int16_t>(readU2(instruction.at + 1)));
  if (opcode == kNewarray) return Value::of(Kind::NonNull);
  if (operands.empty()) return {};
  // A bit of zero is zero, which is how Scala tests a lazy value.
  if (!operands[0].isKnown()) return {.flag = operands[0].flag && (opcode == kIand || opcode == kI2b)};

  const Value& a = operands[0];
  const Value& b = operands[operands.size() / 2];
  if (opcode == kArraylength && a.is(Kind::Array)) return Value::ofInt(a.extent);
  if (a.is(Kind::Int) && b.is(Kind::Int)) {
    if (opcode == kI2f || opcode == kI2d) return Value::ofReal(a.number());
    if (const std::optional<int32_t> result = calculateInt(opcode, a.number(), b.number()))
      return Value::ofInt(*result);
  }
  if (a.is(Kind::Real)) {
    if (opcode == kF2d) return a;
    if ((opcode == kF2i || opcode == kD2i) && std::abs(a.real()) < INT32_MAX)
      return Value::ofInt(static_cast<int32_t>(a.real()));
    if (instruction.in(kFcmpl, kDcmpg) && b.is(Kind::Real) && !std::isunordered(a.real(), b.real())) {
      return Value::ofInt(a.real() < b.real() ? -1 : a.real() > b.real() ? 1 : 0);
    }
  }
  return {};
}

TestId testOf(ArrayRef<Value> operands) {
  Value known = Value::ofInt(0);
  for (const Value& operand : operands) known = known.because(operand.test);
  return known.test;
}

}  // namespace

bool isVersion(const Value& value, const CallGraph& graph) {
  if (value.test.isLasting()) return true;
  if (!value.test || graph.tests[value.test.index()].kind != Test::Kind::Version) return false;
  constexpr int32_t kLowestRelease = 5;
  constexpr int32_t kHighestMajor = 199;
  if (value.is(Kind::Int) || value.is(Kind::Boxed))
    return value.number() >= kLowestRelease && value.number() <= kHighestMajor;
  if (value.is(Kind::Text)) return !value.text().empty() && llvm::isDigit(value.text().front());
  if (value.is(Kind::Object)) return value.type().access().has(kAccEnum);
  return value.is(Kind::Real) || value.is(Kind::Version) || value.is(Kind::Array) || value.is(Kind::Builder);
}

Decision decide(Instruction instruction, ArrayRef<Value> operands, const CallGraph& graph) {
  if (operands.empty()) return {instruction.target(), {}};
  const TestId test = testOf(operands);
  // Of a choice between objects, only which one it is stays in doubt.
  const TestId decided = test.isUndecided() ? TestId() : test;
  if (instruction.isSwitch()) {
    if (operands[0].is(Kind::Int)) return {instruction.switchTarget(operands[0].number()), decided};
  } else if (const std::optional<bool> taken = jumps(instruction, operands)) {
    return {*taken ? instruction.target() : instruction.next(), decided};
  }
  const bool isOpen =
      test.isUndecided() || llvm::any_of(operands, [&](const Value& value) { return isVersion(value, graph); });
  Decision decision{.test = isOpen ? test.undecided() : TestId()};
  if (operands[0].is(Kind::Unknown) && operands[0].flag && !instruction.isSwitch()) {
    SmallVector<Value, 2> first(operands.begin(), operands.end());
    first[0] = instruction.in(kIfeq, kIfIcmple) ? Value::ofInt(0) : Value::of(Kind::Null);
    if (const std::optional<bool> taken = jumps(instruction, first))
      decision.byDefault = *taken ? instruction.target() : instruction.next();
  }
  return decision;
}

Value calculate(Instruction instruction, ArrayRef<Value> operands) {
  return calculateKnown(instruction, operands).because(testOf(operands));
}

}  // namespace classlint::flow
