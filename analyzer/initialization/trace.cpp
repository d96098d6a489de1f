// Walks the call graph depth first in program order, as one run that takes every step that it might.
#include "analyzer/initialization/trace.h"

#include <deque>

#include "analyzer/initialization/trace_log.h"

namespace classlint {
namespace {

using Kind = Node::Kind;

class Tracer {
 public:
  Tracer(const Analysis& analysis, bool withJdk)
      : application_(analysis.application()),
        graph_(analysis.graph()),
        log_(analysis, withJdk),
        states_(graph_.nodes.size()),
        reentriesLeft_(graph_.nodes.size() * 16) {}

  std::vector<TraceEvent> run() && {
    markCertain();
    push({.node = CallGraph::kRoot});
    drain();
    // What nothing was seen to call may still run, at a time that is not known.
    while (!late_.empty()) {
      const NodeId next = late_.front();
      late_.pop_front();
      if (!states_[next].isEntered && !states_[next].isCertain) push({.node = next});
      drain();
    }
    return std::move(log_).events();
  }

 private:
  struct State {
    /// The virtual calls that it makes, however deep, as a Bloom filter.
    uint64_t calls = 0;
    /// While it runs, Frame::depth plus one.
    uint32_t runningAt = 0;
    bool isCertain = false;
    bool isEntered = false;
  };
  struct Frame {
    NodeId node = 0;
    TraceEvent::Cause cause;
    uint32_t depth = 0;
    /// It follows from the event that it is part of, though that event may be only possible.
    bool isImplied = false;
    bool isReentry = false;
    bool isLogged = false;
    uint32_t pc = 0;
    std::vector<Edge> ahead;  ///< Last first.
  };

  static unsigned bitOf(NodeId call) { return call % 64; }

  /// The graph's edges, and the targets of a virtual call. Of the entry points, only a main class surely runs.
  [[nodiscard]] std::vector<Edge> edgesOf(NodeId id) const {
    const Node& node = graph_.nodes[id];
    std::vector<Edge> edges(node.edges.begin(), node.edges.end());
    llvm::erase_if(edges, isDead);
    for (Edge& edge : edges) {
      edge.certain &= !edge.guard;
      if (node.kind != Kind::Root) continue;
      const Class& owner = *graph_.nodes[edge.to].owner;
      edge.certain = llvm::any_of(application_.mains(), [&](const Class* main) {
        return main == &owner || (application_.roots().empty() && main->fault() == nullptr && main->isSubtypeOf(owner));
      });
    }
    if (node.kind == Kind::VirtualCall) {
      if (const NodeId target = onlyTargetOf(node, graph_)) edges.push_back({.to = target});
    }
    return edges;
  }

  void markCertain() {
    std::vector<NodeId> work = {CallGraph::kRoot};
    states_[CallGraph::kRoot].isCertain = true;
    while (!work.empty()) {
      const std::vector<Edge> edges = edgesOf(work.back());
      work.pop_back();
      for (const Edge& edge : edges) {
        if (edge.certain && !std::exchange(states_[edge.to].isCertain, true)) work.push_back(edge.to);
      }
    }
  }

  void push(Frame frame) {
    const Node& node = graph_.nodes[frame.node];
    State& state = states_[frame.node];
    state.isEntered = true;
    if (isObject(node.kind)) return addObject(frame.node);
    state.runningAt = frame.depth + 1;
    frame.ahead = edgesOf(frame.node);
    if (frame.isReentry) {
      llvm::erase_if(frame.ahead, [](const Edge& edge) { return !edge.certain; });
    } else if (node.kind == Kind::Method) {
      for (const Callback& callback : callbacksIn(node, graph_, log_.resolver()))
        insertByPc(frame.ahead, callback.edge);
    } else if (node.kind == Kind::VirtualCall && frame.ahead.empty()) {
      dispatch(frame);
    }
    std::reverse(frame.ahead.begin(), frame.ahead.end());
    stack_.push_back(std::move(frame));
  }

  /// A virtual call runs the methods of the objects that exist by now. The others wait for their objects.
  void dispatch(Frame& frame) {
    states_[frame.node].calls |= uint64_t{1} << bitOf(frame.node);
    for (const auto& [instance, target] : graph_.dispatches[graph_.nodes[frame.node].index]) {
      if (states_[instance].isEntered) {
        frame.ahead.push_back({.to = target, .certain = false});
      } else if (!states_[target].isEntered) {
        waiting_[instance].emplace_back(frame.node, target);
      }
    }
  }

