// A web application built by Spring Boot's own plugin: quiet while it starts, and named when it does not.
#include <gmock/gmock.h>

#include "tests/containers/fetch.h"
#include "tests/containers/tomcat.h"
#include "tests/support/classlint.h"
#include "tests/support/java.h"

namespace classlint::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Texts = std::vector<std::string>;

class BootApplication : public testing::TestWithParam<std::string> {
 protected:
  struct Verdicts {
    std::string output;  ///< Of the real start-up.
    Texts findings;
  };

  [[nodiscard]] Verdicts buildAndStart(Texts options) const {
    const TempDir dir;
    const bool war = GetParam() == "war";
    if (war) options.insert(options.end(), {"-Dshop.packaging=war", "-Dshop.tomcat=provided"});
    options.insert(options.end(), {"-Dmaven.test.skip", "package"});
    maven(dir.tree("shop", readTree(sourcePath("tests/containers/shop"))), options);
    const std::string archive = dir / ("shop/target/shop." + GetParam());

    Texts start = {"-jar", archive};
    Texts check = {"check", archive, "--format", "json"};
    if (war) {
      const std::string home = fetchTomcat("10.1.34");
      dir.file("base/webapps/shop.war", readFile(archive));
      start = prepareTomcat(home, dir / "base");
      check.insert(check.end(), {"--container", "tomcat=" + home});
    }
    const Outcome started = runJava(start, {.directory = dir.path(), .timeoutSeconds = 240});
    return {started.out + started.err, summarizeFindings(runClasslint(check).json())};
  }
};

TEST_P(BootApplication, HasNoErrorWhileItStarts) {
  const Verdicts verdicts = buildAndStart({});
  EXPECT_THAT(verdicts.output, HasSubstr("The shop has started"));
  EXPECT_THAT(verdicts.findings, Not(Contains(StartsWith("error"))));
}

TEST_P(BootApplication, NamesTheCrashOfADowngradedLibrary) {
  const Verdicts verdicts = buildAndStart({"-Dsnakeyaml.version=1.17"});
  EXPECT_THAT(verdicts.output, Not(HasSubstr("The shop has started")));
  EXPECT_THAT(verdicts.output, HasSubstr("NoClassDefFoundError: org/yaml/snakeyaml/inspector/TagInspector"));
  EXPECT_THAT(verdicts.findings, Contains("error missing-class org.yaml.snakeyaml.inspector.TagInspector"));
}

INSTANTIATE_TEST_SUITE_P(, BootApplication, testing::Values("jar", "war"));

}  // namespace
}  // namespace classlint::test
