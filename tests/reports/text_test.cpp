#include <gmock/gmock.h>

#include "tests/reports/samples.h"

namespace classlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Report chainOf(unsigned calls) {
  Finding finding = makeFinding("missing-method", Severity::Error, "p.Codec", "old.jar hides new.jar");
  finding.jvmError = "java.lang.NoSuchMethodError";
  finding.message = "void p.Codec.reset()";
  for (unsigned line = 1; line <= calls; ++line) {
    finding.path.push_back(
        {.className = "c.Main", .method = "step", .sourceFile = "Main.java", .line = line, .archive = "app.jar"});
  }
  return makeReport({finding, makeFinding("missing-method", Severity::Error, "p.Other", finding.cause)});
}

TEST(Text, ReadsLikeAStackTrace) {
  Report report = chainOf(2);
  report.entries = {{.what = "c.Main", .origin = "--main"}};
  report.causes[0].fix = Fix{.action = "remove old.jar", .simulation = Fix::Simulation{.errorsGone = 2}};
  EXPECT_EQ(render("text", report), R"(error[missing-method]: old.jar hides new.jar
  java.lang.NoSuchMethodError: void p.Codec.reset()
    at c.Main.step(Main.java:2)  [app.jar]
    at c.Main.step(Main.java:1)  [app.jar]
  1 more finding has this cause.
  fix: remove old.jar (simulated: 2 errors go, none appear)

Entry point: c.Main (--main).
--verbose shows every finding; --output html=FILE writes a page to browse.
Failed: 2 errors in 2 archives (3,400 classes), on Java 17.
)");
}

TEST(Text, KeepsBothEndsOfALongChain) {
  const std::string text = render("text", chainOf(40));
  EXPECT_THAT(text, HasSubstr("(Main.java:36)  [app.jar]\n    ... 32 more calls\n    at c.Main.step(Main.java:3)"));
  EXPECT_THAT(render("text", chainOf(40), {.verbose = true}), HasSubstr("Main.java:20"));
}

TEST(Text, SaysHowToNameAnEntryPoint) { EXPECT_THAT(render("text", makeReport({})), HasSubstr("--main CLASS")); }

TEST(Text, StaysShortAndCountsWhatItLeavesOut) {
  std::vector<Finding> findings;
  for (int index = 0; index < 2000; ++index) {
    const std::string number = std::to_string(index);
    findings.push_back(
        makeFinding("missing-class", Severity::Warning, "p.W" + number, "cause " + std::to_string(index % 200)));
    findings.push_back(makeFinding("missing-class", Severity::Note, "p.N" + number, "optional"));
  }
  const Report report = makeReport(findings);
  const std::string text = render("text", report);
  EXPECT_LT(StringRef(text).count('\n'), 100U);
  EXPECT_THAT(text, HasSubstr("Not shown: 188 more causes of warnings"));
  EXPECT_THAT(text, HasSubstr("Passed: 2,000 warnings and 2,000 notes"));
  EXPECT_THAT(text, Not(HasSubstr("p.N")));
  EXPECT_THAT(render("text", report, {.verbose = true}), HasSubstr("p.N1999"));
}

TEST(Text, ShowsNotesThatFailTheGate) {
  Report report = makeReport({makeFinding("missing-class", Severity::Note, "p.N")});
  report.gate.failOn = Severity::Note;
  EXPECT_THAT(render("text", report), HasSubstr("about p.N"));
}

TEST(Printable, KeepsLettersAndEscapesWhatActs) {
  EXPECT_EQ(printable("Größe.類"), "Größe.類");
  EXPECT_EQ(printable("a\x1b[2J\r\nb"), R"(a\u001b[2J\u000d\u000ab)");
  EXPECT_EQ(printable("\xc2\x9b"), R"(\u009b)");
  EXPECT_EQ(printable("a\xff\xed\xa0\x80\xe2"), R"(a\xff\xed\xa0\x80\xe2)");
}

TEST(Shortened, NeverCutsACharacter) {
  EXPECT_EQ(shortened("äääää", 8), "ää...");
  EXPECT_EQ(shortened("ääää", 8), "ääää");
}

}  // namespace
}  // namespace classlint::test
