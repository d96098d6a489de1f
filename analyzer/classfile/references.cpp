#include "analyzer/classfile/references.h"

#include <llvm/ADT/DenseSet.h>

#include "model/descriptor.h"

namespace classlint {
namespace {

std::optional<Reference> handleTarget(const ConstantPool& pool, unsigned index) {
  const auto [kind, member] = pool.handle(index);
  const Tag tag = pool.tag(member);
  if (kind < 1 || kind > 9 || tag < Tag::Field || tag > Tag::InterfaceMethod) return std::nullopt;
  return Reference{.use = static_cast<Use>(kind - 1), .index = member, .asHandle = true};
}

const BootstrapMethod* bootstrapOf(const ClassFile& file, unsigned index) {
  const unsigned position = file.pool.first(index);
  return position < file.bootstrapMethods.size() ? &file.bootstrapMethods[position] : nullptr;
}

void visitSignature(StringRef descriptor, ReferenceVisitor visit) {
  forEachClassIn(descriptor, [&](StringRef name) {
    visit({.use = Use::Signature, .className = name, .isTypeOfField = !startsWith(descriptor, "(")});
  });
}

void visitPlainConstant(const ConstantPool& pool, unsigned index, ReferenceVisitor visit) {
  if (pool.tag(index) == Tag::Class) {
    visit({.use = Use::Literal, .index = index});
  } else if (pool.tag(index) == Tag::MethodType) {
    visitSignature(pool.text(index), visit);
  } else if (const std::optional<Reference> target = handleTarget(pool, index)) {
    visit(*target);
    visitSignature(pool.memberDescriptor(target->index), visit);
  }
}

bool isDynamic(Tag tag) { return tag == Tag::Dynamic || tag == Tag::InvokeDynamic; }

}  // namespace

void forEachReferenceInConstant(const ClassFile& file, unsigned index, ReferenceVisitor visit) {
  const ConstantPool& pool = file.pool;
  if (!isDynamic(pool.tag(index))) {
    visitPlainConstant(pool, index, visit);
    return;
  }
  // Dynamic constants can nest, and can name each other in a circle.
  SmallVector<unsigned, 4> pending = {index};
  llvm::SmallDenseSet<unsigned, 4> seen;
  while (!pending.empty()) {
    const unsigned dynamic = pending.pop_back_val();
    const BootstrapMethod* bootstrap = bootstrapOf(file, dynamic);
    if (bootstrap == nullptr) continue;
    if (const std::optional<Reference> method = handleTarget(pool, bootstrap->handle)) visit(*method);
    visitSignature(pool.memberDescriptor(dynamic), visit);
    for (size_t n = 0; n < bootstrap->argumentCount(); ++n) {
      const unsigned argument = bootstrap->argument(n);
      if (!isDynamic(pool.tag(argument))) {
        visitPlainConstant(pool, argument, visit);
      } else if (seen.insert(argument).second) {
        pending.push_back(argument);
      }
    }
  }
}

void forEachReference(const ClassFile& file, Instruction instruction, ReferenceVisitor visit) {
  const UseSet uses = kUseOfOpcode[instruction.opcode()];
  if (uses == only(Use::Literal)) {
    forEachReferenceInConstant(file, instruction.poolIndex(), visit);
  } else if (uses != 0) {
    const unsigned index = instruction.poolIndex();
    visit(
        {useOf(instruction, instruction.opcode() == kInvokespecial && file.pool.memberName(index) == "<init>"), index});
    // A signature-polymorphic call makes a method type of its descriptor (JVMS 5.4.3.3).
    const StringRef owner =
        instruction.opcode() == kInvokevirtual ? file.pool.text(file.pool.first(index)) : StringRef();
    if (owner == "java/lang/invoke/MethodHandle" || owner == "java/lang/invoke/VarHandle")
      visitSignature(file.pool.memberDescriptor(index), visit);
  }
}

StringRef classNamedBy(const ClassFile& file, const Reference& reference) {
  if (reference.use == Use::Signature) return reference.className;
  return classOfConstant(
      file.pool.text(isMemberUse(reference.use) ? file.pool.first(reference.index) : reference.index));
}

std::optional<LambdaSite> lambdaSite(const ClassFile& file, unsigned index) {
  const ConstantPool& pool = file.pool;
  const BootstrapMethod* bootstrap = pool.tag(index) == Tag::InvokeDynamic ? bootstrapOf(file, index) : nullptr;
  if (bootstrap == nullptr) return std::nullopt;
  if (pool.text(pool.first(pool.handle(bootstrap->handle).member)) != "java/lang/invoke/LambdaMetafactory") {
    return std::nullopt;
  }
  const std::optional<Reference> implementation = handleTarget(pool, bootstrap->argument(1));
  if (!implementation) return std::nullopt;
  LambdaSite site{.interfaceName = classOfType(returnType(pool.memberDescriptor(index))),
                  .methodName = pool.memberName(index),
                  .descriptors = {pool.text(bootstrap->argument(0))},
                  .instantiatedDescriptor = pool.text(bootstrap->argument(2)),
                  .implementation = *implementation};

  // altMetafactory goes on with flags, and a counted list for each of two flags that is set.
  constexpr uint64_t kHasMarkers = 2;
  constexpr uint64_t kHasBridges = 4;
  const uint64_t flags = pool.bits(bootstrap->argument(3));
  size_t next = 4;
  const auto readList = [&](SmallVector<StringRef, 1>& list) {
    for (uint64_t count = pool.bits(bootstrap->argument(next++)); count > 0 && next < bootstrap->argumentCount();
         --count) {
      list.push_back(pool.text(bootstrap->argument(next++)));
    }
  };
  if ((flags & kHasMarkers) != 0) readList(site.markers);
  if ((flags & kHasBridges) != 0) readList(site.descriptors);
  return site;
}

}  // namespace classlint
