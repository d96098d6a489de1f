#pragma once

#include "analyzer/flow/call_graph.h"

namespace classlint::flow {

class Program;

/// A conditional jump on a static boolean that is not final.
struct SwitchTest {
  NodeId method;
  uint32_t pc;
  Member field;
};

/// Once everything is explored: guards the code that runs only if a flag is on, where nothing turns it on.
void guardSwitchedOffCode(ArrayRef<SwitchTest> tests, Program& program);

}  // namespace classlint::flow
