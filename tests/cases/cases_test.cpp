// Runs each case of fixtures/cases on a real JVM and through classlint. Both must say what the case says.
#include <cstdlib>
#include <memory>

#include <gmock/gmock.h>
#include <llvm/Support/Regex.h>

#include "tests/cases/builder.h"
#include "tests/support/classlint.h"

namespace classlint::test {
namespace {

using llvm::json::Object;
using ::testing::Contains;
using ::testing::Not;

const std::vector<Case>& allCases() {
  const char* const folder = std::getenv("CLASSLINT_CASES_FOLDER");
  static const std::vector<Case> kCases = readCases(folder != nullptr ? folder : sourcePath("fixtures/cases"));
  return kCases;
}

bool namesSubject(const Object& finding, const std::vector<std::string>& names) {
  const std::string subject = textAt(finding, "subject");
  return names.empty() || llvm::any_of(names, [&](const std::string& name) {
           return subject.find('"' + name + '"') != std::string::npos ||
                  subject.find('/' + name + '"') != std::string::npos;
         });
}

/// One variant of a case, deployed in a folder.
class Trial {
 public:
  Trial(const Case& subject, const Variant& variant, const Builder& builder)
      : subject_(subject), expect_(subject.expect), variant_(variant), jdk_(jdkFor(variant.jdk).value()) {
    builder.deploy(subject, variant, folder_);
    if (const char* keep = std::getenv("CLASSLINT_KEEP")) {
      writeTree(format("{0}/{1}/{2}", keep, subject.name, variant.name), readTree(folder_.path()));
    }
  }

  void judge() {
    ASSERT_NO_FATAL_FAILURE(runJvm());
    SCOPED_TRACE("the JVM: " + StringRef(jvm_.output).take_front(400).str());
    judgeReport(ask({"check"}));
    if (subject_.alsoByRelease && jdk_.release < defaultJdk().release) {
      SCOPED_TRACE("with --release");
      judgeReport(ask({"check", "--release", std::to_string(jdk_.release)}, defaultJdk()));
    }
    if (variant_.name == "broken") return;
    for (const auto& [name, kind] : expect_.uses) judgeUses(name, kind);
    if (!expect_.order.empty()) judgeOrder();
  }

 private:
  [[nodiscard]] bool jvmMisbehaved() const {
    return expect_.output.empty() ? !jvm_.thrown.empty() : llvm::Regex(expect_.output).match(jvm_.output);
  }

  void runJvm() {
    const bool broken = variant_.name == "broken";
    unsigned attempts = broken ? subject_.attempts : 1;
    do {
      jvm_ = runOnJvm({variant_.layout}, folder_.path(), jdk_).front();
    } while (--attempts > 0 && !jvmMisbehaved());
    ASSERT_EQ(jvmMisbehaved(), broken) << "the JVM disagrees with the case:\n" << jvm_.output;
    ASSERT_TRUE(broken || jvm_.thrown.empty()) << "the JVM disagrees with the case:\n" << jvm_.output;
    if (broken && expect_.output.empty() && !expect_.jvmError.empty()) {
      ASSERT_EQ(jvm_.thrown, expect_.jvmError) << "the JVM disagrees with the case";
    }
  }

  [[nodiscard]] Object ask(const std::vector<std::string>& command) const { return ask(command, jdk_); }

  [[nodiscard]] Object ask(std::vector<std::string> command, const JdkHome& jdk) const {
    command.insert(command.end(), {"--config", "classlint.toml", "--jdk", jdk.path, "--format", "json"});
    const Outcome outcome = runClasslint(command, {.directory = folder_.path()});
    EXPECT_THAT(outcome.status, ::testing::AnyOf(0, 1)) << outcome.err;
    return outcome.json();
  }

  [[nodiscard]] bool concerns(const Object& finding) const {
    return (expect_.rule.empty() || textAt(finding, "rule") == expect_.rule) && namesSubject(finding, expect_.names);
  }

  [[nodiscard]] bool predicts(const Object& finding) const {
    const std::string& error = expect_.output.empty() && !jvm_.thrown.empty() ? jvm_.thrown : expect_.jvmError;
    return concerns(finding) && llvm::is_contained(expect_.severities, textAt(finding, "severity")) &&
           (error.empty() || textAt(finding, "jvm_error") == error);
  }

