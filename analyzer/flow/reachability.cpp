#include "analyzer/flow/reachability.h"

#include "analyzer/flow/choices.h"

namespace classlint {
namespace {

ErrorSet setOf(std::optional<JvmError> error) { return error ? only(*error) : 0; }

}  // namespace

/// Breadth first, where only entering a method counts as a step.
class Reachability::Searcher {
 public:
  /// `objects` is a search that says which objects exist; without it, this one does.
  Searcher(const CallGraph& graph, Reach reach, ErrorSet error, const Search* objects)
      : graph_(graph), reach_(reach), error_(error), objects_(objects) {
    own_.found.resize(graph.nodes.size());
    own_.arrivals = std::make_unique_for_overwrite<Arrival[]>(graph.nodes.size());
  }

  void start(NodeId node, uint32_t distance) { add(node, {node, 0, distance, 0}); }

  /// Starts with the chains of an earlier search on which nothing catches the error, which nearly all are.
  void resume(const Search& earlier) {
    std::vector<NodeId> kept;
    for (const NodeId id : earlier.found.set_bits()) {
      if ((earlier.arrivalAt(id).caught & error_) != 0) continue;
      own_.found.set(id);
      kept.push_back(id);
    }
    own_.earlier = &earlier;
    own_.inherited = own_.found;
    pipeline<8>(
        kept, [&](NodeId id) { graph_.prefetchSteps(graph_.nodes[id]); },
        [&](NodeId id) {
          if (leadsFurther(id)) enqueue(id);
        });
  }

  Search run() && {
    drain();
    while (!undecided_.empty() && decideCalls()) drain();
    if (reach_ == Reach::Reachable && error_ == 0) passChoices();
    return std::move(own_);
  }

 private:
  [[nodiscard]] static bool has(const Search& search, NodeId node) { return search.found[node]; }

  [[nodiscard]] bool leadsFurther(NodeId id) const {
    if (graph_.kinds[id] == Node::Kind::VirtualCall)
      return llvm::any_of(dispatchesOf(id), [&](const Dispatch& dispatch) { return !has(own_, dispatch.target); });
    return llvm::any_of(graph_.nodes[id].edges, [&](const Edge& edge) { return !has(own_, edge.to); });
  }

  void arrive(NodeId to, NodeId from, uint32_t step, ErrorSet caught = 0) {
    if (has(own_, to)) return;
    const Arrival& before = own_.arrivalAt(from);
    add(to, {from, step, before.distance + (graph_.kinds[to] == Node::Kind::Method ? 1 : 0), before.caught | caught});
  }

  void add(NodeId id, const Arrival& arrival) {
    own_.found.set(id);
    own_.arrivals[id] = arrival;
    enqueue(id);
  }

  void enqueue(NodeId id) {
    const size_t level = std::max<size_t>(own_.arrivalAt(id).distance, level_);
    if (level >= levels_.size()) levels_.resize(level + 1);
    levels_[level].push_back(id);
  }

  void drain() {
    for (; level_ < levels_.size(); ++level_) {
      while (!levels_[level_].empty()) {
        pipeline<6>(
            std::exchange(levels_[level_], {}),
            [&](NodeId id) {
              prefetch(&graph_.nodes[id]);
              prefetch(&own_.arrivals[id]);
            },
            [&](NodeId id) { graph_.prefetchSteps(graph_.nodes[id]); }, [&](NodeId id) { expand(id); });
      }
    }
  }

  void expand(NodeId id) {
    const Node& node = graph_.nodes[id];
    if (node.kind == Node::Kind::VirtualCall) return dispatch(id);
    // What application code does under a condition of its own, it still means to do.
    const bool mustBeCertain = reach_ == Reach::Certain && (id == CallGraph::kRoot || own_.arrivalAt(id).from != id);
    for (uint32_t step = 0; step < node.edges.size(); ++step) {
      const Edge& edge = node.edges[step];
      const bool isOpen = !edge.guard && (edge.caught & error_) == 0 && (edge.certain || !mustBeCertain);
      if (isOpen || reach_ == Reach::Guarded) arrive(edge.to, id, step, edge.caught);
    }
    if (node.kind != Node::Kind::Instance && node.kind != Node::Kind::Lambda && node.kind != Node::Kind::Stray) return;
    if (const auto found = waiting_.find(id); found != waiting_.end()) {
      for (const auto& [call, step] : found->second) arrive(dispatchesOf(call)[step].target, call, step);
    }
  }

