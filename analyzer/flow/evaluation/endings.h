#pragma once

#include "analyzer/linking/resolver.h"

namespace classlint::flow {

/// Whether a call may return, from the shape of the code alone. Evaluating the callee to find out would do so before
/// the code that comes first, and so before the flags that it reads are set.
bool mayReturn(Instruction call, const Member& caller, Resolver& resolver);

/// The method that a call runs whatever its receiver; or none.
Member boundTargetOf(Instruction call, const Member& caller, Resolver& resolver);

}  // namespace classlint::flow
