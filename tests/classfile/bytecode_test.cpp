#include <random>

#include <gtest/gtest.h>

#include "analyzer/flow/control_flow.h"
#include "tests/support/java.h"

namespace classlint::test {
namespace {

/// One method for each operator, conversion and array access of each primitive type.
std::string everyOperation() {
  std::string source = "class A {\n";
  int count = 0;
  const auto add = [&](const std::string& parameters, const std::string& result, const std::string& expression) {
    source +=
        "static " + result + " m" + std::to_string(count++) + "(" + parameters + ") { return " + expression + "; }\n";
  };
  for (const std::string type : {"int", "long", "float", "double"}) {
    const std::string two = format("{0} a, {0} b", type);
    for (const std::string sign : {"+", "-", "*", "/", "%", "* -", "+ 0 * 1 +"}) add(two, type, "a " + sign + " b");
    for (const std::string sign : {"&", "|", "^", "<<", ">>", ">>>"}) {
      if (type == "int" || type == "long") add(two, type, "a " + sign + " b");
    }
    for (const std::string to : {"int", "long", "float", "double", "byte", "char", "short"})
      add(two, to, "(" + to + ") a");
    for (const std::string constant : {"0", "1", "2", "100", "1000"}) add("", type, constant);
    add(type + "[] a, " + type + " b", type, "a[a.length] = a[0] += b");
    add(two, "void", "");
    for (const std::string sign : {"<", ">"}) {
      source += format("static void m{0}({1}) ", count++, two) + "{ if (a " + sign + " b) return; }\n";
    }
  }
  return source + "}";
}

TEST(Bytecode, EveryOperationLeavesTheStackAsJavacExpects) {
  const std::string bytes = compile({.sources = {{"A.java", everyOperation()}}}).at("A.class");
  ClassFile file;
  ASSERT_FALSE(llvm::errorToBool(file.parse(bytes)));
  ASSERT_GT(file.methods.size(), 100U);
  for (const MemberInfo& method : ArrayRef<MemberInfo>(file.methods).drop_front()) {
    const Code code = file.code(method);
    std::vector<int> stack;
    size_t deepest = 0;
    ASSERT_TRUE(forEachInstruction(code.bytes, [&](Instruction instruction) {
      if (instruction.in(kDup, kSwap)) {
        EXPECT_TRUE(shuffleStack(instruction.opcode(), stack));
      } else {
        ASSERT_LE(instruction.pops(), stack.size()) << "opcode " << int{instruction.opcode()};
        stack.resize(stack.size() - instruction.pops() + instruction.pushes());
      }
      deepest = std::max(deepest, stack.size());
    }));
    EXPECT_EQ(stack.size(), 0U) << file.pool.utf8(method.name).str();
    EXPECT_EQ(deepest, code.maxStack) << file.pool.utf8(method.name).str();
  }
}

TEST(Bytecode, DupsAndSwapFollowTheSpecification) {
  const auto after = [](uint8_t opcode) {
    std::string stack = "abcd";
    shuffleStack(opcode, stack);
    return stack;
  };
  EXPECT_EQ(after(kDup), "abcdd");
  EXPECT_EQ(after(kDupX1), "abdcd");
  EXPECT_EQ(after(kDupX2), "adbcd");
  EXPECT_EQ(after(kDup2), "abcdcd");
  EXPECT_EQ(after(kDup2X1), "acdbcd");
  EXPECT_EQ(after(kDup2X2), "cdabcd");
  EXPECT_EQ(after(kSwap), "abdc");
}

bool returnsWithout(ArrayRef<ControlFlow::Exits> graph, uint32_t avoided) {
  std::vector<bool> seen(graph.size());
  for (std::vector<uint32_t> work = {0}; !work.empty();) {
    const uint32_t block = work.back();
    work.pop_back();
    if (block == avoided || seen[block]) continue;
    if (graph[block].returns) return true;
    seen[block] = true;
    llvm::append_range(work, graph[block].successors);
  }
  return false;
}

TEST(ControlFlow, ABlockIsInevitableExactlyWhenNoReturnIsReachedWithoutIt) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): seeded on purpose.
  for (int round = 0; round < 3000; ++round) {
    std::vector<ControlFlow::Exits> graph(2 + random() % 9);
    for (ControlFlow::Exits& exits : graph) {
      exits.returns = random() % 6 == 0;
      for (unsigned n = exits.returns ? 0 : random() % 3; n > 0; --n)
        exits.successors.push_back(random() % graph.size());
    }
    const auto inevitable = inevitableBlocks(graph, 0);
    for (uint32_t block = 0; block < graph.size(); ++block) {
      const bool expected = returnsWithout(graph, ControlFlow::kNone) && !returnsWithout(graph, block);
      ASSERT_EQ(llvm::is_contained(inevitable, block), expected) << "round " << round << ", block " << block;
    }
  }
}

}  // namespace
}  // namespace classlint::test
