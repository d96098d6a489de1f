#include "analyzer/flow/guessing/likely_nodes.h"

namespace classlint {

llvm::BitVector findLikelyNodes(const CallGraph& graph, const ApplicationCode& application) {
  constexpr unsigned kMostBranches = 3;
  llvm::BitVector found(graph.nodes.size());
  std::vector<NodeId> work;
  std::vector<NodeId> behindBranch = {CallGraph::kRoot};
  const auto add = [&](NodeId id) {
    if (found[id]) return;
    found.set(id);
    work.push_back(id);
  };
  const auto expand = [&](const Node& node) {
    const bool isMeant = node.kind == Node::Kind::Method && application.contains(*node.owner);
    for (const Edge& edge : node.edges) {
      if (!edge.guard && !found[edge.to]) edge.certain || isMeant ? add(edge.to) : behindBranch.push_back(edge.to);
    }
    if (node.kind == Node::Kind::VirtualCall) add(onlyTargetOf(node, graph));
  };
  for (unsigned branches = 0; branches <= kMostBranches; ++branches) {
    llvm::for_each(std::exchange(behindBranch, {}), add);
    while (!work.empty()) {
      pipeline<6>(
          std::exchange(work, {}), [&](NodeId id) { prefetch(&graph.nodes[id]); },
          [&](NodeId id) {
            graph.prefetchSteps(graph.nodes[id]);
            prefetch(graph.nodes[id].owner);
          },
          [&](NodeId id) { expand(graph.nodes[id]); });
    }
  }
  return found;
}

}  // namespace classlint
