#include <gmock/gmock.h>

#include "gate/baseline_file.h"
#include "tests/reports/samples.h"
#include "tests/support/files.h"

namespace classlint::test {
namespace {

using testing::HasSubstr;

Report compared(std::vector<Finding> before, std::vector<Finding> after) {
  Report report = makeReport(std::move(after));
  applyBaseline(report, makeBaseline(makeReport(std::move(before)), Severity::Warning), "base.json");
  return report;
}

Finding error(const std::string& name) { return makeFinding("missing-class", Severity::Error, name); }
Finding warning(const std::string& name) { return makeFinding("missing-class", Severity::Warning, name); }

TEST(Baseline, ExcusesOnlyWhatItKnows) {
  EXPECT_TRUE(passes(compared({error("A")}, {error("A")})));
  EXPECT_EQ(tally(compared({error("A")}, {error("A"), error("B")})).errors, 1U);
  EXPECT_EQ(tally(compared({error("A")}, {error("A"), error("A")})).errors, 1U);
}

TEST(Baseline, CountsARiseAsNew) {
  const Report risen = compared({warning("A")}, {error("A")});
  EXPECT_FALSE(passes(risen));
  EXPECT_THAT(risen.gate.mended, testing::IsEmpty());
  EXPECT_EQ(tally(compared({error("A")}, {warning("A")})).baselined, 1U);
}

TEST(Baseline, ListsWhatIsMended) {
  EXPECT_THAT(render("text", compared({error("A"), error("B")}, {error("A")})),
              HasSubstr("Mended since base.json: 1 finding\n  error[missing-class]: B\n"));
}

TEST(Baseline, GivesAnIgnoredFindingOnlyAnEntryThatIsLeftOver) {
  Finding ignored = error("A");
  ignored.status = Finding::Status::Ignored;
  EXPECT_TRUE(passes(compared({ignored, error("A")}, {ignored, error("A")})));
  EXPECT_THAT(compared({error("A")}, {ignored}).gate.mended, testing::IsEmpty());
}

TEST(Baseline, NeverExcusesUnreadInput) {
  const Finding unread = makeFinding("unreadable-input", Severity::Error, "");
  Report report = makeReport({unread});
  EXPECT_THAT(makeBaseline(report, Severity::Note), testing::IsEmpty());
  applyBaseline(report,
                {{unread.rule, "", unread.fingerprint, Severity::Error}, {"missing-class", "A", "a", Severity::Error}},
                "edited.json");
  EXPECT_FALSE(passes(report));
  EXPECT_THAT(report.gate.mended, testing::IsEmpty());
}

TEST(BaselineFile, HasOneSortedLineAFindingAndReadsBack) {
  const Baseline baseline =
      makeBaseline(makeReport({error("b\"["), warning("a"), makeFinding("x", Severity::Note, "n")}), Severity::Warning);
  std::string text;
  llvm::raw_string_ostream out(text);
  writeBaseline(out, baseline);
  EXPECT_EQ(text, R"({
  "version": 1,
  "findings": [
    {"rule": "missing-class", "subject": "a", "severity": "warning", "fingerprint": "missing-class-a"},
    {"rule": "missing-class", "subject": "b\"[", "severity": "error", "fingerprint": "missing-class-b\"["}
  ]
}
)");
  EXPECT_EQ(must(parseBaseline(text, "b.json")), baseline);
}

TEST(BaselineFile, RefusesDamageByName) {
  for (const std::string& text :
       {std::string(), std::string("<<<<<<< HEAD"), std::string("[]"), std::string(R"({"version": 1})"),
        std::string(R"({"version": 1, "findings": [{"rule": 3}]})"), std::string(1'000'000, '[')}) {
    EXPECT_THAT(errorOf(parseBaseline(text, "b.json")), HasSubstr("b.json is damaged")) << text.substr(0, 50);
  }
  EXPECT_THAT(errorOf(parseBaseline(R"({"version": 2})", "b.json")), HasSubstr("needs a newer classlint"));
}

}  // namespace
}  // namespace classlint::test
