#include "analyzer/classfile/operand_scan.h"

#include <random>

#include <gtest/gtest.h>

#include "tests/support/java.h"

namespace classlint::test {
namespace {

/// One instruction at a time, as the other analyses read code. None if the code is invalid.
std::optional<std::vector<UseSet>> usesByPlainWalk(const ClassFile& file) {
  std::vector<UseSet> uses(size_t{1} << 16);
  for (const MemberInfo& method : file.methods) {
    const Code code = file.code(method);
    const bool isValid = forEachInstruction(code.bytes, [&](Instruction instruction) {
      if (const UseSet use = kUseOfOpcode[instruction.opcode()]; use != 0) uses[instruction.poolIndex()] |= use;
    });
    if (!isValid) return std::nullopt;
    for (size_t n = 0; n < code.handlerCount(); ++n) {
      if (const unsigned type = code.handler(n).catchType; type != 0) uses[type] |= only(Use::Catch);
    }
  }
  const auto isUsed = [](UseSet use) { return use != 0; };
  if (isUsed(uses[0]) || llvm::any_of(llvm::drop_begin(uses, file.pool.size()), isUsed)) return std::nullopt;
  uses.resize(file.pool.size() + 1);
  return uses;
}

TEST(OperandScan, AgreesWithAPlainWalkOnWholeAndDamagedCode) {
  const std::string whole = compile({.sources = {{"A.java", R"(
      abstract class A {
        int count;
        abstract void none();
        void empty() {}
        String table(int n) { switch (n) { case 1: return "a"; case 2: return "b"; case 3: return "c"; } return null; }
        Object lookup(int n) { n += 1000; switch (n) { case 1: return A.class; case 900: return new int[n][n]; } return this; }
        void write() { count = 70000; }
        Runnable lambda() { try { return this::none; } catch (IllegalStateException e) { return (Runnable) e; } }
      })"}}}).at("A.class");
  std::mt19937 random(1);
  OperandScan scan;
  std::array<int, 2> verdicts = {};
  for (int round = 0; round < 3000; ++round) {
    std::string bytes = whole;
    ClassFile file;
    ASSERT_FALSE(llvm::errorToBool(file.parse(bytes)));
    const ArrayRef<uint8_t> code = file.code(file.methods[random() % file.methods.size()]).bytes;
    for (int n = 0; n < round % 3 && !code.empty(); ++n) {
      const auto value = static_cast<uint8_t>(round % 5 == 0 ? 0xFE + random() % 2 : random());
      const_cast<uint8_t&>(code[random() % code.size()]) = value;
    }
    const std::optional<std::vector<UseSet>> expected = usesByPlainWalk(file);
    ASSERT_EQ(llvm::errorToBool(scan.scan(file)), !expected) << round;
    if (expected) {
      ASSERT_EQ(scan.uses().vec(), *expected) << round;
    }
    ++verdicts[expected ? 1 : 0];
  }
  EXPECT_GT(std::min(verdicts[0], verdicts[1]), 500);
}

}  // namespace
}  // namespace classlint::test
