#include "analyzer/flow/method_code.h"

#include <numeric>

#include "analyzer/flow/control_flow.h"
#include "model/descriptor.h"

namespace classlint {
namespace {

using Slots = SmallVector<MethodCode::Origin, 16>;

/// How many slots an instruction takes and gives.
std::pair<unsigned, unsigned> stackEffect(Instruction instruction, const ClassBody& body) {
  const uint8_t opcode = instruction.opcode();
  if (opcode == kMultianewarray) return {instruction.at[3], 1};
  if (!instruction.in(kGetstatic, kInvokedynamic)) return {instruction.pops(), instruction.pushes()};
  if (opcode == kInvokedynamic) {
    const MethodSlots slots = slotsOfMethod(body.file.pool.memberDescriptor(instruction.poolIndex()));
    return {slots.parameters, slots.result};
  }
  const Symbol& member = body.symbols[instruction.poolIndex()];
  const unsigned receivers = opcode >= kGetfield && opcode != kInvokestatic ? 1 : 0;
  if (opcode == kPutstatic || opcode == kPutfield) return {receivers + member.valueSlots, 0};
  return {receivers + member.parameterSlots, member.valueSlots};
}

void moveLocal(Instruction::LocalAccess access, Slots& locals, Slots& stack) {
  if (access.slot >= locals.size()) return;
  if (!access.isStore) return stack.append(access.width, locals[access.slot]);
  locals[access.slot] = stack.empty() ? MethodCode::kUnknown : stack.back();
  stack.pop_back_n(std::min<size_t>(access.width, stack.size()));
}

}  // namespace

MethodCode::MethodCode(const Member& method, const Loaders& loaders)
    : method_(method), body_(loaders.body(*method.owner)), code_(body_.file.code(body_.file.methods[method.index])) {
  // Compilers leave little on the stack across a jump.
  constexpr size_t kDeepestKept = 64;
  Slots locals(code_.maxLocals);
  std::iota(locals.begin(), locals.end(), kParameter);
  Slots stack;
  llvm::SmallDenseMap<uint32_t, Slots, 4> stackAtTarget;
  forEachInstruction(code_.bytes, [&](Instruction instruction) {
    if (const std::optional<Instruction::LocalAccess> access = instruction.localAccess()) {
      moveLocal(*access, locals, stack);
    } else if (instruction.in(kDup, kSwap)) {
      shuffleStack(instruction.opcode(), stack);
    } else if (instruction.in(kPop, kPop2)) {
      stack.pop_back_n(std::min<size_t>(instruction.pops(), stack.size()));
    } else if (instruction.opcode() != kCheckcast) {
      record(instruction, stack);
    }
    if (!stack.empty() && stack.size() <= kDeepestKept && (instruction.isJump() || instruction.isSwitch()))
      instruction.forEachTarget([&](uint32_t target) { stackAtTarget.try_emplace(target & 0xFFFF, stack); });
    if (!instruction.fallsThrough()) stack = stackAtTarget.lookup(instruction.next());
  });
}

void MethodCode::record(Instruction instruction, Slots& stack) {
  const auto [taken, given] = stackEffect(instruction, body_);
  const size_t present = std::min<size_t>(taken, stack.size());
  operands_.insert(operands_.end(), taken - present, kUnknown);
  operands_.insert(operands_.end(), stack.end() - present, stack.end());
  stack.pop_back_n(present);
  stack.append(given, instruction.pc);
  instructions_.push_back(instruction);
  firstOperands_.push_back(operands_.size());
}

ArrayRef<MethodCode::Origin> MethodCode::operandsOf(uint32_t pc) const {
  const auto found = llvm::partition_point(instructions_, [&](Instruction other) { return other.pc < pc; });
  if (found == instructions_.end() || found->pc != pc) return {};
  const size_t n = found - instructions_.begin();
  return ArrayRef<Origin>(operands_).slice(firstOperands_[n], firstOperands_[n + 1] - firstOperands_[n]);
}

SmallVector<Instruction, 4> MethodCode::usersOf(Origin origin) const {
  if (uses_.empty()) {
    for (uint32_t n = 0; n < instructions_.size(); ++n) {
      for (uint32_t at = firstOperands_[n]; at < firstOperands_[n + 1]; ++at) uses_.emplace_back(operands_[at], n);
    }
    llvm::sort(uses_);
    uses_.erase(std::unique(uses_.begin(), uses_.end()), uses_.end());
  }
  SmallVector<Instruction, 4> users;
  for (auto use = llvm::lower_bound(uses_, std::pair(origin, 0U)); use != uses_.end() && use->first == origin; ++use)
    users.push_back(instructions_[use->second]);
  return users;
}

bool MethodCode::isInevitable(uint32_t pc) const {
  if (!inevitable_) {
    ControlFlow flow;
    flow.build(code_);
    inevitable_.emplace();
    for (const uint32_t block : inevitableBlocks(flow.exits(), 0))
      inevitable_->emplace_back(flow.start(block), flow.end(block));
  }
  return llvm::any_of(*inevitable_, [&](const auto& range) { return pc >= range.first && pc < range.second; });
}

bool MethodCode::isInHandler(uint32_t pc) const {
  if (code_.handlerCount() == 0) return false;
  ControlFlow flow;
  flow.build(code_);
  return !flow.ordinaryBlocks()[flow.blockAt(pc)];
}

Member MethodCode::memberIn(Instruction use, Resolver& resolver) const {
  const Resolution resolved = resolver.resolve(*method_.owner, body_, operandOf(use, body_), method_.access);
  return resolved.failed() ? Member() : resolved.member;
}

}  // namespace classlint
