#pragma once

#include "analyzer/linking/resolver.h"

namespace classlint {

/// The instructions of one method, and where each gets its operands from. One pass in the order of the code finds
/// them, so where paths meet, one path speaks for all.
class MethodCode {
 public:
  /// The pc of the instruction that made a value; or kParameter plus a slot. Copies and casts keep it.
  using Origin = uint32_t;
  static constexpr Origin kParameter = 0x10000;
  static constexpr Origin kUnknown = 0x20000;

  MethodCode(const Member& method, const Loaders& loaders);

  [[nodiscard]] const Member& method() const { return method_; }
  [[nodiscard]] const ClassFile& file() const { return body_.file; }
  [[nodiscard]] Place placeOf(uint32_t pc) const { return {method_.owner, method_.index, pc}; }

  /// Without those that only copy, cast or drop a value.
  [[nodiscard]] ArrayRef<Instruction> instructions() const { return instructions_; }
  /// Invalid if no instruction made the value.
  [[nodiscard]] Instruction at(Origin origin) const { return Instruction::decode(code_.bytes, origin); }
  /// By slot, a receiver first.
  [[nodiscard]] ArrayRef<Origin> operandsOf(uint32_t pc) const;
  [[nodiscard]] SmallVector<Instruction, 4> usersOf(Origin origin) const;
  /// Whether every run of the method that returns executes this instruction.
  [[nodiscard]] bool isInevitable(uint32_t pc) const;
  /// Whether only an exception leads to this instruction.
  [[nodiscard]] bool isInHandler(uint32_t pc) const;

  // Of an instruction that names a field or method.
  [[nodiscard]] StringRef nameIn(Instruction use) const { return file().pool.memberName(use.poolIndex()); }
  [[nodiscard]] StringRef descriptorIn(Instruction use) const { return file().pool.memberDescriptor(use.poolIndex()); }
  /// None if it does not resolve.
  [[nodiscard]] Member memberIn(Instruction use, Resolver& resolver) const;

 private:
  void record(Instruction instruction, SmallVector<Origin, 16>& stack);

  Member method_;
  const ClassBody& body_;
  Code code_;
  std::vector<Instruction> instructions_;
  std::vector<uint32_t> firstOperands_ = {0};
  std::vector<Origin> operands_;
  /// Each operand with the position of its instruction, sorted when first needed.
  mutable std::vector<std::pair<Origin, uint32_t>> uses_;
  /// Ranges of pcs, found when first needed.
  mutable std::optional<SmallVector<std::pair<uint32_t, uint32_t>, 4>> inevitable_;
};

}  // namespace classlint
