// Packages that one loader serves from several archives, which sealing and signing forbid.
#pragma once

#include "rules/support/evidence.h"

namespace classlint {

/// Reports each package of which one loader would define two classes that `standing` sets apart.
/// `wording` gets one class of each kind, the one that is surer to load first, and sets the message and the cause.
/// With `bindsChildren`, a package that a loader has defined counts for the loaders below it too.
void reportSplitPackages(Audit& audit, llvm::function_ref<bool(const PathElement&, Name package)> isStrict,
                         llvm::function_ref<std::string(const Class&)> standing,
                         llvm::function_ref<void(const Class& first, const Class& second, Finding& finding)> wording,
                         bool bindsChildren = false);

}  // namespace classlint
