#include <gmock/gmock.h>

#include "analyzer/deployment/config/config_writer.h"
#include "tests/deployment/deployed.h"

namespace classlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Configuration : public testing::Test {
 protected:
  Configuration() {
    dir.jar("host.jar", classesNamed("api.A lib.B"));
    dir.jar("plugin.jar", classesNamed("api.A lib.B own.Main"));
  }

  [[nodiscard]] DeploymentRequest configured(StringRef text) const {
    return {.config = dir.file("classlint.toml", text)};
  }

  TempDir dir;
};

TEST_F(Configuration, ChildFirstLoaderKeepsItsParentFirstPrefixes) {
  const Deployed deployed(configured(R"(
[[loader]]
name = "plugin"
parent = "host"
delegation = "child-first"
parent-first = ["api."]
classpath = ["plugin.jar"]

[[loader]]
name = "host"
classpath = ["host.jar"]

[[entry]]
main = "own.Main"
)"));
  EXPECT_EQ(deployed.source("plugin", "api.A"), "host.jar");
  EXPECT_EQ(deployed.source("plugin", "lib.B"), "plugin.jar");
  EXPECT_THAT(deployed.entries(), ElementsAre("plugin: own.Main"));
  EXPECT_THAT(writeConfig(deployed.description()), Not(HasSubstr("steps")));
  deployed.expectRoundTrip();
}

TEST_F(Configuration, StepsSpellOutAnyOrder) {
  const Deployed deployed(configured(R"(
classpath = ["host.jar"]
[[loader]]
name = "plugin"
classpath = ["plugin.jar"]
steps = [{ ask = "app", only = ["!api.A", "**"] }, { search = "plugin" }, { assume = "app", only = [["x.**"], ["glob:x.*"]] }]
)"));
  EXPECT_EQ(deployed.source("plugin", "api.A"), "plugin.jar");
  EXPECT_EQ(deployed.source("plugin", "lib.B"), "host.jar");
  EXPECT_EQ(deployed.source("plugin", "x.y.Z"), "assumed");
  EXPECT_EQ(deployed.source("plugin", "x.Z"), "nowhere");
  deployed.expectRoundTrip();
}

TEST_F(Configuration, MistakesGiveTheLineAndTheNearestName) {
  const std::pair<const char*, const char*> cases[] = {
      {"\nclaspath = []", ":2: unknown key 'claspath'; did you mean 'classpath'?"},
      {"classpath = \"a.jar\"", ":1: 'classpath' takes a list"},
      {"classpath = [\n\n\"a.jar", ":3: "},
      {"[rules]\nshadowed-clas = \"off\"", ":2: unknown rule 'shadowed-clas'; did you mean 'shadowed-class'?"},
      {"[rules]\nshadowed-class = \"eror\"", ":2: unknown value 'eror' for 'shadowed-class'; did you mean 'error'?"},
      {"[[loader]]\nname = \"a\"\nparent = \"ap\"", ":3: unknown loader 'ap'; did you mean 'app'?"},
      {"[[loader]]\nname = \"app\"", ":2: there already is a loader named 'app'"},
      {"[[loader]]\nname = \"a\"\nparent = \"b\"\n[[loader]]\nname = \"b\"\nparent = \"a\"",
       ":6: loader 'b' is its own"},
      {"[loader]\nname = \"a\"", ":1: 'loader' is a list of tables: write [[loader]]"},
      {"[[ignore]]\nrule = \"missing-class\"", ":1: 'reason' is required"},
      {"[[ignore]]\nrule = \"missing-class\"\nreason = \"r\"\nexpires = \"2030-02-30\"", ":4: 'expires' takes a date"},
      {"container = \"tomcatt\"", ":1: unknown container 'tomcatt'; did you mean 'tomcat'?"},
      {"extend = \"classlint.toml\"", ":1: files extend each other in a circle"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(refusal(configured(text)), HasSubstr(std::string("classlint.toml") + message));
  }
}

TEST_F(Configuration, TooManyLoadersAreRefused) {
  std::string text;
  for (int n = 0; n <= 10'000; ++n) text += "[[loader]]\n";
  EXPECT_THAT(refusal(configured(text)), HasSubstr("the limit is 10,000"));
}

TEST_F(Configuration, NearestFileIsFoundAndFlagsWin) {
  dir.file("classlint.toml", "classpath = [\"host.jar\"]\n[[entry]]\nmain = \"api.A\"");
  dir.file("a/b/keep", "");
  const ScopedDirectory below(dir / "a/b");
  EXPECT_THAT(Deployed({.mains = {"lib.B"}}).entries(), ElementsAre("app: lib.B"));
  EXPECT_THAT(Deployed({.mains = {"lib.B"}}).path(), ElementsAre("host.jar"));
  EXPECT_THAT(Deployed({.inputs = {dir / "plugin.jar"}, .config = dir / "classlint.toml"}).path(),
              ElementsAre("plugin.jar"));
}

TEST_F(Configuration, GeneratedFileExtendsTheUsersOwn) {
  dir.file("classlint.toml", R"(
classpath = ["plugin.jar"]
jvm-options = ["-Xbootclasspath/a:host.jar"]
[rules]
shadowed-class = "off"
[[ignore]]
rule = "missing-class"
reason = "optional"
expires = 2030-01-05
)");
  dir.jar("target/shop.war", {{"WEB-INF/lib/guava-19.0.jar", jarBytes(classesNamed("g.G"))}});
  const Deployed deployed({.config = dir.file("target/generated.toml", R"(
extend = "../classlint.toml"
build-tool = "maven"
inputs = ["shop.war"]
[[artifact]]
file = "../repository/guava-19.0.jar"
coordinates = "com.google.guava:guava:19.0"
via = ["org.apache.hive:hive-exec:3.1.3"]
overruled = [{ by = "org.apache.hadoop:hadoop-common:3.2.1", version = "27.0-jre" }]
build-file = "../pom.xml"
build-line = 42
)")});
  EXPECT_THAT(deployed.path("bootstrap"), ElementsAre("host.jar"));
  EXPECT_THAT(deployed.path("app"), testing::IsEmpty());
  const Policy& policy = deployed.description().policy;
  EXPECT_EQ(policy.levels.at("shadowed-class"), std::nullopt);
  EXPECT_EQ(policy.ignores.at(0).expires, "2030-01-05");
  EXPECT_EQ(policy.ignores.at(0).line, 6U);
  const Root& guava = deployed.deployment().loaders[deployed.loader("shop.war")].roots.at(0);
  const Artifact artifact = guava.artifact.value_or(Artifact());
  EXPECT_EQ(artifact.overruled.at(0).version, "27.0-jre");
  EXPECT_EQ(artifact.buildLine, 42U);
  deployed.expectRoundTrip();
}

}  // namespace
}  // namespace classlint::test
