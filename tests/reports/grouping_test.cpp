#include <random>

#include <gmock/gmock.h>

#include "tests/reports/samples.h"

namespace classlint::test {
namespace {

std::vector<std::string> titlesOf(const Report& report) {
  std::vector<std::string> titles;
  for (const Cause& cause : report.causes) titles.push_back(cause.title);
  return titles;
}

std::vector<Finding> mixedFindings() {
  Finding accepted = makeFinding("missing-method", Severity::Error, "p.Old", "accepted");
  accepted.status = Finding::Status::Baselined;
  Finding throwing = makeFinding("missing-method", Severity::Warning, "p.T", "throws");
  throwing.jvmError = "java.lang.NoSuchMethodError";
  return {accepted,
          makeFinding("missing-class", Severity::Note, "p.N", "noted"),
          makeFinding("shadowed-class", Severity::Warning, "p.W", "differs"),
          throwing,
          makeFinding("missing-method", Severity::Error, "p.A", "one error"),
          makeFinding("shadowed-class", Severity::Note, "p.B", "two errors"),
          makeFinding("missing-method", Severity::Error, "p.C", "two errors"),
          makeFinding("missing-method", Severity::Error, "p.D", "two errors"),
          makeFinding("unreadable-input", Severity::Error, "", "unread")};
}

TEST(Grouping, PutsWhatToFixFirstAtTheTop) {
  const Report report = makeReport(mixedFindings());
  EXPECT_THAT(titlesOf(report),
              testing::ElementsAre("unread", "two errors", "one error", "throws", "differs", "noted", "accepted"));
  EXPECT_EQ(leadOf(report, report.causes[1]).subject.className, "p.C");
  EXPECT_EQ(report.causes[1].findings.size(), 3U);
}

TEST(Grouping, DoesNotDependOnTheOrderOfArrival) {
  std::vector<Finding> findings = mixedFindings();
  const std::string expected = render("json", makeReport(findings));
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    std::shuffle(findings.begin(), findings.end(), random);
    EXPECT_EQ(render("json", makeReport(findings)), expected);
  }
}

TEST(Gate, FailsAtOrAboveItsLevel) {
  Report report = makeReport({makeFinding("shadowed-class", Severity::Warning, "p.W")});
  EXPECT_TRUE(passes(report));
  for (const Severity level : {Severity::Warning, Severity::Note}) {
    report.gate.failOn = level;
    EXPECT_FALSE(passes(report));
  }
  report.gate.failOn.reset();
  EXPECT_TRUE(passes(report));
}

}  // namespace
}  // namespace classlint::test
