#pragma once

#include "analyzer/linking/resolver.h"

namespace classlint::flow {

/// How calls may end, from the shape of the code alone. Evaluating a callee to find out would do so before the code
/// that comes first, and so before the flags that it reads are set.
class Endings {
 public:
  explicit Endings(Resolver& resolver) : resolver_(resolver) {}

  /// The method that a call runs whatever its receiver; or none.
  Member boundTargetOf(Instruction call, const Member& caller);
  bool mayReturn(Instruction call, const Member& caller, unsigned depth = 0);
  /// Whether a method, or a helper that it gives an exception to, has a way not to return.
  bool mayGiveUp(const Member& method, unsigned depth = 0);

 private:
  bool hasUsefulReturn(const Member& method, unsigned depth);

  Resolver& resolver_;
  /// By class, method and depth.
  using Answers = llvm::DenseMap<std::tuple<const Class*, unsigned, unsigned>, bool>;
  Answers returns_;
  Answers givesUp_;
};

}  // namespace classlint::flow
