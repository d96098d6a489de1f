// Deep hierarchies and long chains, made by renumbering copies of one compiled class.
#include <gmock/gmock.h>

#include "tests/support/classlint.h"
#include "tests/support/java.h"

namespace classlint::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

std::string replaced(std::string bytes, StringRef from, const std::string& to) {
  for (size_t at = bytes.find(from); at != std::string::npos; at = bytes.find(from, at + to.size()))
    bytes.replace(at, from.size(), to);
  return bytes;
}

/// `count` classes like ThisOne, each naming the next where it names NextOne. The last is NextOne itself.
Files chainOf(size_t count, const std::string& thisOne, const std::string& nextOne) {
  const Files compiled =
      compile({.sources = {
                   {"ThisOne.java", thisOne},
                   {"NextOne.java", nextOne},
                   {"Gone.java", "public class Gone { public static void run() {} }"},
                   {"Main.java", "public class Main { public static void main(String[] args) { ThisOne.run(); } }"},
               }});
  const auto nameOf = [](size_t n) { return "C" + std::to_string(1'000'000 + n).substr(1); };
  Files files = {{"Main.class", replaced(compiled.at("Main.class"), "ThisOne", nameOf(0))},
                 {nameOf(count) + ".class", replaced(compiled.at("NextOne.class"), "NextOne", nameOf(count))}};
  for (size_t n = 0; n < count; ++n) {
    files[nameOf(n) + ".class"] =
        replaced(replaced(compiled.at("ThisOne.class"), "ThisOne", nameOf(n)), "NextOne", nameOf(n + 1));
  }
  return files;
}

Outcome analyze(const std::string& command, const Files& classes, const std::string& jobs = "2") {
  const TempDir folder;
  folder.jar("all.jar", classes);
  return runClasslint({command, "-cp", "all.jar", "--main", "Main", "--format", "json", "--jobs", jobs},
                      {.directory = folder.path()});
}

constexpr const char* kFails = "public class NextOne { public static void run() { Gone.run(); } }";

TEST(Extremes, AHierarchyFiveThousandDeep) {
  const Outcome outcome =
      analyze("check", chainOf(5000, "public class ThisOne extends NextOne { static { new ThisOne(); } }", kFails));
  EXPECT_THAT(summarizeFindings(outcome.json()), Contains("error missing-class Gone"));
}

TEST(Extremes, AHierarchyPastTheLimitIsRefusedByName) {
  const Outcome outcome = analyze("check", chainOf(10'500, "public class ThisOne extends NextOne {}", kFails));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("all.jar"), HasSubstr("more than 10,000 supertypes")));
}

// Every walk up this hierarchy would take as long as the input is large.
TEST(Extremes, AHierarchyFarPastTheLimitIsRefusedToo) {
  const Outcome outcome = analyze("check", chainOf(100'000, "public class ThisOne extends NextOne {}", kFails));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("more than 10,000 supertypes"));
}

TEST(Extremes, AChainOfAHundredThousandCalls) {
  std::string methods;
  for (int n = 0; n < 49; ++n) methods += format("static void m{0}() ", n) + "{ m" + std::to_string(n + 1) + "(); }";
  const std::string link =
      "public class ThisOne { public static void run() { m0(); }" + methods + "static void m49() { NextOne.run(); } }";
  const llvm::json::Object report = analyze("check", chainOf(2000, link, kFails)).json();
  EXPECT_THAT(summarizeFindings(report), Contains("error missing-class Gone"));
  EXPECT_GT(valueAt(report, "findings.0.path")->getAsArray()->size(), 100'000U);
  // Main, the chain and its end each load and initialize.
  EXPECT_EQ(objectsAt(analyze("trace", chainOf(2000, link, kFails)).json(), "events").size(), 2U * 2002);
}

TEST(Extremes, FaultsAllAlongAChainHaveOnlyTheirInnermostCalls) {
  const Files classes =
      chainOf(4000, "public class ThisOne { public static void run() { Gone.run(); NextOne.run(); } }", kFails);
  Files distinct;
  for (const auto& [name, bytes] : classes) distinct[name] = replaced(bytes, "Gone", "G" + name.substr(4, 3));
  size_t longest = 0;
  for (const llvm::json::Object& finding : objectsAt(analyze("check", distinct).json(), "findings"))
    longest = std::max(longest, finding.getArray("path")->size());
  EXPECT_EQ(longest, 256U);
}

TEST(Extremes, AChainOfInitializers) {
  const Files classes =
      chainOf(3000, "public class ThisOne { static { NextOne.run(); } public static void run() {} }", kFails);
  EXPECT_THAT(summarizeFindings(analyze("check", classes).json()), Contains("error missing-class Gone"));
}

TEST(Extremes, AnyNumberOfThreadsGivesTheSameBytes) {
  const Files classes = chainOf(
      3000, "public class ThisOne { static Object o = Gone.class; public static void run() { NextOne.run(); } }",
      kFails);
  const Outcome one = analyze("check", classes, "1");
  EXPECT_EQ(one.status, 1);
  EXPECT_TRUE(one.out == analyze("check", classes, "2").out);
  EXPECT_TRUE(one.out == analyze("check", classes, "16").out);
}

}  // namespace
}  // namespace classlint::test
