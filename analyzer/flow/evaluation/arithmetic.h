// Instructions that only compute with known values.
#pragma once

#include "analyzer/classfile/bytecode.h"
#include "analyzer/flow/evaluation/value.h"

namespace classlint::flow {

struct Decision {
  std::optional<uint32_t> target;     ///< The pc that comes next, if that is known.
  TestId test;                        ///< The test that the choice depends on.
  std::optional<uint32_t> byDefault;  ///< Where it goes on a run that sees null or zero, if some run is sure to.
};

/// For a jump or switch. `operands` are by slot.
Decision decide(Instruction instruction, ArrayRef<Value> operands, const CallGraph& graph);

/// For any instruction that takes Instruction::pops slots, and gives one value.
Value calculate(Instruction instruction, ArrayRef<Value> operands);

/// Whether a value is, or was computed from, the Java version or the name of the system. A constant that a test of it
/// merely chose is not.
bool isVersion(const Value& value, const CallGraph& graph);

}  // namespace classlint::flow
