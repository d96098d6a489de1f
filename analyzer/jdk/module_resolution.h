#pragma once

#include <llvm/ADT/StringSet.h>

#include "analyzer/jdk/module_descriptor.h"
#include "model/deployment.h"

namespace classlint {

/// The names of the modules in the boot layer of an application on the class path, as ModuleBootstrap chooses them.
Expected<llvm::StringSet<>> resolveBootLayer(ArrayRef<ModuleDescriptor> modules, const JvmOptions& options,
                                             unsigned release);

}  // namespace classlint