  void addObject(NodeId object) {
    for (const Edge& callback : graph_.nodes[object].edges) late_.push_back(callback.to);
    for (const auto& [call, target] : waiting_.lookup(object)) {
      ready_[bitOf(call)].push_back(target);
      late_.push_back(target);
    }
  }

  /// A method that has run before does nothing new, but for its virtual calls on newer objects.
  void repeat(Frame& caller, const Edge& edge) {
    const uint64_t calls = states_[edge.to].calls;
    states_[caller.node].calls |= calls;
    for (uint64_t left = calls; left != 0; left &= left - 1) {
      const std::vector<NodeId> targets = std::exchange(ready_[std::countr_zero(left)], {});
      for (const NodeId target : llvm::reverse(targets))
        caller.ahead.push_back({.to = target, .pc = edge.pc, .certain = false});
    }
  }

  void take(Frame& frame, const Edge& edge) {
    const Node& from = graph_.nodes[frame.node];
    const Node& target = graph_.nodes[edge.to];
    const State& state = states_[edge.to];
    const bool isAboutClass = target.kind >= Kind::Load && target.kind <= Kind::Initialize;
    Frame next{.node = edge.to, .depth = frame.depth};
    next.isImplied = edge.certain && (frame.isImplied || states_[frame.node].isCertain);
    if (from.kind == Kind::Initialize && target.kind == Kind::Method) {
      logEvent(frame);
      ++next.depth;
    }
    if (state.isEntered) {
      // A second request to initialize returns at once (JVMS 5.5, step 3). So an initializer that calls the very method
      // which waits for it gets further in that method, and first.
      next.isReentry = state.runningAt != 0 && state.runningAt <= next.depth && next.isImplied && reentriesLeft_ > 0;
      if (isAboutClass) return;
      if (!next.isReentry) return repeat(frame, edge);
      reentriesLeft_ -= std::min(reentriesLeft_, target.edges.size() + 1);
    } else if (state.isCertain && !next.isImplied && !isObject(target.kind)) {
      return;  // What happens anyway is shown where it is sure to.
    } else if (isAboutClass) {
      next.cause = log_.causeOf(from, edge, frame.cause);
      next.isImplied = true;
    }
    push(std::move(next));
  }

  void logEvent(Frame& frame) {
    const Node& node = graph_.nodes[frame.node];
    if ((node.kind != Kind::Load && node.kind != Kind::Initialize) || std::exchange(frame.isLogged, true)) return;
    log_.add({node.kind == Kind::Load ? TraceEvent::Kind::Load : TraceEvent::Kind::Initialize, node.owner, frame.cause,
              frame.depth, states_[frame.node].isCertain});
  }

  void drain() {
    while (!stack_.empty()) {
      Frame& frame = stack_.back();
      State& state = states_[frame.node];
      const uint32_t pc = frame.ahead.empty() ? UINT32_MAX : frame.ahead.back().pc;
      log_.addJdkUses(graph_.nodes[frame.node], std::exchange(frame.pc, pc), pc, frame.depth, state.isCertain);
      if (!frame.ahead.empty()) {
        const Edge edge = frame.ahead.back();
        frame.ahead.pop_back();
        take(frame, edge);
        continue;
      }
      logEvent(frame);
      // After a second entry has finished, a third would find nothing left to do.
      state.runningAt = 0;
      const bool runsAgain = graph_.nodes[frame.node].kind != Kind::Initialize;
      stack_.pop_back();
      if (runsAgain && !stack_.empty()) states_[stack_.back().node].calls |= state.calls;
    }
  }

  const ApplicationCode& application_;
  const CallGraph& graph_;
  TraceLog log_;
  std::vector<State> states_;
  size_t reentriesLeft_;  ///< In edges. It keeps the walk linear.
  std::deque<Frame> stack_;
  /// By object, the virtual calls that were made before it existed, and their targets for it.
  llvm::DenseMap<NodeId, SmallVector<std::pair<NodeId, NodeId>, 2>> waiting_;
  /// By bitOf a call, the targets whose objects have come to exist since it was last made.
  std::array<std::vector<NodeId>, 64> ready_;
  std::deque<NodeId> late_;
};

}  // namespace

std::vector<TraceEvent> predictTrace(const Analysis& analysis, bool withJdk) { return Tracer(analysis, withJdk).run(); }

}  // namespace classlint
