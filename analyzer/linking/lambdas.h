#pragma once

#include "analyzer/loading/fault.h"

namespace classlint {

/// Why `host` cannot make a lambda of `implemented`, if it cannot.
inline std::optional<Fault> faultOfLambda(const Class& host, const Class& implemented) {
  if (implemented.isAssumed() || (implemented.isInterface() && !implemented.model().isSealed)) return std::nullopt;
  // No sealed interface can permit the lambda's class, which has no name to list.
  const bool isSealed = implemented.isInterface();
  return Fault{.kind = isSealed ? FaultKind::SealedSupertype : FaultKind::SuperinterfaceIsClass,
               .error = isSealed ? JvmError::IncompatibleClassChange : JvmError::BootstrapMethod,
               .type = host.name,
               .user = &host,
               .target = &implemented};
}

}  // namespace classlint
