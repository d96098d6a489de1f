#include "analyzer/linking/verifier/type_machine.h"

#include <llvm/ADT/SmallString.h>

namespace classlint::verifier {

ArrayRef<Type> TypeMachine::enter(const MemberInfo& method, const Code& code) {
  frame.stack.clear();
  if (!Access{method.flags}.isStatic()) {
    frame.stack.push_back(body_.nameOf(method) == "<init>" ? Type::uninitialized(Type::kThis)
                                                           : Type::named(body_.file.name()));
  }
  returned_ = Type::described(forEachParameter(body_.descriptorOf(method), [&](StringRef type) { push(type); }));
  frame.locals = frame.stack;
  const size_t parameters = frame.locals.size();
  frame.locals.resize(std::max<size_t>(parameters, code.maxLocals));
  frame.stack.clear();
  return ArrayRef<Type>(frame.locals).take_front(parameters);
}

bool TypeMachine::step(Instruction instruction) {
  const uint8_t opcode = instruction.opcode();
  switch (instruction.family()) {
    case Family::Local: return accessLocal(instruction.localAccess().value());
    case Family::Call: return invoke(instruction);
    case Family::Field: accessField(instruction); break;
    case Family::Shuffle: shuffleStack(opcode, frame.stack); break;
    case Family::Constant: pushConstant(instruction.poolIndex()); break;
    case Family::Type: useType(instruction); break;
    default: compute(instruction);
  }
  return false;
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

bool TypeMachine::accessLocal(Instruction::LocalAccess access) {
  if (access.slot + access.width > frame.locals.size()) return false;
  if (!access.isStore) pushSlots(frame.locals[access.slot], access.width);
  for (unsigned n = 0; access.isStore && n < access.width; ++n) frame.locals[access.slot + n] = pop();
  return access.isStore;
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
  const StringRef descriptor = pool_.memberDescriptor(index);
  const bool isRead = opcode == kGetstatic || opcode == kGetfield;
  for (unsigned slots = isRead ? 0 : slotsOf(descriptor); slots > 0; --slots) {
    checks_.requireAssignable(pop(), Type::described(descriptor));
  }
  if (opcode >= kGetfield) {
    const Type receiver = pop();
    checks_.requireAssignable(receiver, Type::named(pool_.text(pool_.first(index))));
    checks_.checkProtected(pool_, index, receiver);
  }
  if (isRead) push(descriptor);
}

bool TypeMachine::invoke(Instruction instruction) {
  const unsigned index = instruction.poolIndex();
  const uint8_t opcode = instruction.opcode();
  SmallVector<StringRef, 8> parameters;
  const StringRef result =
      forEachParameter(pool_.memberDescriptor(index), [&](StringRef type) { parameters.push_back(type); });
  for (const StringRef type : llvm::reverse(parameters)) {
    drop(slotsOf(type) == 2 ? 1 : 0);
    checks_.requireAssignable(pop(), Type::described(type));
  }

  bool changedLocals = false;
  if (opcode != kInvokestatic && opcode != kInvokedynamic) {
    const Type receiver = pop();
    const Type owner = Type::named(pool_.text(pool_.first(index)));
    if (opcode != kInvokespecial) {
      checks_.requireAssignable(receiver, owner);
      if (opcode == kInvokevirtual) checks_.checkProtected(pool_, index, receiver);
    } else if (receiver.kind == Type::Kind::Uninitialized) {
      changedLocals = construct(index, receiver);
    } else {
      const Type self = Type::named(body_.file.name());
      if (pool_.tag(index) == Tag::Method) checks_.requireAssignable(self, owner);
      checks_.requireAssignable(receiver, self);
    }
  }
  push(result);
  return changedLocals;
}

bool TypeMachine::construct(unsigned index, Type receiver) {
  const bool isThis = receiver.madeAt == Type::kThis;
  const Type made = Type::named(isThis ? body_.file.name() : pool_.text(pool_.first(index)));
  if (!isThis) checks_.checkProtected(pool_, index, made);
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
