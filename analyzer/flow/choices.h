// A test guards nothing that all of its ways lead to.
#pragma once

#include <llvm/ADT/BitVector.h>

#include "analyzer/flow/call_graph.h"

namespace classlint {

/// By the object that they lack: the virtual calls that have been found, each with the position of its dispatch.
using WaitingCalls = llvm::DenseMap<NodeId, SmallVector<std::pair<NodeId, uint32_t>, 2>>;

/// How the first way of a choice gets to a node that the other ways get to as well.
struct Detour {
  NodeId to = 0;
  NodeId from = 0;  ///< With its edge or dispatch.
  uint32_t step = 0;
  std::vector<Place> calls;  ///< Between the two, innermost first.
  ErrorSet caught = 0;       ///< On any of the ways, from the entry point on.
};

/// The nodes beyond `found` that every way is sure to lead to, each after its `from`. `caughtAt` tells of a found node
/// what the handlers on its chain catch.
std::vector<Detour> findDetours(const CallGraph::Choice& choice, const CallGraph& graph, const llvm::BitVector& found,
                                const WaitingCalls& waiting, llvm::function_ref<ErrorSet(NodeId)> caughtAt);

}  // namespace classlint
