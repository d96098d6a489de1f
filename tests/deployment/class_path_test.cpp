#include <gmock/gmock.h>

#include "analyzer/deployment/java_command.h"
#include "tests/deployment/deployed.h"

namespace classlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class ClassPath : public testing::Test {
 protected:
  ClassPath() {
    for (const char* name : {"a.jar", "b.jar", "lib/c.jar", "lib/d.JAR", "lib/e.Jar", "lib/f.zip"}) {
      dir.jar(name, classesNamed("p.A"));
    }
  }

  TempDir dir;
  ScopedDirectory inside{dir.path()};
  ScopedEnvironment clean{{{"CLASSPATH", std::nullopt}}};
};

TEST_F(ClassPath, WildcardTakesJarsInNoFixedOrder) {
  const Deployed deployed({.classPath = joinPaths({"a.jar", "lib/*"})});
  EXPECT_THAT(deployed.path(), UnorderedElementsAre("a.jar", "c.jar", "d.JAR"));
  const std::vector<Root>& roots = deployed.deployment().loaders[kAppLoader].roots;
  EXPECT_EQ(roots[0].listing, 0U);
  EXPECT_NE(roots[1].listing, 0U);
  EXPECT_EQ(roots[1].listing, roots[2].listing);
  deployed.expectRoundTrip();
}

TEST_F(ClassPath, RepeatedFileIsSearchedOnce) {
  EXPECT_THAT(Deployed({.classPath = joinPaths({"a.jar", "b.jar", "lib/../a.jar"})}).path(),
              ElementsAre("a.jar", "b.jar"));
}

TEST_F(ClassPath, ManifestEntriesFollowTheirJarDepthFirst) {
  dir.jar("main.jar", manifestOf("Class-Path: my%20lib/next.jar gone.jar b.jar http://host.invalid/x.jar lib"));
  dir.jar("my lib/next.jar", manifestOf("Class-Path: ../a.jar ../main.jar"));
  const Deployed deployed({.classPath = joinPaths({"main.jar", "lib/c.jar"})});
  EXPECT_THAT(deployed.path(), ElementsAre("main.jar", "next.jar", "a.jar", "b.jar", "c.jar"));
  EXPECT_THAT(deployed.problems(), ElementsAre("note gone.jar", "note lib"));
  deployed.expectRoundTrip();
}

TEST_F(ClassPath, ManifestEntriesAreUrls) {
  dir.jar("main.jar", manifestOf("Class-Path: absent/../a.jar b.jar#part"));
  EXPECT_THAT(Deployed({.classPath = "main.jar"}).path(), ElementsAre("main.jar", "a.jar", "b.jar"));
}

TEST_F(ClassPath, AJarWithStrayCharactersIsNoAbsentClassFolder) {
  for (const std::string name : {"b.jar # pinned", "b.jar,", "b.jar\r", "b.JAR\u00A0", "classes "})
    EXPECT_THAT(Deployed({.classPath = joinPaths({"a.jar", name})}).problems(), ElementsAre("error " + name));
  EXPECT_THAT(Deployed({.classPath = joinPaths({"a.jar", "my.jar-classes"})}).problems(),
              ElementsAre("note my.jar-classes"));
}

TEST_F(ClassPath, UnknownProtocolDiscardsTheJar) {
  dir.jar("main.jar", manifestOf("Class-Path: foo:bar.jar"));
  EXPECT_THAT(Deployed({.inputs = {"main.jar", "a.jar"}}).problems(), ElementsAre("error main.jar"));
}

TEST_F(ClassPath, WhatCannotBeReadIsLeftOffAndReported) {
  dir.file("bad.jar", "not a zip");
  dir.file("parent.pom", "<project/>");
  const Deployed deployed(
      {.classPath = joinPaths({"gone.jar", "bad.jar", "classes", "parent.pom", "none/*", "lib/*.jar", "a.jar"})});
  EXPECT_THAT(deployed.path(), ElementsAre("a.jar"));
  EXPECT_THAT(deployed.problems(), UnorderedElementsAre("error gone.jar", "error bad.jar", "note classes",
                                                        "note parent.pom", "error none", "error *.jar"));
  deployed.expectRoundTrip();
}

TEST_F(ClassPath, AbsentInputIsNeverRoutine) {
  for (const std::string name : {"libs", "libs-1.0"}) {
    EXPECT_THAT(Deployed({.inputs = {"a.jar", name}}).problems(), ElementsAre("error " + name));
  }
}

