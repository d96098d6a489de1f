// What the JDK's methods mean to threads.
#pragma once

#include "analyzer/initialization/method_code.h"

namespace classlint {

struct ThreadUse {
  bool starts = false;      ///< Another thread runs the tasks that it is given.
  bool waits = false;       ///< It blocks until another thread has got somewhere, with no timeout or a long one.
  bool releases = false;    ///< It ends such a wait.
  bool isParallel = false;  ///< It gives a parallel stream.
};

/// Whether a method of this name could wait or make a stream parallel. It is far cheaper than resolving the call.
bool mayWait(StringRef name);

/// Whether a method of the JDK blocks until another thread has got somewhere, at least for a time.
bool canBlock(StringRef type, StringRef name);

/// `callee` is what `call` resolves to.
ThreadUse threadUseOf(Instruction call, const Member& callee, const MethodCode& code);

}  // namespace classlint
