#pragma once

#include <llvm/ADT/BitVector.h>

#include "analyzer/flow/application_code.h"
#include "analyzer/flow/call_graph.h"

namespace classlint {

/// The nodes that a chain from an entry point gets to without a guard, and through very few of a library's branches.
llvm::BitVector findLikelyNodes(const CallGraph& graph, const ApplicationCode& application);

}  // namespace classlint
