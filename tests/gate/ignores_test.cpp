#include "gate/ignores.h"

#include <gmock/gmock.h>

#include "tests/reports/samples.h"

namespace classlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Report ignoring(Finding finding, std::string subject, std::string expires = {}) {
  const Ignore ignore{finding.rule, std::move(subject), "we know", std::move(expires), "classlint.toml", 7};
  Report report = makeReport({std::move(finding)});
  applyIgnores(report, {ignore}, "2030-06-15");
  return report;
}

Finding absent() { return makeFinding("missing-class", Severity::Error, "org.tls.deep.Engine"); }

TEST(Ignores, CoverWhatTheirPatternMatches) {
  const Report report = ignoring(absent(), "org.tls.**");
  EXPECT_TRUE(passes(report));
  EXPECT_EQ(report.findings[0].statusReason, "we know");
  EXPECT_THAT(report.gate.notices, testing::IsEmpty());

  Finding sealed = makeFinding("sealing-violation", Severity::Error, "");
  sealed.subject.package = "org.tls";
  EXPECT_TRUE(passes(ignoring(sealed, "org.tls.**")));
}

TEST(Ignores, AreReportedWhenTheyMatchNothing) {
  const Report report = ignoring(absent(), "org.tls.*");
  EXPECT_FALSE(passes(report));
  EXPECT_THAT(report.gate.notices,
              ElementsAre("classlint.toml:7: the ignore for missing-class org.tls.* matches nothing, and can go."));
}

TEST(Ignores, HoldThroughTheirLastDay) {
  EXPECT_TRUE(passes(ignoring(absent(), "", "2030-06-15")));
  const Report expired = ignoring(absent(), "", "2030-06-14");
  EXPECT_FALSE(passes(expired));
  EXPECT_THAT(expired.gate.notices, ElementsAre(HasSubstr("expired after 2030-06-14")));
  EXPECT_THAT(currentDate(), testing::MatchesRegex("2[0-9]{3}-[01][0-9]-[0-3][0-9]"));
}

TEST(Ignores, NeverExcuseUnreadInput) {
  const Report report = ignoring(makeFinding("unreadable-input", Severity::Error, ""), "");
  EXPECT_FALSE(passes(report));
  EXPECT_THAT(report.gate.notices, ElementsAre(HasSubstr("was not read")));
}

}  // namespace
}  // namespace classlint::test
