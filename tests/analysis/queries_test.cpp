// which and triggers, as a user runs them.
#include <gmock/gmock.h>

#include "tests/support/classlint.h"
#include "tests/support/java.h"

namespace classlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class Which : public testing::Test {
 protected:
  Which() {
    const std::vector<Files> built = compileAll({
        {.sources = {{"p/A.java", "package p; public class A { public static class Inner {} }"}, {"app.conf", "old"}}},
        {.sources = {{"p/A.java", "package p; public class A { public int added; }"}, {"app.conf", "new"}}},
    });
    folder.jar("old.jar", built[0]);
    folder.jar("new.jar", built[1]);
    folder.file("classlint.toml", R"(
        classpath = ["old.jar"]
        [[loader]]
        name = "child"
        delegation = "child-first"
        classpath = ["new.jar"])");
  }

  Outcome which(std::vector<std::string> words) const {
    words.insert(words.begin(), "which");
    return runClasslint(words, {.directory = folder.path()});
  }

  TempDir folder;
};

TEST_F(Which, NamesTheWinnerAndGradesTheHiddenCopy) {
  const llvm::json::Object answer = which({"p.A", "--format", "json"}).json();
  EXPECT_EQ(textAt(answer, "winner.archive"), "new.jar");
  EXPECT_EQ(textAt(answer, "winner.loader"), "child");
  EXPECT_EQ(textAt(answer, "hidden.0.archive"), "old.jar");
  EXPECT_EQ(textAt(answer, "hidden.0.grade"), "different-api");
}

TEST_F(Which, AParentDoesNotSeeItsChild) {
  const Outcome answer = which({"p/A.class", "--from", "app"});
  EXPECT_THAT(answer.out, HasSubstr("app searches its own path: found"));
  EXPECT_THAT(answer.out, testing::ContainsRegex("winner: .*old.jar.*\nunseen: .*new.jar"));
}

TEST_F(Which, FindsResourcesNestedClassesAndTheJdksClasses) {
  EXPECT_EQ(textAt(which({"app.conf", "--format", "json"}).json(), "hidden.0.grade"), "different");
  EXPECT_EQ(textAt(which({"p.A.Inner", "--format", "json"}).json(), "class"), "p.A$Inner");
  EXPECT_EQ(textAt(which({"java.sql.Date", "--format", "json"}).json(), "winner.loader"), "platform");
}

TEST_F(Which, SuggestsWhatWasMeant) {
  const Outcome absent = which({"q.A"});
  EXPECT_EQ(absent.status, 1);
  EXPECT_THAT(absent.out, HasSubstr("not found; did you mean 'p.A'?"));
  EXPECT_THAT(which({"p.A", "--from", "chlid"}).err, HasSubstr("did you mean 'child'?"));
}

class Triggers : public testing::Test {
 protected:
  Triggers() {
    folder.jar(
        "lib.jar",
        compile(
            {.sources = {
                 {"p/A.java",
                  R"(package p; public class A { public static final String NAME = "the name"; public static int count = 1; public static void run() {} })"},
                 {"p/Sub.java", "package p; public class Sub extends A { static { count++; } }"},
                 {"p/Uses.java", R"(package p; class Uses {
           void make() { new A(); }
           void call() { A.run(); }
           int inherit() { return Sub.count; }
           Runnable handle() { return A::run; }
           Object byName() throws Exception { return Class.forName("p.A"); }
           Object array() { return new A[1]; }
           Object literal() { return A.class; }
           Object cast(Object o) { return (A) o; }
           boolean test(Object o) { return o instanceof A; }
           Object lazily() throws Exception { return Class.forName("p.A", false, Uses.class.getClassLoader()); }
           Object load() throws Exception { return Uses.class.getClassLoader().loadClass("p.A"); }
         })"},
                 {"p/Reader.java", "package p; class Reader { String read() { return A.NAME; } }"},
             }}));
  }

  [[nodiscard]] std::vector<std::string> usesOf(const std::string& name) const {
    std::vector<std::string> uses;
    for (const llvm::json::Object& use :
         objectsAt(runClasslint({"triggers", name, "-cp", folder / "lib.jar", "--format", "json"}).json(), "uses")) {
      uses.push_back(format("{0}: {1}, {2}", textAt(use, "site.method"), textAt(use, "kind"), textAt(use, "reason")));
    }
    return uses;
  }

  TempDir folder;
};

TEST_F(Triggers, ListsEachKindOfUseWithoutAnEntryPoint) {
  EXPECT_THAT(
      usesOf("p.A"),
      UnorderedElementsAre("make: active, new", "call: active, static call", "inherit: active, static field access",
                           "handle: active, method handle", "byName: active, reflection", ": active, subclass",
                           "<clinit>: active, static field access", "<clinit>: active, static field access",
                           "array: passive, array", "literal: passive, class literal", "cast: passive, cast",
                           "test: passive, instanceof", "lazily: passive, loaded without initialization",
                           "load: passive, loaded without initialization", "read: passive, inlined constant"));
  EXPECT_THAT(usesOf("p.Sub"), ElementsAre("inherit: passive, static member inherited from a supertype"));
}

TEST_F(Triggers, CheckSumsThemUpForEachClassWithAnInitializer) {
  const llvm::json::Object report = runClasslint({"check", folder / "lib.jar", "--format", "json"}).json();
  ASSERT_EQ(objectsAt(report, "initialization").size(), 2U);
  EXPECT_EQ(textAt(report, "initialization.0.class"), "p.A");
  EXPECT_THAT(textAt(report, "initialization.0.passive"), HasSubstr("inlined constant"));
  EXPECT_EQ(textAt(report, "initialization.0.active.subclass"), "1");
}

}  // namespace
}  // namespace classlint::test
