#include "analyzer/initialization/initializer_graph.h"

#include <llvm/ADT/SCCIterator.h>

template <>
struct llvm::GraphTraits<classlint::InitializerGraph::Vertex*> {
  using NodeRef = classlint::InitializerGraph::Vertex*;
  using ChildIteratorType = classlint::InitializerGraph::Step*;
  static NodeRef getEntryNode(NodeRef entry) { return entry; }
  // NOLINTBEGIN(readability-identifier-naming)
  static ChildIteratorType child_begin(NodeRef vertex) { return vertex->steps.begin(); }
  static ChildIteratorType child_end(NodeRef vertex) { return vertex->steps.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace classlint {
namespace {

using Kind = Node::Kind;

constexpr uint32_t kFarthestBranch = 1;

/// Whether a method of the JDK calls the function that it is given before it returns, or its stream ends.
bool callsAtOnce(StringRef type, StringRef name) {
  if (startsWith(type, "java/util/stream/") || type == "java/util/Optional") return true;
  if (type == "java/lang/ThreadLocal") return name == "get";
  return startsWith(name, "forEach") || startsWith(name, "compute") || name == "setAll" || name == "replaceAll";
}

}  // namespace

InitializerGraph::InitializerGraph(const Analysis& analysis) : graph_(analysis.graph()), byNode_(graph_.nodes.size()) {
  Vertex& root = vertices_.emplace_back(Vertex{.node = graph_.nodes.data()});
  for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
    if (graph_.kinds[id] == Kind::Initialize && analysis.reachability().reaches(id))
      root.steps.push_back({vertexOf(id, 0, true)});
  }
  Resolver resolver(analysis.loaders());
  while (!work_.empty()) {
    Vertex& next = *work_.front();
    work_.pop_front();
    addSteps(next, resolver);
  }
  findCycles();
}

InitializerGraph::Vertex* InitializerGraph::vertexOf(NodeId node, uint32_t distance, bool isUrgent) {
  Vertex*& vertex = byNode_[node];
  if (vertex == nullptr) {
    vertex = &vertices_.emplace_back(
        Vertex{.id = node, .kind = graph_.kinds[node], .node = &graph_.nodes[node], .distance = distance});
    isUrgent ? work_.push_front(vertex) : work_.push_back(vertex);
  }
  return vertex;
}

void InitializerGraph::addCallbacks(const Node& method, SmallVector<Edge, 16>& edges, Resolver& resolver) const {
  for (const auto& [edge, call] : callbacksIn(method, graph_, resolver)) {
    const ConstantPool& pool = resolver.loaders().body(*method.owner).file.pool;
    if (callsAtOnce(pool.text(pool.first(call.poolIndex())), pool.memberName(call.poolIndex())))
      insertByPc(edges, edge);
  }
}

void InitializerGraph::addSteps(Vertex& vertex, Resolver& resolver) {
  const Node& node = *vertex.node;
  SmallVector<Edge, 16> edges(node.edges.begin(), node.edges.end());
  if (node.kind == Kind::Method && vertex.distance == 0) addCallbacks(node, edges, resolver);
  if (node.kind == Kind::VirtualCall) edges.push_back({.to = onlyTargetOf(node, graph_)});
  for (const Edge& edge : edges) {
    if (edge.guard || (!edge.certain && vertex.distance > kFarthestBranch)) continue;
    if (!runsCode(graph_.kinds[edge.to])) continue;
    const Node& target = graph_.nodes[edge.to];
    const bool staysClose = node.kind != Kind::Method || target.owner == node.owner;
    vertex.steps.push_back(
        {vertexOf(edge.to, vertex.distance + (staysClose ? 0 : 1), staysClose), edge.pc, edge.certain});
  }
  if (node.kind != Kind::Method) return;
  if (Vertex* own = byNode_[graph_.nodesOf(*node.owner).initialize]) vertex.steps.push_back({own, 0, true, true});
}

void InitializerGraph::findCycles() {
  uint32_t count = 0;
  for (auto component = llvm::scc_begin(&vertices_.front()); !component.isAtEnd(); ++component, ++count) {
    Cycle cycle;
    for (Vertex* vertex : *component) {
      vertex->component = count;
      if (vertex->is(Kind::Initialize)) cycle.push_back(vertex);
    }
    if (cycle.empty() || component->size() == 1) continue;
    llvm::sort(cycle, [](const Vertex* a, const Vertex* b) { return comesBefore(a->node->owner, b->node->owner); });
    cycles_.push_back(std::move(cycle));
  }
}

}  // namespace classlint
