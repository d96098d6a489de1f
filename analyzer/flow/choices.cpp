#include "analyzer/flow/choices.h"

#include <llvm/ADT/MapVector.h>

namespace classlint {
namespace {

/// The ways of a real choice meet again soon.
constexpr size_t kMostNodes = 512;

struct Visit {
  NodeId from;
  uint32_t step;
  ErrorSet caught;
};
using Visits = llvm::MapVector<NodeId, Visit>;

/// Breadth first, and only by the steps that are always taken: a branch further on may depend on the way that led
/// there.
class WaySearch {
 public:
  WaySearch(const CallGraph& graph, const llvm::BitVector& found, const WaitingCalls& waiting,
            llvm::function_ref<ErrorSet(NodeId)> caughtAt)
      : graph_(graph), found_(found), waiting_(waiting), caughtAt_(caughtAt) {}

  Visits run(NodeId method, ArrayRef<uint32_t> steps) {
    for (const uint32_t step : steps) {
      const Edge& edge = graph_.nodes[method].edges[step];
      add(edge.to, {method, step, caughtAt_(method) | edge.caught});
    }
    for (size_t next = 0; next < visits_.size() && visits_.size() < kMostNodes; ++next)
      expand(visits_.begin()[next].first, visits_.begin()[next].second.caught);
    return std::exchange(visits_, {});
  }

 private:
  void add(NodeId node, const Visit& visit) {
    if (!found_[node]) visits_.insert({node, visit});
  }

  void expand(NodeId id, ErrorSet caught) {
    const Node& node = graph_.nodes[id];
    for (uint32_t step = 0; step < node.edges.size(); ++step) {
      if (const Edge& edge = node.edges[step]; edge.certain && !edge.guard)
        add(edge.to, {id, step, caught | edge.caught});
    }
    if (node.kind == Node::Kind::VirtualCall) dispatch(id, caught);
    if (const auto calls = waiting_.find(id); calls != waiting_.end()) {
      for (const auto& [call, step] : calls->second)
        add(graph_.dispatches[graph_.nodes[call].index][step].target, {call, step, caughtAt_(call)});
    }
  }

  /// To the method that all the objects of this way select.
  void dispatch(NodeId call, ErrorSet caught) {
    const ArrayRef<Dispatch> dispatches = graph_.dispatches[graph_.nodes[call].index];
    const auto exists = [&](NodeId object) { return found_[object] || visits_.count(object) != 0; };
    if (const std::optional<uint32_t> step = onlyDispatch(dispatches, exists))
      add(dispatches[*step].target, {call, *step, caught});
  }

  const CallGraph& graph_;
  const llvm::BitVector& found_;
  const WaitingCalls& waiting_;
  llvm::function_ref<ErrorSet(NodeId)> caughtAt_;
  Visits visits_;
};

}  // namespace

std::vector<Detour> findDetours(const CallGraph::Choice& choice, const CallGraph& graph, const llvm::BitVector& found,
                                const WaitingCalls& waiting, llvm::function_ref<ErrorSet(NodeId)> caughtAt) {
  WaySearch search(graph, found, waiting, caughtAt);
  const Visits first = search.run(choice.method, choice.ways.front());
  Visits common = first;
  for (const SmallVector<uint32_t, 4>& way : llvm::drop_begin(choice.ways)) {
    if (common.empty()) break;
    const Visits other = search.run(choice.method, way);
    common.remove_if([&](const auto& visit) { return other.count(visit.first) == 0; });
    for (auto& [node, visit] : common) visit.caught |= other.lookup(node).caught;
  }

  std::vector<Detour> detours;
  for (auto [node, visit] : common) {
    Detour detour{.to = node, .caught = visit.caught};
    for (; !found[visit.from] && common.count(visit.from) == 0; visit = first.lookup(visit.from)) {
      if (const Node& from = graph.nodes[visit.from]; from.kind == Node::Kind::Method)
        detour.calls.push_back({from.owner, from.index, from.edges[visit.step].pc});
    }
    detour.from = visit.from;
    detour.step = visit.step;
    detours.push_back(std::move(detour));
  }
  return detours;
}

}  // namespace classlint
