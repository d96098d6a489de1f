// What trace and the rules of initialization say beyond the verdicts that fixtures/cases/init checks.
#include <gmock/gmock.h>

#include "tests/support/classlint.h"
#include "tests/support/java.h"

namespace classlint::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kSource = R"(
public class Main {
  public static void main(String[] args) {
    if (args.length > 0) { Rare.go(); Late.go(); }
    Outer.go();
    Late.go();
  }
  static class Rare { static void go() {} }
  static class Late { static void go() {} }
  static class Inner { static Object copy = Outer.name; }
  static class Outer { static Object seen = Inner.copy; static Object name = new StringBuilder(); static void go() {} }

  public static class Shape { public static final Shape EMPTY = new Circle(); }
  public static class Circle extends Shape {}
  public static class Sealed { public static final Sealed ONLY = new Hidden(); private static class Hidden extends Sealed {} }
})";

class Initialization : public testing::Test {
 protected:
  Initialization() { folder.jar("app.jar", compile({.sources = {{"Main.java", kSource}}})); }

  [[nodiscard]] Outcome ask(std::vector<std::string> words) const {
    words.insert(words.end(), {"-cp", "app.jar"});
    return runClasslint(words, {.directory = folder.path()});
  }

  /// The findings of one rule when every method is an entry point.
  [[nodiscard]] std::vector<llvm::json::Object> findingsOf(StringRef rule) const {
    std::vector<llvm::json::Object> findings =
        objectsAt(ask({"check", "--app", "app.jar", "--format", "json"}).json(), "findings");
    std::erase_if(findings, [&](const llvm::json::Object& finding) { return textAt(finding, "rule") != rule; });
    return findings;
  }

  TempDir folder;
};

TEST_F(Initialization, TraceTellsPossibleFromCertainAndShowsEachClassOnce) {
  std::vector<std::string> seen;
  for (const llvm::json::Object& event :
       objectsAt(ask({"trace", "--main", "Main", "--format", "json"}).json(), "events")) {
    if (textAt(event, "event") == "initialize")
      seen.push_back(textAt(event, "class") + " " + textAt(event, "certain") + " " + textAt(event, "depth"));
  }
  EXPECT_THAT(seen, ElementsAre("Main true 0", "Main$Rare false 0", "Main$Outer true 0", "Main$Inner true 1",
                                "Main$Late true 0"));
}

TEST_F(Initialization, TracePutsAShutdownHookLast) {
  folder.jar("app.jar", compile({.sources = {{"Main.java", R"(public class Main {
      public static void main(String[] args) { Runtime.getRuntime().addShutdownHook(new Thread(Last::go)); First.go(); }
      static class First { static void go() {} }
      static class Last { static void go() {} }
    })"}}}));
  EXPECT_THAT(ask({"trace", "--main", "Main"}).out,
              testing::ContainsRegex("initialize Main.First.*initialize Main.Last"));
}

TEST_F(Initialization, TraceIsATreeWithTheJdkOnlyOnRequest) {
  const std::string text = ask({"trace", "--main", "Main"}).out;
  EXPECT_THAT(text, HasSubstr("\npossibly initialize Main$Rare: static call at Main.main("));
  EXPECT_THAT(text, HasSubstr("\n  initialize Main$Inner: static field access at Main$Outer.<clinit>("));
  EXPECT_THAT(text, Not(HasSubstr("java.lang")));
  EXPECT_THAT(ask({"trace", "--main", "Main", "--jdk-classes"}).out,
              HasSubstr("\n  initialize java.lang.StringBuilder: new at Main$Outer.<clinit>("));
}

TEST_F(Initialization, TraceNeedsAnEntryPoint) {
  const Outcome outcome = ask({"trace"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("--main"));
}

TEST_F(Initialization, AnEarlyReadNamesTheFirstClassAndTheValue) {
  std::vector<std::string> messages;
  for (const llvm::json::Object& finding : findingsOf("init-cycle")) messages.push_back(textAt(finding, "message"));
  EXPECT_THAT(messages, Contains(testing::AllOf(HasSubstr("If Main$Outer is used first"),
                                                HasSubstr("reads Main$Outer.name as null"))));
}

TEST_F(Initialization, ALibraryCanDeadlockOnlyThroughClassesThatItExposes) {
  const std::vector<llvm::json::Object> findings = findingsOf("init-deadlock");
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(textAt(findings[0], "stacks.0.title"), "Thread 1 initializes Main$Circle, and waits for Main$Shape:");
  EXPECT_EQ(textAt(findings[0], "stacks.1.title"), "Thread 2 initializes Main$Shape, and waits for Main$Circle:");
  EXPECT_EQ(textAt(findings[0], "stacks.1.frames.0.method"), "<clinit>");
}

}  // namespace
}  // namespace classlint::test