  [[nodiscard]] ArrayRef<Dispatch> dispatchesOf(NodeId call) const {
    return graph_.dispatches[graph_.nodes[call].index];
  }

  void dispatch(NodeId call) {
    if (reach_ == Reach::Certain) {
      // A type of the JDK has implementations that are not known here.
      if (!graph_.nodes[call].owner->jdk && !takeOnlyTarget(call, *objects_)) undecided_.push_back(call);
      return;
    }
    const ArrayRef<Dispatch> dispatches = dispatchesOf(call);
    for (uint32_t step = 0; step < dispatches.size(); ++step) {
      const auto [instance, target] = dispatches[step];
      if (has(own_, target)) continue;
      if (has(objects_ != nullptr ? *objects_ : own_, instance)) {
        arrive(target, call, step);
      } else if (objects_ == nullptr) {
        waiting_[instance].emplace_back(call, step);
      }
    }
  }

  /// A virtual call is certain if all the objects that exist select one method.
  bool takeOnlyTarget(NodeId call, const Search& objects) {
    const ArrayRef<Dispatch> dispatches = dispatchesOf(call);
    const std::optional<uint32_t> chosen =
        onlyDispatch(dispatches, [&](NodeId object) { return has(objects, object); });
    if (chosen) arrive(dispatches[*chosen].target, call, *chosen);
    return chosen.has_value();
  }

  /// Failing that, if all those that certainly exist do.
  bool decideCalls() {
    const size_t before = undecided_.size();
    llvm::erase_if(undecided_, [&](NodeId call) { return takeOnlyTarget(call, own_); });
    return undecided_.size() < before;
  }

  /// Comes last, since what it finds is not expanded. A caller's choices were noted after those of its callees.
  void passChoices() {
    const auto caughtAt = [&](NodeId id) { return own_.arrivalAt(id).caught; };
    for (const CallGraph::Choice& choice : llvm::reverse(graph_.choices)) {
      if (!has(own_, choice.method)) continue;
      const Node& method = graph_.nodes[choice.method];
      const Edge& first = method.edges[choice.ways.front().front()];
      const Guard guard{{method.owner, method.index, first.pc}, &graph_.tests[first.guard.index()], false};
      for (Detour& detour : findDetours(choice, graph_, own_.found, waiting_, caughtAt)) {
        const auto distance = static_cast<uint32_t>(own_.arrivalAt(detour.from).distance + detour.calls.size() + 1);
        own_.found.set(detour.to);
        own_.arrivals[detour.to] = {detour.from, detour.step, distance, detour.caught};
        own_.passages[detour.to] = {std::move(detour.calls), guard};
      }
    }
  }

  const CallGraph& graph_;
  Reach reach_;
  ErrorSet error_;
  const Search* objects_;
  Search own_;
  std::vector<std::vector<NodeId>> levels_;  ///< What is still to be expanded, by distance.
  size_t level_ = 0;

