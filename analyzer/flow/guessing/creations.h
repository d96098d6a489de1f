// Guesses the class of an object that reflection makes, where a name or a Class has waited in a field, a collection or
// a default for a property. The object is cast to some type, and often only one class of that type is ever named.
#pragma once

#include "analyzer/flow/application_code.h"
#include "analyzer/flow/evaluation/program.h"

namespace classlint {

/// Gives their edges to those of the Creation nodes whose class it can tell, and has `explore` follow them.
void guessCreations(std::vector<NodeId> creations, flow::Program& program, const ApplicationCode& application,
                    llvm::function_ref<void(ArrayRef<Edge>)> explore);

/// The same for the providers that the JDK has made, and may pick by a name.
void guessUseOfProviders(ArrayRef<NodeId> offers, flow::Program& program, const ApplicationCode& application,
                         llvm::function_ref<void(ArrayRef<Edge>)> explore);

}  // namespace classlint
