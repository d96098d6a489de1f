#include "analyzer/linking/verifier/type_machine.h"

namespace classlint::verifier {

ArrayRef<Type> TypeMachine::enter(const MemberInfo& method, const Code& code) {
  frame.stack.clear();
  if (!Access{method.flags}.isStatic()) {
    frame.stack.push_back(body_.nameOf(method) == "<init>" ? Type::uninitialized(Type::kThis)
                                                           : Type::named(body_.file.name()));
  }
  returned_ = Type::described(forEachParameter(body_.descriptorOf(method), [&](StringRef type) { push(type); }));
  frame.locals = frame.stack;
  const size_t parameters = frame.stack.size();
  frame.locals.resize(std::max<size_t>(parameters, code.maxLocals));
  frame.stack.clear();
  return ArrayRef<Type>(frame.locals).take_front(parameters);
}

void TypeMachine::push(StringRef descriptor) {
  for (unsigned slots = slotsOf(descriptor); slots > 0; --slots) frame.stack.push_back(Type::described(descriptor));
}

bool TypeMachine::step(Instruction instruction) {
  const uint8_t opcode = instruction.opcode();
  if (const std::optional<Instruction::LocalAccess> access = instruction.localAccess()) return accessLocal(*access);
  if (instruction.in(kInvokevirtual, kInvokedynamic)) return invoke(instruction);
  if (instruction.in(kGetstatic, kPutfield)) {
    accessField(instruction);
  } else if (instruction.in(kDup, kSwap)) {
    shuffleStack(opcode, frame.stack);
  } else if (instruction.in(kLdc, kLdc2W)) {
    pushConstant(instruction.poolIndex());
  } else if (opcode == kAconstNull) {
    frame.stack.push_back(Type::null());
  } else if (opcode == kAaload) {
    pop();
    frame.stack.push_back(pop().component());
  } else if (opcode == kAreturn || opcode == kAthrow) {
    checks_.requireAssignable(pop(), opcode == kAreturn ? returned_ : Type::named("java/lang/Throwable"));
  } else if (opcode == kNew) {
    frame.stack.push_back(Type::uninitialized(instruction.pc));
  } else if (opcode == kCheckcast || opcode == kMultianewarray) {
    drop(opcode == kCheckcast ? 1 : instruction.at[3]);
    frame.stack.push_back(Type::named(pool_.text(instruction.poolIndex())));
  } else if (opcode == kAnewarray) {
    pop();
    const StringRef element = pool_.text(instruction.poolIndex());
    const std::string array = startsWith(element, "[") ? "[" + element.str() : "[L" + element.str() + ";";
    frame.stack.push_back(Type::named(loaders_.intern(array).text()));
  } else {
    drop(instruction.pops());
    frame.stack.append(instruction.pushes(), Type());
  }
  return false;
}

bool TypeMachine::accessLocal(Instruction::LocalAccess access) {
  if (access.slot + access.width > frame.locals.size()) return false;
  for (unsigned n = 0; n < access.width; ++n) {
    if (access.isStore) {
      frame.locals[access.slot + n] = pop();
    } else {
      frame.stack.push_back(frame.locals[access.slot + n]);
    }
  }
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
