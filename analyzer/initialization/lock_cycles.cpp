#include "analyzer/initialization/deadlocks.h"

namespace classlint {
namespace {

using Vertex = InitializerGraph::Vertex;
using Step = InitializerGraph::Step;

/// A way round that several branches must all choose is nearly always an error path, or ruled out by its arguments.
constexpr unsigned kMostBranches = 1;

struct Arrival {
  const Vertex* from = nullptr;
  uint16_t pc = 0;
  uint16_t branches = 0;
};
using Routes = llvm::DenseMap<const Vertex*, Arrival>;

/// The routes from one vertex to the others of its component that pass the fewest branches.
Routes routesFrom(const Vertex& start) {
  Routes routes;
  std::array<std::vector<std::pair<const Vertex*, Arrival>>, kMostBranches + 1> byBranches;
  byBranches[0].emplace_back(&start, Arrival());
  for (auto& work : byBranches) {
    for (size_t next = 0; next < work.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
      const auto [vertex, arrival] = work[next];
      if (!routes.try_emplace(vertex, arrival).second) continue;
      for (const Step& step : vertex->steps) {
        const uint16_t branches = arrival.branches + (step.isCertain ? 0 : 1);
        if (!step.isImplicit && step.to->component == start.component && branches <= kMostBranches)
          byBranches[branches].emplace_back(step.to, Arrival{vertex, step.pc, branches});
      }
    }
  }
  return routes;
}

/// Runs a thread from its way in towards `goal`, until it gets there or meets one of the classes in `taken`.
BlockedThread run(const WayIn& way, const Routes& routes, const Vertex& goal, ArrayRef<const Class*> taken) {
  std::vector<Arrival> route;
  for (Arrival at = routes.lookup(&goal); at.from != nullptr; at = routes.lookup(at.from)) route.push_back(at);
  BlockedThread thread{.needs = goal.node->owner};
  for (const auto [from, pc, branches] : llvm::reverse(route)) {
    if (from->is(Node::Kind::Method)) thread.frames.push_back({from->node->owner, from->node->index, pc});
    if (!from->is(Node::Kind::Initialize)) continue;
    if (llvm::is_contained(taken, from->node->owner)) {
      thread.needs = from->node->owner;
      break;
    }
    thread.holds.push_back(from->node->owner);
  }
  std::reverse(thread.frames.begin(), thread.frames.end());
  llvm::append_range(thread.frames, way.frames);
  return thread;
}

std::optional<Deadlock> findPair(ArrayRef<WayIn> ways) {
  std::vector<Routes> routes;
  std::optional<Deadlock> best;
  for (size_t second = 0; second < ways.size(); ++second) {
    routes.push_back(routesFrom(*ways[second].first));
    for (size_t first = 0; first < second; ++first) {
      const Arrival there = routes[first].lookup(ways[second].first);
      const Arrival back = routes[second].lookup(ways[first].first);
      if (there.from == nullptr || back.from == nullptr) continue;
      Deadlock deadlock{.isConditional = there.branches + back.branches > 0};
      deadlock.threads[0] = run(ways[first], routes[first], *ways[second].first, {});
      deadlock.threads[1] = run(ways[second], routes[second], *ways[first].first, deadlock.threads[0].holds);
      if (!deadlock.isConditional) return deadlock;
      if (!best) best = std::move(deadlock);
    }
  }
  return best;
}

}  // namespace

std::vector<Deadlock> findLockCycles(const InitializerCycles& cycles) {
  std::vector<Deadlock> deadlocks;
  for (const std::vector<WayIn>& ways : cycles.waysIn) {
    if (ways.size() < 2) continue;
    if (std::optional<Deadlock> found = findPair(ways)) deadlocks.push_back(std::move(*found));
  }
  return deadlocks;
}

}  // namespace classlint
