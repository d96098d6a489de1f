#include "analyzer/flow/evaluation/endings.h"

#include <llvm/ADT/BitVector.h>

#include "analyzer/flow/evaluation/jdk_methods.h"

namespace classlint::flow {
namespace {

constexpr unsigned kDeepestHelper = 3;

}  // namespace

Member Endings::boundTargetOf(Instruction call, const Member& caller) {
  if (call.opcode() == kInvokeinterface || call.opcode() == kInvokedynamic) return {};
  const ClassBody& body = resolver_.loaders().body(*caller.owner);
  const Resolution resolved = resolver_.resolve(*caller.owner, body, operandOf(call, body), caller.access);
  if (!resolved.member || resolved.failed()) return {};
  const bool isSelected = call.opcode() == kInvokevirtual && !isBound(*resolved.type, resolved.member);
  return isSelected && !resolved.member.owner->jdk ? Member() : resolved.member;
}

bool Endings::mayReturn(Instruction call, const Member& caller, unsigned depth) {
  const Member method = boundTargetOf(call, caller);
  if (!method) return true;
  if (method.owner->jdk)
    return !endsProcess(*method.owner, resolver_.loaders().body(*caller.owner).file.pool.memberName(call.poolIndex()));
  if (depth == kDeepestHelper) return true;
  const Answers::key_type key(method.owner, method.index, depth);
  if (const auto known = returns_.find(key); known != returns_.end()) return known->second;
  const bool answer = hasUsefulReturn(method, depth);
  return returns_[key] = answer;
}

/// A return is of no use where it can only be got to from a call that does not return.
bool Endings::hasUsefulReturn(const Member& method, unsigned depth) {
  const ClassFile& file = resolver_.loaders().body(*method.owner).file;
  const Code code = file.code(file.methods[method.index]);
  llvm::BitVector targets(code.bytes.size());
  const auto mark = [&](uint32_t target) {
    if (target < targets.size()) targets.set(target);
  };
  for (size_t n = 0; n < code.handlerCount(); ++n) mark(code.handler(n).target);
  Instruction lastCall;
  for (auto at = Instruction::decode(code.bytes, 0); at; at = Instruction::decode(code.bytes, at.next())) {
    if (targets[at.pc]) lastCall = {};
    if (at.isInvoke()) lastCall = at;
    if (at.isJump() || at.isSwitch()) at.forEachTarget(mark);
    if (at.isReturn() && (!lastCall || mayReturn(lastCall, method, depth + 1))) return true;
  }
  return code.bytes.empty();
}

bool Endings::mayGiveUp(const Member& method, unsigned depth) {
  if (!method || method.owner->jdk || depth == kDeepestHelper) return false;
  const Answers::key_type key(method.owner, method.index, depth);
  if (const auto known = givesUp_.find(key); known != givesUp_.end()) return known->second;
  const ClassFile& file = resolver_.loaders().body(*method.owner).file;
  const Code code = file.code(file.methods[method.index]);
  bool hasFinally = false;
  for (size_t n = 0; n < code.handlerCount(); ++n) hasFinally |= code.handler(n).catchType == 0;
  bool answer = false;
  Instruction last;
  forEachInstruction(code.bytes, [&](Instruction at) {
    // What a `finally` or a `synchronized` throws on comes straight from a variable other than a parameter.
    const std::optional<Instruction::LocalAccess> loaded = last && hasFinally ? last.localAccess() : std::nullopt;
    answer |= at.opcode() == kAthrow && (!loaded || loaded->slot <= (method.access.isStatic() ? 0U : 1U));
    last = at;
    if (answer || !at.isInvoke()) return;
    answer = !mayReturn(at, method, depth) ||
             (startsWith(file.pool.memberDescriptor(at.poolIndex()), "(Ljava/lang/Throwable;") &&
              mayGiveUp(boundTargetOf(at, method), depth + 1));
  });
  return givesUp_[key] = answer;
}

}  // namespace classlint::flow
