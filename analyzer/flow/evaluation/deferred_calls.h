#pragma once

#include <llvm/ADT/SmallPtrSet.h>

#include "analyzer/flow/evaluation/program.h"

namespace classlint::flow {

/// The lambdas and tasks that one method makes and hands to the JDK, and what guards them where they are called.
/// Otherwise they count as called where they are made.
class DeferredCalls {
 public:
  void clear();

  /// A value is put in an array.
  void noteStored(const Value& value);
  /// A call, under handlers for `caught`, on an object that may have come out of an array or a list.
  void noteAttempt(MemberKey method, ErrorSet caught);
  /// `recovers` says whether a handler around the call catches one of these types and goes on.
  void noteJdkCall(const Call& call, llvm::function_ref<bool(std::initializer_list<StringRef>)> recovers);

  /// Guards the edges that make those objects.
  void guard(llvm::MutableArrayRef<Edge> edges, Program& program) const;

 private:
  [[nodiscard]] ErrorSet caughtAround(const LambdaObject& lambda) const;

  llvm::SmallPtrSet<const LambdaObject*, 2> collected_;
  llvm::SmallDenseMap<MemberKey, ErrorSet, 2> attempts_;  ///< What is caught around every call of each method.
  /// Those that an Optional calls only if it holds what a probe found.
  llvm::SmallDenseMap<const LambdaObject*, TestId, 2> conditional_;

  llvm::SmallPtrSet<const void*, 2> tasks_;  ///< The lambdas and classes whose failures are kept in a Future.
  bool waitsUnderHandler_ = false;
  bool waitsWithoutHandler_ = false;
  bool replacesFailure_ = false;
};

}  // namespace classlint::flow
