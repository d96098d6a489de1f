#pragma once

#include <deque>

#include "analyzer/analysis.h"
#include "analyzer/initialization/steps.h"

namespace classlint {

/// Frames of a stack, innermost first.
using Frames = std::vector<Place>;

/// The stack on the shortest chain to a node.
inline Frames framesTo(NodeId node, const Reachability& reachability) {
  const std::vector<Place> calls = reachability.chainTo(node, std::nullopt, Reach::Reachable).calls;
  return {calls.rbegin(), calls.rend()};
}

/// The part of the call graph that runs while reachable classes initialize. It takes every branch close to an
/// initializer, and further off only the steps that always happen, since a library's rare paths lead everywhere.
class InitializerGraph {
 public:
  struct Vertex;
  struct Step {
    Vertex* to = nullptr;
    uint16_t pc = 0;
    bool isCertain = true;
    /// From a method to the initialization of its own class, whose static fields it may use.
    bool isImplicit = false;

    operator Vertex*() const { return to; }  // NOLINT(google-explicit-constructor): for llvm::scc_iterator
  };
  struct Vertex {
    NodeId id = 0;
    Node::Kind kind = Node::Kind::Root;
    const Node* node = nullptr;
    SmallVector<Step, 2> steps;  ///< In program order.
    uint32_t component = 0;      ///< Equal for those that are strongly connected.
    uint32_t distance = 0;       ///< From an initializer, in calls that go to another class.

    [[nodiscard]] bool is(Node::Kind wanted) const { return kind == wanted; }
  };
  /// The Initialize vertices of a component that has a cycle, by name.
  using Cycle = SmallVector<const Vertex*, 2>;

  explicit InitializerGraph(const Analysis& analysis);

  [[nodiscard]] const std::deque<Vertex>& vertices() const { return vertices_; }
  [[nodiscard]] ArrayRef<Cycle> cycles() const { return cycles_; }

 private:
  Vertex* vertexOf(NodeId node, uint32_t distance, bool isUrgent);
  void addSteps(Vertex& vertex, Resolver& resolver);
  void addCallbacks(const Node& method, SmallVector<Edge, 16>& edges, Resolver& resolver) const;
  void findCycles();

  const CallGraph& graph_;
  std::deque<Vertex> vertices_;
  std::vector<Vertex*> byNode_;
  std::deque<Vertex*> work_;
  std::vector<Cycle> cycles_;
};

}  // namespace classlint
