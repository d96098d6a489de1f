#include "analyzer/flow/control_flow.h"

namespace classlint {

void ControlFlow::build(const Code& code) {
  const uint32_t length = code.bytes.size();
  SmallVector<Instruction, 32> enders;
  forEachInstruction(code.bytes, [&](Instruction instruction) {
    if (instruction.endsBlock()) enders.push_back(instruction);
  });
  findBlocks(code, enders);
  exits_.clear();
  exits_.resize(starts_.size() - 1);
  ArrayRef<Instruction> ahead = enders;
  for (uint32_t block = 0; block < size(); ++block) {
    Exits& exits = exits_[block];
    const bool hasEnder = !ahead.empty() && ahead.front().pc < end(block);
    if ((!hasEnder || ahead.front().fallsThrough()) && block + 1 < size()) exits.successors.push_back(block + 1);
    if (!hasEnder) continue;
    exits.returns = ahead.front().isReturn();
    ahead.front().forEachTarget([&](uint32_t pc) {
      if (pc < length) exits.successors.push_back(blockAt(pc));
    });
    ahead = ahead.drop_front();
  }
}

void ControlFlow::findBlocks(const Code& code, ArrayRef<Instruction> enders) {
  const uint32_t length = code.bytes.size();
  // First it marks where a block starts.
  blocks_.assign(length, 0);
  size_t count = 1;
  const auto startAt = [&](uint32_t pc) {
    if (pc != 0 && pc < length) count += 1 - std::exchange(blocks_[pc], 1);
  };
  for (const Instruction ender : enders) {
    startAt(ender.next());
    ender.forEachTarget(startAt);
  }
  for (size_t n = 0; n < code.handlerCount(); ++n) {
    const Code::Handler handler = code.handler(n);
    for (const uint32_t pc : {handler.start, handler.end, handler.target}) startAt(pc);
  }
  starts_.assign(count + 1, 0);
  uint32_t block = 0;
  for (uint32_t pc = count > 1 ? 0 : length; pc < length; ++pc) {
    starts_[block + 1] = pc;
    blocks_[pc] = block += blocks_[pc];
  }
  starts_.back() = length;
}

bool ControlFlow::isInLoop(uint32_t block) const {
  return llvm::any_of(exits().drop_front(block), [&](const Exits& later) {
    return llvm::any_of(later.successors, [&](uint32_t successor) { return successor <= block; });
  });
}

llvm::BitVector ControlFlow::ordinaryBlocks() const {
  llvm::BitVector found(size());
  for (SmallVector<uint32_t, 16> work = {0}; !work.empty();) {
    const uint32_t block = work.pop_back_val();
    if (found[block]) continue;
    found.set(block);
    llvm::append_range(work, exits_[block].successors);
  }
  return found;
}

uint32_t ControlFlow::meetingPoint(ArrayRef<uint32_t> blocks) const {
  std::optional<SmallVector<uint32_t, 16>> common;
  for (const uint32_t block : blocks) {
    SmallVector<uint32_t, 16> own = inevitableBlocks(exits_, block);
    if (own.empty()) continue;
    if (common) {
      std::sort(own.begin(), own.end());
      llvm::erase_if(*common, [&](uint32_t other) { return !std::binary_search(own.begin(), own.end(), other); });
    } else {
      common = std::move(own);
    }
  }
  return common && !common->empty() ? common->front() : kNone;
}

SmallVector<uint32_t, 16> inevitableBlocks(ArrayRef<ControlFlow::Exits> graph, uint32_t from) {
  constexpr uint32_t kNone = ControlFlow::kNone;
  // First any one way to a return. Only blocks on it can be inevitable.
  SmallVector<uint32_t, 64> mark(graph.size(), kNone);
  SmallVector<uint32_t, 32> work = {from};
  mark[from] = from;
  size_t next = 0;
  for (; next < work.size() && !graph[work[next]].returns; ++next) {
    for (const uint32_t successor : graph[work[next]].successors) {
      if (mark[successor] != kNone) continue;
      mark[successor] = work[next];
      work.push_back(successor);
    }
  }
  if (next == work.size()) return {};
  SmallVector<uint32_t, 16> way = {work[next]};
  while (way.back() != from) way.push_back(mark[way.back()]);
  std::reverse(way.begin(), way.end());

  // Then along it: a block is inevitable if no detour from an earlier one rejoins the way beyond it.
  std::fill(mark.begin(), mark.end(), kNone);
  for (uint32_t step = 0; step < way.size(); ++step) mark[way[step]] = step;
  SmallVector<uint32_t, 16> inevitable;
  uint32_t farthest = 0;
  for (uint32_t step = 0; step < way.size(); ++step) {
    if (farthest <= step) inevitable.push_back(way[step]);
    work = {way[step]};
    while (!work.empty()) {
      const uint32_t block = work.pop_back_val();
      if (graph[block].returns) return inevitable;
      for (const uint32_t successor : graph[block].successors) {
        if (mark[successor] == kNone) {
          mark[successor] = 0;
          work.push_back(successor);
        }
        farthest = std::max(farthest, mark[successor]);
      }
    }
  }
  return inevitable;
}

}  // namespace classlint
