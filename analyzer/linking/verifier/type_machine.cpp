#include "analyzer/linking/verifier/type_machine.h"

#include <llvm/ADT/SmallString.h>

namespace classlint::verifier {

ArrayRef<Type> TypeMachine::enter(const MemberInfo& method, const Code& code) {
  frame.stack.clear();
  if (!Access{method.flags}.isStatic()) {
    frame.stack.push_back(body_.nameOf(method) == "<init>" ? Type::uninitialized(Type::kThis) : self_);
  }
  returned_ = Type::described(forEachParameter(body_.descriptorOf(method), [&](StringRef type) { push(type); }));
  frame.locals = frame.stack;
  const size_t parameters = frame.locals.size();
  frame.locals.resize(std::max<size_t>(parameters, code.maxLocals));
  frame.stack.clear();
  return ArrayRef<Type>(frame.locals).take_front(parameters);
}

const TypeMachine::Operand& TypeMachine::readOperand(unsigned index) {
  Operand& operand = operands_.emplace_back();
  if (index < positions_.size()) positions_[index] = operands_.size();
  StringRef type = pool_.memberDescriptor(index);
  operand.firstParameter = parameters_.size();
  if (pool_.tag(index) != Tag::Field) {
    type = forEachParameter(type, [&](StringRef parameter) {
      parameters_.push_back(Type::described(parameter));
      if (slotsOf(parameter) == 2) parameters_.emplace_back();
    });
  }
  operand.parameterSlots = parameters_.size() - operand.firstParameter;
  operand.value = Type::described(type);
  operand.valueSlots = slotsOf(type);
  operand.owner = Type::named(pool_.text(pool_.first(index)));
  operand.mayBeProtected = checks_.superclassNamedBy(body_.symbols[index]) != nullptr;
  return operand;
}

void TypeMachine::compute(Instruction instruction) {
  const uint8_t opcode = instruction.opcode();
  if (opcode == kAaload) {
    pop();
    frame.stack.push_back(pop().component());
  } else if (opcode == kAreturn || opcode == kAthrow) {
    checks_.requireAssignable(pop(), opcode == kAreturn ? returned_ : Type::named("java/lang/Throwable"));
  } else {
    drop(instruction.pops());
    pushSlots(opcode == kAconstNull ? Type::null() : Type(), instruction.pushes());
  }
}

void TypeMachine::useType(Instruction instruction) {
  const uint8_t opcode = instruction.opcode();
  drop(opcode == kMultianewarray ? instruction.at[3] : instruction.pops());
  if (opcode == kNew || opcode == kInstanceof) {
    frame.stack.push_back(opcode == kNew ? Type::uninitialized(instruction.pc) : Type());
    return;
  }
  StringRef name = pool_.text(instruction.poolIndex());
  if (opcode == kAnewarray) {
    const bool isNested = startsWith(name, "[");
    name = loaders_.intern(llvm::SmallString<128>({isNested ? "[" : "[L", name, isNested ? "" : ";"})).text();
  }
  frame.stack.push_back(Type::named(name));
}

void TypeMachine::pushConstant(unsigned index) {
  switch (pool_.tag(index)) {
    case Tag::String: return push("Ljava/lang/String;");
    case Tag::Class: return push("Ljava/lang/Class;");
    case Tag::MethodType: return push("Ljava/lang/invoke/MethodType;");
    case Tag::MethodHandle: return push("Ljava/lang/invoke/MethodHandle;");
    case Tag::Dynamic: return push(pool_.memberDescriptor(index));
    case Tag::Long:
    case Tag::Double: return push("J");
    default: return push("I");
  }
}

void TypeMachine::accessField(Instruction instruction) {
  const unsigned index = instruction.poolIndex();
  const uint8_t opcode = instruction.opcode();
  const Operand& field = operandAt(index);
  const bool isRead = opcode == kGetstatic || opcode == kGetfield;
  for (unsigned slots = isRead ? 0 : field.valueSlots; slots > 0; --slots)
    checks_.requireAssignable(pop(), field.value);
  if (opcode >= kGetfield) {
    const Type receiver = pop();
    checks_.requireAssignable(receiver, field.owner);
    if (field.mayBeProtected) checks_.checkProtected(body_, index, receiver);
  }
  if (isRead) pushSlots(field.value, field.valueSlots);
}

bool TypeMachine::invoke(Instruction instruction) {
  const unsigned index = instruction.poolIndex();
  const uint8_t opcode = instruction.opcode();
  const Operand& method = operandAt(index);
  for (size_t slot = method.parameterSlots; slot-- > 0;)
    checks_.requireAssignable(pop(), parameters_[method.firstParameter + slot]);

  bool changedLocals = false;
  if (opcode != kInvokestatic && opcode != kInvokedynamic) {
    const Type receiver = pop();
    if (opcode != kInvokespecial) {
      checks_.requireAssignable(receiver, method.owner);
      if (method.mayBeProtected && opcode == kInvokevirtual) checks_.checkProtected(body_, index, receiver);
    } else if (receiver.kind == Type::Kind::Uninitialized) {
      changedLocals = construct(index, method, receiver);
    } else {
      if (pool_.tag(index) == Tag::Method) checks_.requireAssignable(self_, method.owner);
      checks_.requireAssignable(receiver, self_);
    }
  }
  pushSlots(method.value, method.valueSlots);
  return changedLocals;
}

bool TypeMachine::construct(unsigned index, const Operand& constructor, Type receiver) {
  const bool isThis = receiver.madeAt == Type::kThis;
  const Type made = isThis ? self_ : constructor.owner;
  if (constructor.mayBeProtected && !isThis) checks_.checkProtected(body_, index, made);
  const auto initialize = [&](llvm::MutableArrayRef<Type> types) {
    bool any = false;
    for (Type& type : types) {
      if (type.kind != Type::Kind::Uninitialized || type.madeAt != receiver.madeAt) continue;
      type = made;
      any = true;
    }
    return any;
  };
  initialize(frame.stack);
  return initialize(frame.locals);
}

}  // namespace classlint::verifier
