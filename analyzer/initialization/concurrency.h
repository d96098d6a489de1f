// What the JDK's methods mean to threads.
#pragma once

#include "analyzer/flow/method_code.h"

namespace classlint {

struct ThreadUse {
  bool starts = false;      ///< Another thread runs the tasks that it is given.
  bool waits = false;       ///< It blocks until another thread has got somewhere, with no timeout or a long one.
  bool releases = false;    ///< It ends such a wait.
  bool isParallel = false;  ///< It gives a parallel stream.
};

/// `callee` is what `call` resolves to.
ThreadUse threadUseOf(Instruction call, const Member& callee, const MethodCode& code);

}  // namespace classlint
