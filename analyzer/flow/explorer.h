#pragma once

#include "analyzer/flow/application_code.h"
#include "analyzer/flow/call_graph.h"

namespace classlint {

/// Builds the call graph from the entry points on. A virtual call leads to the overrides in classes of which reached
/// code makes objects (rapid type analysis).
void explore(const Loaders& loaders, const Shadowing& shadowing, const ApplicationCode& application, CallGraph& graph);

}  // namespace classlint
