#pragma once

#include "analyzer/initialization/initializer_graph.h"

namespace classlint {

/// How reachable code gets to one class of a cycle before it has touched any of them.
struct WayIn {
  const InitializerGraph::Vertex* first = nullptr;
  /// Out to an entry point, or to a method that the JDK calls, such as a thread's. Empty in a cycle of one class, for
  /// which any chain will do.
  Frames frames;
};

struct InitializerCycles {
  explicit InitializerCycles(const Analysis& analysis);

  InitializerGraph graph;
  /// For each of the graph's cycles, at most one for each class. A search that grows too wide is given up.
  std::vector<std::vector<WayIn>> waysIn;
};

}  // namespace classlint