  WaitingCalls waiting_;
  std::vector<NodeId> undecided_;
};

const Reachability::Search& Reachability::search(Reach reach, ErrorSet error) const {
  const std::scoped_lock lock(mutex_);
  if (const auto known = searches_.find({reach, error}); known != searches_.end()) return known->second;
  // A handler around `new` does not guard later calls on the object, so objects exist regardless of handlers.
  const bool findsObjects = reach == Reach::Guarded || (reach == Reach::Reachable && error == 0);
  Searcher searcher(graph_, reach, error, findsObjects ? nullptr : &search(Reach::Reachable, 0));
  if (reach == Reach::Certain) {
    searcher.start(CallGraph::kRoot, 0);
    const Search& open = search(Reach::Reachable, error);
    for (const NodeId id : open.found.set_bits()) {
      if (graph_.kinds[id] == Node::Kind::Method && application_.contains(*graph_.nodes[id].owner))
        searcher.start(id, open.arrivalAt(id).distance);
    }
  } else if (reach == Reach::Reachable && error == 0) {
    searcher.start(CallGraph::kRoot, 0);
  } else {
    searcher.resume(search(Reach::Reachable, 0));
  }
  return searches_[{reach, error}] = std::move(searcher).run();
}

/// Each error would take a search of its own, but most chains have no handler for it.
const Reachability::Search& Reachability::searchFor(NodeId node, Reach reach, ErrorSet error) const {
  if (error == 0) return search(reach, 0);
  const bool needsOwn =
      reach == Reach::Certain || (reach == Reach::Reachable && (search(reach, 0).arrivalAt(node).caught & error) != 0);
  return search(reach, needsOwn ? error : 0);
}

Reach Reachability::reachOf(NodeId node, std::optional<JvmError> error, Reach atMost) const {
  const auto finds = [&](Reach reach, ErrorSet errors) { return searchFor(node, reach, errors).found[node]; };
  if (node == CallGraph::kRoot) return Reach::Unreachable;
  if (!finds(Reach::Reachable, 0)) return finds(Reach::Guarded, 0) ? Reach::Guarded : Reach::Unreachable;
  if (!finds(Reach::Reachable, setOf(error))) return Reach::Guarded;
  return atMost == Reach::Certain && finds(Reach::Certain, setOf(error)) ? Reach::Certain : Reach::Reachable;
}

uint32_t Reachability::distanceTo(NodeId node, std::optional<JvmError> error, Reach reach) const {
  return reach == Reach::Unreachable ? 0 : searchFor(node, reach, setOf(error)).arrivalAt(node).distance;
}

Reachability::Chain Reachability::chainTo(NodeId node, std::optional<JvmError> error, Reach atMost,
                                          size_t mostCalls) const {
  const Reach reach = reachOf(node, error, atMost);
  Chain chain;
  if (reach == Reach::Unreachable) return chain;
  const Search* shown = &searchFor(node, reach, setOf(error));
  if (reach == Reach::Guarded) {
    chain.guard = guardOn(node, setOf(error));
    if (search(Reach::Reachable, 0).found[node]) shown = &search(Reach::Reachable, 0);
  }
  for (NodeId at = node; at != CallGraph::kRoot && chain.calls.size() < mostCalls;) {
    if (shown->arrivalAt(at).from == at)
      shown = &search(Reach::Reachable, setOf(error));  // From here up, application code.
    const Arrival& arrival = shown->arrivalAt(at);
    const Node& from = graph_.nodes[arrival.from];
    llvm::append_range(chain.calls, shown->finderOf(at).passages.lookup(at).calls);
    if (from.kind == Node::Kind::Method) chain.calls.push_back({from.owner, from.index, from.edges[arrival.step].pc});
    at = arrival.from;
  }
  const auto innermost = llvm::find_if(
      chain.calls, [](const Place& call) { return call.owner->methods().access(call.method).isStaticInitializer(); });
  if (innermost != chain.calls.end()) chain.initializing = innermost->owner;
  std::reverse(chain.calls.begin(), chain.calls.end());
  return chain;
}

std::optional<Guard> Reachability::guardOn(NodeId node, ErrorSet error) const {
  const Search& open = search(Reach::Reachable, 0);
  const bool isCaught = open.found[node];
  const Search& shown = isCaught ? open : search(Reach::Guarded, 0);
  // An object is found before the calls that need it, so going from a call to its object cannot go round.
  for (NodeId at = node; at != CallGraph::kRoot;) {
    const Arrival& arrival = shown.arrivalAt(at);
    const Node& from = graph_.nodes[arrival.from];
    const auto passage = open.passages.find(at);
    const bool isDetour = passage != open.passages.end();
    if (isDetour && !isCaught) return passage->second.choice;
    at = arrival.from;
    if (from.kind == Node::Kind::VirtualCall) {
      const NodeId instance = graph_.dispatches[from.index][arrival.step].instance;
      if (!isCaught && !open.found[instance]) at = instance;
      continue;
    }
    const Edge& edge = from.edges[arrival.step];
    const Place place{from.owner, from.index, edge.pc};
    if (edge.guard && !isDetour) return Guard{place, &graph_.tests[edge.guard.index()], !edge.guard.isUndecided()};
    if (isCaught && (edge.caught & error) != 0) return Guard{place};
  }
  return std::nullopt;
}

}  // namespace classlint
