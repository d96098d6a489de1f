#include "analyzer/classfile/bytecode.h"

namespace classlint {
namespace {

/// A switch's operands start at the next multiple of four.
uint32_t switchPadding(uint32_t pc) { return 4 - pc % 4; }

int64_t readS4(const uint8_t* at) { return static_cast<int32_t>(readU4(at)); }

}  // namespace

uint64_t Instruction::variableLength(ArrayRef<uint8_t> code, uint32_t pc) {
  const uint8_t opcode = code[pc];
  if (opcode == kWide) return pc + 1 < code.size() && code[pc + 1] == kIinc ? 6 : 4;
  if (opcode != kTableswitch && opcode != kLookupswitch) return 0;
  const uint32_t header = switchPadding(pc) + (opcode == kTableswitch ? 12 : 8);
  if (pc + header > code.size()) return 0;
  const uint8_t* operands = &code[pc + switchPadding(pc)];
  const int64_t cases = opcode == kTableswitch ? readS4(operands + 8) - readS4(operands + 4) + 1 : readS4(operands + 4);
  return cases < 0 ? 0 : header + cases * (opcode == kTableswitch ? 4 : 8);
}

void Instruction::forEachCase(llvm::function_ref<void(uint32_t)> visit) const {
  const uint32_t start = switchPadding(pc);
  visit(pc + readU4(at + start));
  for (uint32_t offset = start + 12; offset < length; offset += *at == kTableswitch ? 4 : 8) {
    visit(pc + readU4(at + offset));
  }
}

uint32_t Instruction::switchTarget(int32_t key) const {
  const uint32_t start = switchPadding(pc);
  for (uint32_t offset = start + 12; offset < length; offset += *at == kTableswitch ? 4 : 8) {
    const int64_t match =
        *at == kTableswitch ? readS4(at + start + 4) + (offset - start - 12) / 4 : readS4(at + offset - 4);
    if (match == key) return pc + readU4(at + offset);
  }
  return pc + readU4(at + start);
}

}  // namespace classlint
