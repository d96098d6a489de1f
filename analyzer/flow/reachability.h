#pragma once

#include <map>
#include <mutex>

#include <llvm/ADT/BitVector.h>

#include "analyzer/flow/application_code.h"
#include "analyzer/flow/call_graph.h"

namespace classlint {

/// How sure it is that something happens, and that what it throws gets out. Greater is surer.
enum class Reach : uint8_t {
  Unreachable,
  Guarded,    ///< Every chain passes a handler that recovers, or a test that keeps it from running.
  Reachable,  ///< Some chain passes neither.
  Certain,    ///< And from application code on, every run of that chain gets here.
};

/// What stands on a chain that is only Reach::Guarded.
struct Guard {
  Place place;                 ///< The guarded step.
  const Test* test = nullptr;  ///< Null for a handler.
  bool isDecided = true;
};

/// Finds shortest chains in the call graph. Each kind of search runs once, when first needed. Safe for many threads.
class Reachability {
 public:
  Reachability(const CallGraph& graph, const ApplicationCode& application) : graph_(graph), application_(application) {}

  /// `error` is what happens there throws, or none to disregard handlers. It looks no further than `atMost`.
  [[nodiscard]] Reach reachOf(NodeId node, std::optional<JvmError> error, Reach atMost) const;

  /// Whether some chain gets there unguarded.
  [[nodiscard]] bool reaches(NodeId node, std::optional<JvmError> error = std::nullopt) const {
    return reachOf(node, error, Reach::Reachable) == Reach::Reachable;
  }

  struct Chain {
    std::vector<Place> calls;  ///< From the entry point on.
    std::optional<Guard> guard;
    const Class* initializing = nullptr;  ///< The class whose initializer is innermost on the chain.
  };
  /// The shortest chain that shows reachOf. A guarded one passes no test that another chain goes round.
  /// Of a chain with more than `mostCalls`, it gives the innermost.
  [[nodiscard]] Chain chainTo(NodeId node, std::optional<JvmError> error, Reach atMost,
                              size_t mostCalls = SIZE_MAX) const;
  /// How many calls that chain has, near enough to compare.
  [[nodiscard]] uint32_t distanceTo(NodeId node, std::optional<JvmError> error, Reach reach) const;

  /// Greater is surer, and of two that are as sure, nearer to an entry point.
  struct Sureness {
    Reach reach = Reach::Unreachable;
    int64_t nearness = 0;
    auto operator<=>(const Sureness&) const = default;
  };
  [[nodiscard]] Sureness surenessOf(NodeId node, JvmError error, Reach atMost) const {
    const Reach reach = reachOf(node, error, atMost);
    return {reach, -int64_t{distanceTo(node, error, reach)}};
  }

 private:
  /// How a search arrived at a node: by which edge, or dispatch, of which other.
  struct Arrival {
    NodeId from;
    uint32_t step;
    uint32_t distance;
    ErrorSet caught;  ///< By the handlers on the whole chain.
  };
  /// How a search came to a node that every way of a choice leads to.
  struct Passage {
    std::vector<Place> calls;  ///< Between the node and its arrival, innermost first.
    Guard choice;              ///< It still guards what the node only may lead to.
  };
  struct Search {
    llvm::BitVector found;  ///< By node. Asked far more often than `arrivals`, and small enough to stay in the cache.
    std::unique_ptr<Arrival[]> arrivals;  ///< Set only where found, and not inherited.
    const Search* earlier = nullptr;
    llvm::BitVector inherited;  ///< From that one.

    llvm::DenseMap<NodeId, Passage> passages;

    [[nodiscard]] const Search& finderOf(NodeId node) const {
      return earlier != nullptr && inherited[node] ? *earlier : *this;
    }
    [[nodiscard]] const Arrival& arrivalAt(NodeId node) const { return finderOf(node).arrivals[node]; }
  };
  class Searcher;

  const Search& search(Reach reach, ErrorSet error) const;
  /// One that gives the same answer for this node, which must be found without `error`.
  const Search& searchFor(NodeId node, Reach reach, ErrorSet error) const;
  [[nodiscard]] std::optional<Guard> guardOn(NodeId node, ErrorSet error) const;

  const CallGraph& graph_;
  const ApplicationCode& application_;
  mutable std::recursive_mutex mutex_;
  mutable std::map<std::pair<Reach, ErrorSet>, Search> searches_;
};

}  // namespace classlint
