// The symbolic references that executing an instruction resolves (JVMS 5.4.3).
#pragma once

#include "analyzer/classfile/bytecode.h"
#include "model/class_model.h"

namespace classlint {

struct Reference {
  Use use = Use::Literal;
  unsigned index = 0;  ///< The Class or member entry. 0 for Use::Signature, which has `className` instead.
  StringRef className;
  bool asHandle = false;
  bool isTypeOfField = false;  ///< A Use::Signature that is the type of a field that a handle names.
};

/// What each opcode does with its constant-pool operand, if it has one. An ldc or invokedynamic counts as Literal.
inline constexpr std::array<UseSet, 256> kUseOfOpcode = [] {
  std::array<UseSet, 256> uses{};
  uses[kLdc] = uses[kLdcW] = uses[kLdc2W] = uses[kInvokedynamic] = only(Use::Literal);
  uses[kGetstatic] = only(Use::GetStatic);
  uses[kPutstatic] = only(Use::PutStatic);
  uses[kGetfield] = only(Use::GetField);
  uses[kPutfield] = only(Use::PutField);
  uses[kInvokevirtual] = only(Use::InvokeVirtual);
  uses[kInvokespecial] = only(Use::InvokeSpecial);
  uses[kInvokestatic] = only(Use::InvokeStatic);
  uses[kInvokeinterface] = only(Use::InvokeInterface);
  uses[kNew] = only(Use::New);
  uses[kAnewarray] = uses[kMultianewarray] = only(Use::Array);
  uses[kCheckcast] = only(Use::Cast);
  uses[kInstanceof] = only(Use::InstanceOf);
  return uses;
}();

using ReferenceVisitor = llvm::function_ref<void(const Reference&)>;

/// The references behind a loadable constant or a call site: its handles, its types, and its bootstrap's in turn.
void forEachReferenceInConstant(const ClassFile& file, unsigned index, ReferenceVisitor visit);

void forEachReference(const ClassFile& file, Instruction instruction, ReferenceVisitor visit);

/// The use that an instruction makes of a Class or member entry.
inline Use useOf(Instruction instruction, bool namesConstructor) {
  const auto use = static_cast<Use>(std::countr_zero(kUseOfOpcode[instruction.opcode()]));
  return namesConstructor && use == Use::InvokeSpecial ? Use::Construct : use;
}

/// The class that a reference names, or whose array or member it names. Empty for an array of primitives.
StringRef classNamedBy(const ClassFile& file, const Reference& reference);

/// A call site that LambdaMetafactory links.
struct LambdaSite {
  StringRef interfaceName;
  StringRef methodName;
  SmallVector<StringRef, 1> descriptors;  ///< The interface method's, then its bridges'.
  StringRef instantiatedDescriptor;       ///< The interface method's, with the type arguments filled in.
  SmallVector<StringRef, 1> markers;      ///< More interfaces.
  Reference implementation;
};
std::optional<LambdaSite> lambdaSite(const ClassFile& file, unsigned index);

}  // namespace classlint
