#include "analyzer/initialization/ways_in.h"

#include <numeric>
#include <queue>

namespace classlint {
namespace {

using Kind = Node::Kind;

constexpr size_t kWidestSearch = 2048;
constexpr size_t kMostWays = 16;

bool isExposed(Access access) { return access.has(kAccPublic | kAccProtected) && !access.has(kAccSynthetic); }

/// Whether code in another package can be the first to use a class actively.
bool hasActiveApi(const Class& subject, const Loaders& loaders) {
  const ClassBody& body = loaders.body(subject);
  const auto isActive = [&](const MemberInfo& member) {
    return isExposed({member.flags}) && member.constantValue == 0 &&
           ((member.flags & kAccStatic) != 0 || body.nameOf(member) == "<init>");
  };
  return subject.access().isPublic() &&
         (llvm::any_of(body.file.methods, isActive) || llvm::any_of(body.file.fields, isActive));
}

class WaysIn {
 public:
  explicit WaysIn(const Analysis& analysis) : analysis_(analysis), graph_(analysis.graph()) {}

  std::vector<WayIn> into(const InitializerGraph::Cycle& cycle);

 private:
  /// An edge, seen from its target. Of a virtual call, a dispatch.
  struct Caller {
    NodeId node = 0;
    uint32_t edge = 0;
  };
  void indexCallers();
  [[nodiscard]] ArrayRef<Caller> callersOf(NodeId node) const;
  void markSettling(const InitializerGraph::Cycle& cycle);
  [[nodiscard]] bool isOpen(Caller caller, NodeId callee) const;
  [[nodiscard]] bool isEntryPoint(const Node& node) const;
  [[nodiscard]] std::optional<Frames> search(NodeId first) const;

