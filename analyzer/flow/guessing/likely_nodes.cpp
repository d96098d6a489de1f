#include "analyzer/flow/guessing/likely_nodes.h"

namespace classlint {

llvm::BitVector findLikelyNodes(const CallGraph& graph, const ApplicationCode& application) {
  constexpr unsigned kMostBranches = 3;
  llvm::BitVector found(graph.nodes.size());
  std::vector<NodeId> work = {CallGraph::kRoot};
  for (unsigned branches = 0; branches <= kMostBranches; ++branches) {
    std::vector<NodeId> behindBranch;
    while (!work.empty()) {
      const NodeId id = work.back();
      work.pop_back();
      if (found[id]) continue;
      found.set(id);
      const Node& node = graph.nodes[id];
      const bool isMeant = node.kind == Node::Kind::Method && application.contains(*node.owner);
      for (const Edge& edge : node.edges) {
        if (!edge.guard && !found[edge.to]) (edge.certain || isMeant ? work : behindBranch).push_back(edge.to);
      }
      if (node.kind == Node::Kind::VirtualCall) work.push_back(onlyTargetOf(node, graph));
    }
    work = std::move(behindBranch);
  }
  return found;
}

}  // namespace classlint
