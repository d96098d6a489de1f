// The deployment that scripts/run checks when it has no arguments.
#include <gmock/gmock.h>

#include "tests/support/classlint.h"
#include "tests/support/java.h"

namespace classlint::test {
namespace {

TEST(Example, ShowsItsThreeFaults) {
  const TempDir folder;
  mustRun({sourcePath("scripts/build-example"), folder.path()}, {.environment = {{"JAVA_HOME", defaultJdk().path}}});
  const Outcome outcome = runClasslint({"check", "--format", "json"}, {.directory = folder.path()});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(summarizeFindings(outcome.json()),
              ::testing::IsSupersetOf({"warning shadowed-class org.example.text.Strings",
                                       "error missing-method org.example.text.Strings.abbreviate",
                                       "error loader-constraint org.example.session.Session",
                                       "error prohibited-package java.money.Amounts"}));

  // Users' baselines hold fingerprints, so one that an earlier release wrote must go on excusing every finding.
  const Outcome gate =
      runClasslint({"check", "--fail-on", "warning", "--baseline", sourcePath("fixtures/example-baseline.json")},
                   {.directory = folder.path()});
  EXPECT_EQ(gate.status, 0) << gate;
  EXPECT_THAT(gate.out, ::testing::Not(::testing::HasSubstr("Mended")));
}

}  // namespace
}  // namespace classlint::test
