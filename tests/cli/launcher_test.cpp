// Options of `java` that change what loads. A JVM is started with each, and judges the verdict.
#include "tests/cli/project.h"

namespace classlint::test {
namespace {

class Launcher : public Project {
 protected:
  void SetUp() override {
    if (defaultJdk().release < 11) GTEST_SKIP() << "needs argument files and modules";
  }

  void expectStatus(int status, const std::string& arguments) const {
    SCOPED_TRACE(arguments);
    folder.file("arguments", arguments);
    const Outcome jvm = run({defaultJdk().path + "/bin/java", "@arguments"}, {.directory = folder.path()});
    EXPECT_EQ(jvm.status == 0, status == 0) << jvm.err;
    const Outcome outcome = classlint({"check", "-cp", "@arguments"});
    EXPECT_EQ(outcome.status, status) << outcome.out << outcome.err;
  }

  const std::string good = "-cp " + joinPaths({"app.jar", "legacy.jar", "codec-2.0.jar"});
};

TEST_F(Launcher, OptionsMayComeFromAFileOrAProperty) {
  expectStatus(0, good + " shop.Main");
  folder.file("options", "-Xmx1g\r\n-Xbootclasspath/a:codec-1.0.jar\r\n");
  expectStatus(1, good + " -XX:VMOptionsFile=options shop.Main");
  expectStatus(1, good + " -Djava.class.path=" + joinPaths({"app.jar", "legacy.jar", "codec-1.0.jar"}) + " shop.Main");
}

TEST_F(Launcher, APropertyCapsTheVersionOfJars) {
  const std::vector<Files> versions = compileAll({
      {{{"codec/Codec.java", "package codec; public class Codec {}"}}},
      {{{"codec/Codec.java", "package codec; public class Codec { public static void reset() {} }"}}},
  });
  folder.jar("codec-2.0.jar",
             merge(versions[0], {{"META-INF/MANIFEST.MF", "Multi-Release: true\n"},
                                 {"META-INF/versions/11/codec/Codec.class", versions[1].at("codec/Codec.class")}}));
  expectStatus(0, good + " shop.Main");
  expectStatus(1, good + " -Djdk.util.jar.version=9 shop.Main");
}

TEST_F(Launcher, TheModulePathCountsOnlyWhenAModuleIsAskedFor) {
  const std::string rest = " -cp " + joinPaths({"app.jar", "legacy.jar"}) + " shop.Main";
  expectStatus(0, good + " -p codec-1.0.jar shop.Main");
  expectStatus(1, "-p codec-2.0.jar" + rest);
  expectStatus(0, "-p codec-2.0.jar --add-modules codec" + rest);
}

TEST_F(Launcher, WhatKeepsTheJvmFromStartingIsRefused) {
  folder.jar("agent.jar", {{"META-INF/MANIFEST.MF", "Premain-Class: spy.Gone\n"}});
  expectStatus(2, good + " -javaagent:agent.jar shop.Main");
  expectStatus(2, good + " -javaagent:legacy.jar shop.Main");
  expectStatus(2, "-jar app.jar");
}

}  // namespace
}  // namespace classlint::test
