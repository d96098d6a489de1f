#pragma once

#include "analyzer/classfile/bytecode.h"
#include "analyzer/linking/verifier/hierarchy_checks.h"

namespace classlint::verifier {

/// Applies instructions to a frame of types (JVMS 4.10.1.9). Both verifiers drive it.
class TypeMachine {
 public:
  TypeMachine(const ClassBody& body, HierarchyChecks& checks, const Loaders& loaders)
      : body_(body), pool_(body.file.pool), checks_(checks), loaders_(loaders), self_(Type::named(body.file.name())) {}

  /// Sets the frame to what it is on entry, and returns the parameters' slots.
  ArrayRef<Type> enter(const MemberInfo& method, const Code& code);

  /// Says whether the instruction changed a local variable.
  bool step(Instruction instruction) {
    switch (instruction.family()) {
      case Family::Local: return accessLocal(instruction.localAccess().value());
      case Family::Call: return invoke(instruction);
      case Family::Field: accessField(instruction); break;
      case Family::Shuffle: shuffleStack(instruction.opcode(), frame.stack); break;
      case Family::Constant: pushConstant(instruction.poolIndex()); break;
      case Family::Type: useType(instruction); break;
      default: compute(instruction);
    }
    return false;
  }

  [[nodiscard]] Type caughtBy(Code::Handler handler) const {
    return Type::named(handler.catchType != 0 ? pool_.text(handler.catchType) : "java/lang/Throwable");
  }

  Frame frame;

 private:
  /// The types in a member or call site of the pool.
  struct Operand {
    Type owner;
    Type value;                   ///< Of a field, or of a method's result.
    uint32_t firstParameter = 0;  ///< In parameters_, by slot.
    uint32_t parameterSlots = 0;
    uint8_t valueSlots = 0;
    bool mayBeProtected = false;
  };
  /// It lasts until the next is asked for.
  const Operand& operandAt(unsigned index) {
    return index < positions_.size() && positions_[index] != 0 ? operands_[positions_[index] - 1] : readOperand(index);
  }
  const Operand& readOperand(unsigned index);

  Type pop() { return frame.stack.empty() ? Type() : frame.stack.pop_back_val(); }
  void drop(size_t slots) { frame.stack.pop_back_n(std::min(slots, frame.stack.size())); }
  void pushSlots(Type type, unsigned slots) {
    if (slots > 0) frame.stack.push_back(type);
    if (slots > 1) frame.stack.emplace_back();
  }
  void push(StringRef descriptor) { pushSlots(Type::described(descriptor), slotsOf(descriptor)); }
  void compute(Instruction instruction);
  void useType(Instruction instruction);
  void pushConstant(unsigned index);
  bool accessLocal(Instruction::LocalAccess access) {
    if (access.slot + access.width > frame.locals.size()) return false;
    if (!access.isStore) pushSlots(frame.locals[access.slot], access.width);
    for (unsigned n = 0; access.isStore && n < access.width; ++n) frame.locals[access.slot + n] = pop();
    return access.isStore;
  }
  void accessField(Instruction instruction);
  bool invoke(Instruction instruction);
  bool construct(unsigned index, const Operand& constructor, Type receiver);

  const ClassBody& body_;
  const ConstantPool& pool_;
  HierarchyChecks& checks_;
  const Loaders& loaders_;
  const Type self_;
  Type returned_;
  SmallVector<uint16_t, 512> positions_ = SmallVector<uint16_t, 512>(pool_.size());  ///< In operands_, plus one.
  SmallVector<Operand, 64> operands_;
  SmallVector<Type, 128> parameters_;
};

}  // namespace classlint::verifier
