// What the JVM throws must be among classlint's errors, and a program that runs must have none.
#include <gmock/gmock.h>

#include "analyzer/analysis.h"
#include "cli/session.h"
#include "tests/differential/campaign.h"
#include "tests/differential/generators.h"

namespace classlint::test::generated {
namespace {

struct Prediction {
  std::set<std::string> errors;
  std::string listing;
};

/// Checks all the programs as one deployment, in which each has its own loaders.
std::vector<Prediction> predict(const std::vector<Layout>& layouts, const TempDir& folder, const JdkHome& jdk) {
  std::string configuration;
  for (const Layout& layout : layouts) configuration += layout.configuration();
  const std::string file = folder.file("classlint.toml", configuration);
  // In process, since `check` would go on to simulate fixes, which costs many more analyses.
  Progress progress;
  Session session(progress);
  const Description description = must(session.describe({.config = file, .jdk = jdk.path}));
  const Report report = session.check(*must(session.analyze(description)), description.policy);
  std::vector<Prediction> predictions(layouts.size());
  for (const Finding& finding : report.findings) {
    const std::string subject = finding.subject.className + " " + finding.subject.member;
    const std::optional<size_t> slot = slotIn(subject + (finding.sites.empty() ? "" : finding.sites.front().className));
    const bool isError = finding.severity == Severity::Error;
    EXPECT_TRUE(slot || !isError) << "an error in no program: " << finding.rule << " " << subject;
    if (!slot || (!isError && finding.jvmError.empty())) continue;
    Prediction& prediction = predictions.at(*slot);
    if (isError) prediction.errors.insert(finding.jvmError.empty() ? finding.rule : finding.jvmError);
    for (StringRef remark : isError ? finding.remarks : std::vector<std::string>()) {
      if (remark.consume_front("It also throws ")) prediction.errors.insert(remark.split(':').first.str());
    }
    prediction.listing += classlint::format("classlint: {0} {1} {2} {3}\n", isError ? "error" : finding.evidence,
                                            finding.rule, subject, finding.jvmError);
  }
  return predictions;
}

/// A stack trace's messages.
std::string withoutFrames(StringRef output) {
  std::string text;
  for (const StringRef line : llvm::split(output, '\n')) {
    if (!line.empty() && line.front() != '\t') text += classlint::format("JVM: {0}\n", line);
  }
  return text;
}

/// java.lang.invoke wraps an error that it meets in another class, and classlint names that error.
bool wrapsPredictedError(const JvmVerdict& jvm, const Prediction& prediction) {
  const bool wraps = llvm::is_contained(
      std::array{"java.lang.BootstrapMethodError", "java.lang.InternalError", "java.lang.IllegalAccessError"},
      jvm.thrown);
  return wraps && llvm::any_of(prediction.errors, [&](const std::string& error) {
           return StringRef(jvm.output).contains("\nCaused by: " + error + ":");
         });
}

Judgement compare(const JvmVerdict& jvm, const Prediction& prediction) {
  Judgement judgement{.outcome = jvm.thrown.empty() ? "runs" : jvm.thrown,
                      .details = withoutFrames(jvm.output) + prediction.listing};
  if (jvm.thrown == kJvmCrashed) return judgement;
  // A handler took the initializer's own error, which is the one that classlint names.
  const bool poisoned = StringRef(jvm.output).contains("Could not initialize class");
  if (!prediction.errors.contains(jvm.thrown) && wrapsPredictedError(jvm, prediction)) {
    judgement.outcome += ", around the predicted error";
  } else if (poisoned && !prediction.errors.empty()) {
    judgement.outcome += ", after a failed initializer";
  } else if (jvm.thrown.empty() && !prediction.errors.empty()) {
    judgement.disagreement = "false alarm of " + *prediction.errors.begin();
  } else if (!jvm.thrown.empty() && prediction.errors.empty()) {
    judgement.disagreement = "missed " + jvm.thrown;
  } else if (!jvm.thrown.empty() && !prediction.errors.contains(jvm.thrown)) {
    judgement.disagreement = "mistook " + jvm.thrown + " for " + *prediction.errors.begin();
  }
  return judgement;
}

std::vector<Judgement> judge(const std::vector<Program>& programs, const JdkHome& jdk) {
  const TempDir folder;
  std::vector<Layout> layouts;
  layouts.reserve(programs.size());
  for (const Program& program : programs) layouts.push_back(deploy(program, slotPrefix(layouts.size()), folder.path()));
  const std::vector<JvmVerdict> verdicts = runOnJvm(layouts, folder.path(), jdk);
  std::vector<Judgement> judgements;
  llvm::transform(llvm::zip(verdicts, predict(layouts, folder, jdk)), std::back_inserter(judgements),
                  [](const auto& pair) { return compare(std::get<0>(pair), std::get<1>(pair)); });
  return judgements;
}

class Linkage : public ::testing::TestWithParam<unsigned> {};

TEST_P(Linkage, AgreesWithTheJvm) {
  const JdkHome jdk = findJdk(GetParam()).value();
  auto outcomes = runCampaign(
      {.generate = [&](uint64_t seed) { return generateLinkageProgram(seed * 100 + jdk.release, jdk.release); },
       .judge = [&](const std::vector<Program>& programs) { return judge(programs, jdk); },
       .defaultPrograms = 400});
  EXPECT_FALSE(outcomes.contains("java.lang.ClassFormatError")) << "the generator wrote a bad class file";
  // A campaign of crashes, or one in which nothing runs or nothing throws, would agree with anything.
  unsigned total = 0;
  for (const auto& [outcome, count] : outcomes) total += count;
  if (total < 100) return;
  EXPECT_LT(outcomes[std::string(kJvmCrashed)], total / 20);
  EXPECT_THAT(outcomes["runs"], testing::AllOf(testing::Gt(total / 10), testing::Lt(total - total / 10)));
}

INSTANTIATE_TEST_SUITE_P(, Linkage, ::testing::ValuesIn(availableReleases()),
                         [](const auto& test) { return "jdk" + std::to_string(test.param); });

}  // namespace
}  // namespace classlint::test::generated