TEST_F(ClassPath, FileHoldsOneLineOrOnePathALine) {
  for (const std::string& text : Texts{joinPaths({"b.jar", "a.jar"}) + "\n",
                                       "\xEF\xBB\xBF"
                                       "b.jar\r\n\r\n a.jar \r\n"}) {
    dir.file("path.txt", text);
    EXPECT_THAT(Deployed({.classPath = "@path.txt"}).path(), ElementsAre("b.jar", "a.jar"));
  }
  dir.file("path.txt", "\n");
  EXPECT_THAT(refusal({.classPath = "@path.txt"}), HasSubstr("path.txt: holds no class path"));
}

TEST_F(ClassPath, ArgumentFileBringsOptionsAndMainClass) {
  dir.file("args", "# start\n-cp a.jar --add-opens java.base/sun.nio.ch=ALL-UNNAMED\n-cp \"b.jar\" p.A -cp a.jar");
  const Deployed deployed({.classPath = "@args"});
  EXPECT_THAT(deployed.path(), ElementsAre("b.jar"));
  EXPECT_THAT(deployed.entries(), ElementsAre("app: p.A"));
  EXPECT_THAT(deployed.deployment().jvm.addExports, ElementsAre("java.base/sun.nio.ch"));
  deployed.expectRoundTrip();
}

TEST(ArgumentFile, SplitsAsTheLauncherDoes) {
  EXPECT_THAT(splitArgumentFile("a\\b 'c d'e \"f\\\\g\\\n   h\" # i\n\"#j\""),
              ElementsAre("a\\b", "c de", "f\\gh", "#j"));
}

TEST_F(ClassPath, VariableCountsOnlyWhenNothingElseIsGiven) {
  EXPECT_THAT(refusal({}), HasSubstr("nothing to check"));
  const ScopedEnvironment set(Environment{{"CLASSPATH", "b.jar"}});
  EXPECT_THAT(Deployed({.mains = {"p.A"}}).path(), ElementsAre("b.jar"));
  EXPECT_THAT(Deployed({.inputs = {"a.jar"}}).path(), ElementsAre("a.jar"));
}

TEST_F(ClassPath, EntryPointsAreTheFirstKindThatExists) {
  dir.tree("classes", classesNamed("q.B"));
  dir.jar("main.jar", merge(classesNamed("q.Main"), manifestOf("Main-Class: q.Main\nAdd-Exports: java.base/sun.net")));
  EXPECT_THAT(Deployed({.inputs = {"classes", "a.jar"}, .apps = {"./a.jar"}}).entries(), ElementsAre("app: a.jar"));
  EXPECT_THAT(Deployed({.inputs = {"classes", "main.jar"}}).entries(), ElementsAre("app: classes"));
  EXPECT_THAT(Deployed({.inputs = {"main.jar", "a.jar"}}).entries(), IsEmpty());
  const Deployed only({.inputs = {"main.jar"}});
  EXPECT_THAT(only.entries(), ElementsAre("app: q.Main"));
  EXPECT_THAT(only.deployment().jvm.addExports, ElementsAre("java.base/sun.net"));
  EXPECT_THAT(refusal({.inputs = {"a.jar"}, .apps = {"b.jar"}}), HasSubstr("b.jar is not on the path"));
}

TEST_F(ClassPath, Java8HasBootAndExtensionPaths) {
  REQUIRE_JDK(jdk8, 8);
  dir.jar("first.jar", classesNamed("java.util.Stack"));
  dir.jar("last.jar", classesNamed("java.util.Vector q.B"));
  const std::string config = dir.file("classlint.toml", R"(classpath = ["a.jar"]
jvm-options = ["-Xbootclasspath/p:first.jar", "-Xbootclasspath/a:last.jar", "-Djava.ext.dirs=lib"])");
  const Deployed deployed({.config = config, .jdk = jdk8.path});
  EXPECT_EQ(deployed.source("app", "java.util.Stack"), "first.jar");
  EXPECT_EQ(deployed.source("app", "java.util.Vector"), "jdk");
  EXPECT_EQ(deployed.source("app", "q.B"), "last.jar");
  EXPECT_THAT(deployed.path("platform"), UnorderedElementsAre("c.jar", "d.JAR", "e.Jar", "f.zip"));
  deployed.expectRoundTrip();
  if (defaultJdk().release > 8) {
    EXPECT_THAT(refusal({.config = config}), HasSubstr("does not start with -Xbootclasspath/p"));
  }
}

}  // namespace
}  // namespace classlint::test