  const Analysis& analysis_;
  const CallGraph& graph_;
  std::vector<uint32_t> firstCallers_;
  std::vector<Caller> callers_;
  llvm::DenseSet<const Class*> members_;
  /// The nodes after which the cycle has surely been entered.
  llvm::DenseSet<NodeId> settling_;
};

void WaysIn::indexCallers() {
  const auto forEachCall = [&](auto&& visit) {
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      const Node& node = graph_.nodes[id];
      prefetchAll(graph_.nodes[std::min<size_t>(id + 16, graph_.nodes.size() - 1)].edges);
      for (uint32_t n = 0; n < node.edges.size(); ++n) {
        const Edge& edge = node.edges[n];
        // Loading and linking lead to no initializer.
        if (!edge.guard && graph_.kinds[edge.to] != Kind::Load && graph_.kinds[edge.to] != Kind::Link)
          visit(edge.to, Caller{id, n});
      }
      // What the JDK's types declare is called from where the object is made.
      if (node.kind != Kind::VirtualCall || node.owner->jdk) continue;
      NodeId last = CallGraph::kRoot;
      for (const Dispatch& dispatch : graph_.dispatches[node.index]) {
        if (std::exchange(last, dispatch.target) != dispatch.target) visit(dispatch.target, Caller{id, 0});
      }
    }
  };
  firstCallers_.resize(graph_.nodes.size() + 1);
  forEachCall([&](NodeId callee, Caller) { ++firstCallers_[callee]; });
  std::partial_sum(firstCallers_.begin(), firstCallers_.end(), firstCallers_.begin());
  callers_.resize(firstCallers_.back());
  forEachCall([&](NodeId callee, Caller caller) { callers_[--firstCallers_[callee]] = caller; });
}

ArrayRef<WaysIn::Caller> WaysIn::callersOf(NodeId node) const {
  return ArrayRef<Caller>(callers_).slice(firstCallers_[node], firstCallers_[node + 1] - firstCallers_[node]);
}

void WaysIn::markSettling(const InitializerGraph::Cycle& cycle) {
  members_.clear();
  settling_.clear();
  std::vector<NodeId> work;
  for (const InitializerGraph::Vertex* member : cycle) {
    members_.insert(member->node->owner);
    settling_.insert(member->id);
    work.push_back(member->id);
  }
  for (size_t next = 0; next < work.size() && work.size() < kWidestSearch; ++next) {
    for (const auto [id, edge] : callersOf(work[next])) {
      const Node& caller = graph_.nodes[id];
      if (caller.kind == Kind::Root || caller.kind == Kind::VirtualCall || !caller.edges[edge].certain) continue;
      if (settling_.insert(id).second) work.push_back(id);
    }
  }
}

/// Where every method of the application is a root, only what its packages expose can come first.
bool WaysIn::isEntryPoint(const Node& node) const {
  const ApplicationCode& application = analysis_.application();
  if (!application.contains(*node.owner) || llvm::is_contained(application.mains(), node.owner) ||
      application.roots().empty())
    return true;
  return hasActiveApi(*node.owner, analysis_.loaders()) &&
         (node.kind != Kind::Method || isExposed(methodOf(node).access));
}

bool WaysIn::isOpen(Caller caller, NodeId callee) const {
  const Node& from = graph_.nodes[caller.node];
  const Node& to = graph_.nodes[callee];
  // Code of a class, or an object of it, is there only once the class has been initialized.
  if ((to.kind == Kind::Method || to.kind == Kind::Instance) && from.owner != to.owner &&
      settling_.contains(graph_.nodesOf(*to.owner).initialize))
    return false;
  if (from.kind == Kind::Root) return isEntryPoint(to);
  if (from.kind == Kind::VirtualCall) return true;
  if (from.kind == Kind::Initialize && members_.contains(from.owner)) return false;
  for (const Class* type = from.owner; from.kind == Kind::Method && type != nullptr; type = type->superclass()) {
    if (members_.contains(type)) return false;
  }
  return isObject(from.kind) || llvm::none_of(from.edges.take_front(caller.edge), [&](const Edge& earlier) {
           return (earlier.certain || earlier.pc == from.edges[caller.edge].pc) && !earlier.guard &&
                  settling_.contains(earlier.to);
         });
}

/// Backwards, nearest to an entry point first.
std::optional<Frames> WaysIn::search(NodeId first) const {
  const Reachability& reachability = analysis_.reachability();
  llvm::DenseMap<NodeId, std::pair<NodeId, uint32_t>> callees = {{first, {first, 0}}};
  std::priority_queue<std::pair<int64_t, NodeId>> work;
  work.emplace(0, first);
  while (!work.empty() && callees.count(CallGraph::kRoot) == 0 && callees.size() < kWidestSearch) {
    const NodeId callee = work.top().second;
    work.pop();
    for (const Caller caller : callersOf(callee)) {
      if (callees.count(caller.node) != 0 || !isOpen(caller, callee)) continue;
      if (caller.node != CallGraph::kRoot && !reachability.reaches(caller.node)) continue;
      callees[caller.node] = {callee, caller.edge};
      work.emplace(-int64_t{reachability.distanceTo(caller.node, std::nullopt, Reach::Reachable)}, caller.node);
      // A class that is used all over needs only some of its users tried.
      if (work.size() > kWidestSearch / 4) break;
    }
  }
  if (callees.count(CallGraph::kRoot) == 0) return std::nullopt;
  Frames frames;
  for (NodeId at = CallGraph::kRoot; at != first; at = callees[at].first) {
    const Node& node = graph_.nodes[at];
    if (isObject(node.kind)) frames.clear();
    if (node.kind == Kind::Method) frames.push_back({node.owner, node.index, node.edges[callees[at].second].pc});
  }
  std::reverse(frames.begin(), frames.end());
  if (frames.empty()) frames.push_back({graph_.nodes[first].owner});
  return frames;
}

std::vector<WayIn> WaysIn::into(const InitializerGraph::Cycle& cycle) {
  if (cycle.size() == 1) return {{cycle.front(), {}}};
  if (firstCallers_.empty()) indexCallers();
  markSettling(cycle);
  std::vector<WayIn> ways;
  for (const InitializerGraph::Vertex* member : cycle) {
    if (std::optional<Frames> frames = search(member->id)) ways.push_back({member, std::move(*frames)});
    if (ways.size() == kMostWays) break;
  }
  return ways;
}

}  // namespace

InitializerCycles::InitializerCycles(const Analysis& analysis) : graph(analysis) {
  WaysIn finder(analysis);
  for (const InitializerGraph::Cycle& cycle : graph.cycles()) waysIn.push_back(finder.into(cycle));
}

}  // namespace classlint
