#pragma once

#include "analyzer/classfile/bytecode.h"
#include "analyzer/linking/verifier/hierarchy_checks.h"

namespace classlint::verifier {

/// Applies instructions to a frame of types (JVMS 4.10.1.9). Both verifiers drive it.
class TypeMachine {
 public:
  TypeMachine(const ClassBody& body, HierarchyChecks& checks, const Loaders& loaders)
      : body_(body), pool_(body.file.pool), checks_(checks), loaders_(loaders) {}

  /// Sets the frame to what it is on entry, and returns the parameters' slots.
  ArrayRef<Type> enter(const MemberInfo& method, const Code& code);

  /// Says whether the instruction changed a local variable.
  bool step(Instruction instruction);

  [[nodiscard]] Type caughtBy(Code::Handler handler) const {
    return Type::named(handler.catchType != 0 ? pool_.text(handler.catchType) : "java/lang/Throwable");
  }

  Frame frame;

 private:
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
  bool accessLocal(Instruction::LocalAccess access);
  void accessField(Instruction instruction);
  bool invoke(Instruction instruction);
  bool construct(unsigned index, Type receiver);

  const ClassBody& body_;
  const ConstantPool& pool_;
  HierarchyChecks& checks_;
  const Loaders& loaders_;
  Type returned_;
};

}  // namespace classlint::verifier
