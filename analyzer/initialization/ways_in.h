#pragma once

#include "analyzer/initialization/initializer_graph.h"

namespace classlint {

/// Finds how reachable code gets to one class of a cycle before it has touched any of them.
class WaysIn {
 public:
  explicit WaysIn(const Analysis& analysis) : analysis_(analysis), graph_(analysis.graph()) {}

  struct Way {
    const InitializerGraph::Vertex* first = nullptr;
    Frames frames;  ///< Out to an entry point, or to a method that the JDK calls, such as a thread's.
  };
  /// At most one for each class. A search that grows too wide is given up.
  std::vector<Way> into(const InitializerGraph::Cycle& cycle);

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

}  // namespace classlint
