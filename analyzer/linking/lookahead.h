#pragma once

#include "analyzer/linking/resolver.h"

namespace classlint {

/// Visits defined classes in order, each with what its loader finds for each of ClassModel::classNames. Linking a class
/// reads some thirty places all over memory, so those are fetched while the classes before it are visited.
void forEachWithNamedClasses(ArrayRef<const Class*> classes, Resolver& resolver,
                             llvm::function_ref<void(const Class&, ArrayRef<const Class*> named)> visit);

}  // namespace classlint