  void judgeReport(const Object& report) const {
    const std::vector<Object> findings = objectsAt(report, "findings");
    std::string listing = "classlint:";
    for (const auto& [finding, summary] : llvm::zip(findings, summarizeFindings(report))) {
      listing += format("\n  {0} {1} {2}", summary, textAt(finding, "jvm_error"), textAt(finding, "reason"));
    }
    const bool predicted = llvm::any_of(findings, [&](const Object& finding) { return predicts(finding); });
    if (variant_.name == "broken") {
      EXPECT_TRUE(predicted) << "missed " << expect_.rule << "; " << listing;
      return;
    }
    const bool alarmed = llvm::any_of(findings, [&](const Object& finding) {
      const std::string severity = textAt(finding, "severity");
      return severity == "error" ||
             (severity == "warning" && llvm::is_contained(expect_.quiet, textAt(finding, "rule")));
    });
    EXPECT_FALSE(alarmed) << "a false alarm; " << listing;
    if (variant_.name == "harmless") {
      EXPECT_TRUE(expect_.rule.empty() || llvm::any_of(findings, [&](const Object& each) { return concerns(each); }))
          << "the demoted " << expect_.rule << " should stay in the report; " << listing;
    } else {
      EXPECT_FALSE(predicted && !expect_.names.empty()) << "still reported after the fix; " << listing;
    }
  }

  void judgeUses(const std::string& name, const std::string& kind) const {
    EXPECT_EQ(llvm::is_contained(jvm_.initializedClasses(), name), kind == "active") << name << " on the JVM";
    std::vector<std::string> kinds;
    for (const Object& use : objectsAt(ask({"triggers", name}), "uses")) kinds.push_back(textAt(use, "kind"));
    EXPECT_THAT(kinds, Contains(kind)) << name;
    if (kind == "passive") {
      EXPECT_THAT(kinds, Not(Contains("active"))) << name;
    }
  }

  [[nodiscard]] bool printsWhenInitialized(const std::string& name) const {
    return llvm::any_of(subject_.libraries, [&](const auto& library) {
      return llvm::any_of(library.second.files,
                          [&](const auto& file) { return StringRef(file.second).contains("\"init " + name + '"'); });
    });
  }

  void judgeOrder() const {
    EXPECT_EQ(jvm_.initializedClasses(), expect_.order) << "on the JVM";
    std::vector<std::string> predicted;
    for (const Object& event : objectsAt(ask({"trace"}), "events")) {
      const std::string name = textAt(event, "class");
      if (textAt(event, "event") == "initialize" && printsWhenInitialized(name)) predicted.push_back(name);
    }
    EXPECT_EQ(predicted, expect_.order);
  }

  const Case& subject_;
  const Expectation& expect_;
  const Variant& variant_;
  JdkHome jdk_;
  TempDir folder_;
  JvmVerdict jvm_;
};

class Cases : public ::testing::TestWithParam<size_t> {
 protected:
  /// Builds only what --gtest_filter leaves.
  static void SetUpTestSuite() {
    const ::testing::TestSuite& suite = *::testing::UnitTest::GetInstance()->current_test_suite();
    std::vector<const Case*> selected;
    for (int index = 0; index < suite.total_test_count(); ++index) {
      const Case& subject = allCases()[index];
      if (suite.GetTestInfo(index)->should_run() && !missingJdk(subject)) selected.push_back(&subject);
    }
    builder = std::make_unique<Builder>();
    builder->build(selected);
  }

  static void TearDownTestSuite() { builder.reset(); }

  static inline std::unique_ptr<Builder> builder;
};

TEST_P(Cases, Agree) {
  const Case& subject = allCases()[GetParam()];
  if (const std::optional<unsigned> release = missingJdk(subject)) GTEST_SKIP() << "needs JDK " << *release;
  for (const Variant& variant : subject.variants) {
    SCOPED_TRACE(subject.file + ", " + variant.name);
    Trial(subject, variant, *builder).judge();
  }
}

INSTANTIATE_TEST_SUITE_P(, Cases, ::testing::Range(size_t{0}, allCases().size()),
                         [](const auto& test) { return allCases()[test.param].name; });

}  // namespace
}  // namespace classlint::test
