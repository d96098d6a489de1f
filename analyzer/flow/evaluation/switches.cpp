#include "analyzer/flow/evaluation/switches.h"

#include "analyzer/flow/evaluation/program.h"

namespace classlint::flow {
namespace {

/// The blocks that can run without going from `from` to `closed`.
llvm::BitVector liveBlocks(const ControlFlow& flow, const Code& code, uint32_t from, uint32_t closed) {
  llvm::BitVector live(flow.size());
  const auto spreadFrom = [&](uint32_t first) {
    for (SmallVector<uint32_t, 16> work = {first}; !work.empty();) {
      const uint32_t block = work.pop_back_val();
      if (block >= flow.size() || live[block]) continue;
      live.set(block);
      llvm::copy_if(flow.exits()[block].successors, std::back_inserter(work),
                    [&](uint32_t next) { return block != from || next != closed; });
    }
  };
  spreadFrom(0);
  // A `try` is entered at its start, which may lie in the handler of an earlier one.
  SmallVector<std::pair<uint32_t, uint32_t>, 8> handlers;
  for (size_t n = 0; n < code.handlerCount(); ++n)
    handlers.emplace_back(flow.blockAt(code.handler(n).start), flow.blockAt(code.handler(n).target));
  llvm::sort(handlers);
  for (const auto& [start, target] : handlers) {
    if (start < flow.size() && live[start]) spreadFrom(target);
  }
  return live;
}

}  // namespace

void guardSwitchedOffCode(ArrayRef<SwitchTest> tests, Program& program) {
  // Each costs as much as its method is long.
  constexpr unsigned kMostInMethod = 32;
  llvm::DenseMap<NodeId, unsigned> counts;
  ControlFlow flow;
  for (const auto& [method, pc, field] : tests) {
    if (!program.fields().isSwitchedOff(field) || ++counts[method] > kMostInMethod) continue;
    const Node& node = program.graph().nodes[method];
    const ClassFile& file = program.loaders().body(*node.owner).file;
    const Code code = file.code(file.methods[node.index]);
    flow.build(code);
    const Instruction jump = Instruction::decode(code.bytes, pc);
    const bool jumps = jump.opcode() == kIfeq;
    const uint32_t taken = flow.blockAt(jumps ? jump.target() : jump.next());
    const uint32_t closed = flow.blockAt(jumps ? jump.next() : jump.target());
    // If the method could only throw, something that was not seen must set the flag.
    if (taken == closed || taken == ControlFlow::kNone || inevitableBlocks(flow.exits(), taken).empty()) continue;

    const llvm::BitVector live = liveBlocks(flow, code, flow.blockAt(pc), closed);
    const ClassBody& holder = program.loaders().body(*field.owner);
    const TestId test = program.addTest(Test::Kind::Switch, {node.owner, node.index, pc},
                                        holder.nameOf(holder.file.fields[field.index]));
    std::vector<Edge> edges = node.edges.vec();
    for (Edge& edge : edges) {
      if (!edge.guard && !live[flow.blockAt(edge.pc)]) edge.guard = test;
    }
    program.setEdges(method, edges);
  }
}

}  // namespace classlint::flow
