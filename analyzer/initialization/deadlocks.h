// Threads that wait for each other's classes, each of which is locked while it initializes (JVMS 5.5, step 2).
#pragma once

#include "analyzer/initialization/ways_in.h"

namespace classlint {

struct BlockedThread {
  std::vector<const Class*> holds;  ///< The classes that it is initializing, outermost first.
  const Class* needs = nullptr;     ///< Null if it waits for the other thread in a call of the JDK.
  Frames frames;
};

struct Deadlock {
  std::array<BlockedThread, 2> threads;
  std::string waitingCall;     ///< Such as "Thread.join".
  bool isConditional = false;  ///< A branch lies on the way round.
};

/// Cycles of initializers that reachable code can enter at two classes. One for each set of classes that all need each
/// other.
std::vector<Deadlock> findLockCycles(const InitializerCycles& cycles);

/// Initializers that wait for another thread, which needs their class.
std::vector<Deadlock> findWaitsForOwnClass(const InitializerGraph& graph, const Analysis& analysis);

}  // namespace classlint
