#include "analyzer/flow/evaluation/endings.h"

#include "analyzer/flow/evaluation/jdk_methods.h"

namespace classlint::flow {
namespace {

constexpr unsigned kDeepestHelper = 3;

bool mayReturn(Instruction call, const Member& caller, Resolver& resolver, unsigned depth) {
  const Member method = boundTargetOf(call, caller, resolver);
  if (!method) return true;
  const Loaders& loaders = resolver.loaders();
  if (method.owner->jdk)
    return !endsProcess(*method.owner, loaders.body(*caller.owner).file.pool.memberName(call.poolIndex()));
  const ClassFile& file = loaders.body(*method.owner).file;
  const Code code = file.code(file.methods[method.index]);
  if (code.bytes.empty() || depth == kDeepestHelper) return true;

  // A return is of no use where it can only be got to from a call that does not return.
  SmallVector<uint32_t, 8> targets;
  for (size_t n = 0; n < code.handlerCount(); ++n) targets.push_back(code.handler(n).target);
  Instruction lastCall;
  for (auto at = Instruction::decode(code.bytes, 0); at; at = Instruction::decode(code.bytes, at.next())) {
    if (at.isInvoke()) lastCall = at;
    if (at.isJump() || at.isSwitch()) at.forEachTarget([&](uint32_t target) { targets.push_back(target); });
    if (!at.isReturn()) continue;
    const auto isBetween = [&](uint32_t target) { return target > lastCall.pc && target <= at.pc; };
    if (!lastCall || llvm::any_of(targets, isBetween) || mayReturn(lastCall, method, resolver, depth + 1)) return true;
  }
  return false;
}

}  // namespace

Member boundTargetOf(Instruction call, const Member& caller, Resolver& resolver) {
  if (call.opcode() == kInvokeinterface || call.opcode() == kInvokedynamic) return {};
  const ClassBody& body = resolver.loaders().body(*caller.owner);
  const Resolution resolved = resolver.resolve(*caller.owner, body, operandOf(call, body), caller.access);
  if (!resolved.member || resolved.failed()) return {};
  const bool isSelected = call.opcode() == kInvokevirtual && !isBound(*resolved.type, resolved.member);
  return isSelected && !resolved.member.owner->jdk ? Member() : resolved.member;
}

bool mayReturn(Instruction call, const Member& caller, Resolver& resolver) {
  return mayReturn(call, caller, resolver, 0);
}

}  // namespace classlint::flow
