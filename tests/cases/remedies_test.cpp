// For each case that throws: `explain` must trace the JVM's own output to the fault, and a fix that `check` has
// simulated must make the JVM run.
#include <regex>

#include <gmock/gmock.h>

#include "tests/cases/builder.h"
#include "tests/support/classlint.h"

namespace classlint::test {
namespace {

using llvm::json::Object;

/// The guard and path cases throw the same errors again, and would double the time.
std::vector<Case> readThrowingCases() {
  const char* const folder = std::getenv("CLASSLINT_CASES_FOLDER");
  std::vector<Case> cases = readCases(folder != nullptr ? folder : sourcePath("fixtures/cases"));
  const std::regex wanted("(seeds|semantics|linkage|loaders|jdk)[/\\\\][^/\\\\]*$");
  llvm::erase_if(cases, [&](const Case& each) {
    return each.variants.front().name != "broken" || each.expect.rule.empty() ||
           !std::regex_search(each.file, wanted) || missingJdk(each);
  });
  return cases;
}

const std::vector<Case>& throwingCases() {
  static const std::vector<Case> kCases = readThrowingCases();
  return kCases;
}

LoaderLayout& loaderNamed(Layout& layout, const std::string& name) {
  return *llvm::find_if(layout.loaders, [&](const LoaderLayout& loader) { return loader.name == name; });
}

/// The path that holds a jar, in the named loader or else in any. Null if a wildcard or an option brings the jar in.
std::vector<std::string>* pathWith(Layout& layout, const std::string& jar, const std::string& loader) {
  if ((loader.empty() || loader == "app") && llvm::is_contained(layout.classPath, jar)) return &layout.classPath;
  for (LoaderLayout& each : layout.loaders) {
    if ((loader.empty() || loader == each.name) && llvm::is_contained(each.classPath, jar)) return &each.classPath;
  }
  return nullptr;
}

/// Does what the words of a fix say, as a user would. False if the layout does not list the jar by that name.
bool follow(const std::string& action, Layout& layout) {
  std::smatch words;
  const auto says = [&](const char* pattern) { return std::regex_match(action, words, std::regex(pattern)); };
  if (says(R"re(make loader (\S+) ask its parent first for "(\S+)")re")) {
    loaderNamed(layout, words[1]).parentFirst.push_back(words[2]);
    return true;
  }
  const bool moves = says(R"(move (\S+) from loader (\S+) to loader (\S+))");
  const bool reorders = !moves && says(R"(put (\S+) before (\S+?)(?: in loader (\S+?))?(?:, by naming.*)?)");
  if (!moves && !reorders && !says(R"(remove (\S+)(?: from loader (\S+))?)"))
    throw std::runtime_error("unknown fix: " + action);

  const std::string jar = words[1];
  std::vector<std::string>* path = pathWith(layout, jar, words[reorders ? 3 : 2]);
  if (path == nullptr) return false;
  std::erase(*path, jar);
  if (reorders) path->insert(llvm::find(*path, words[2].str()), jar);
  if (moves) (words[3] == "app" ? layout.classPath : loaderNamed(layout, words[3]).classPath).push_back(jar);
  return true;
}

class Remedy : public ::testing::TestWithParam<size_t> {
 protected:
  static void SetUpTestSuite() {
    std::vector<const Case*> all;
    for (const Case& subject : throwingCases()) all.push_back(&subject);
    builder = std::make_unique<Builder>();
    builder->build(all);
  }

  static void TearDownTestSuite() {
    builder.reset();
    // A filter may choose a few cases that have no fix to simulate.
    if (explained >= 50) {
      EXPECT_GT(followed, explained / 10) << "few fixes were simulated";
    }
  }

  static inline std::unique_ptr<Builder> builder;
  static inline unsigned explained = 0;
  static inline unsigned followed = 0;
};

TEST_P(Remedy, Holds) {
  const Case& subject = throwingCases()[GetParam()];
  const Variant& broken = subject.variants.front();
  const JdkHome jdk = jdkFor(broken.jdk).value();
  const TempDir folder;
  builder->deploy(subject, broken, folder);
  const JvmVerdict jvm = runOnJvm({broken.layout}, folder.path(), jdk).front();
  if (jvm.thrown.empty()) return;  // It misbehaves in another way.
  SCOPED_TRACE(subject.file + "\n" + StringRef(jvm.output).take_front(700).str());

  const Outcome outcome = runClasslint({"explain", "--jdk", jdk.path, "--format", "json"},
                                       {.directory = folder.path(), .input = jvm.output});
  const std::vector<Object> answers = objectsAt(outcome.json(), "explanations");
  const auto answer = llvm::find_if(answers, [&](const Object& each) {
    return textAt(each, "finding.rule") == subject.expect.rule || textAt(each, "finding.jvm_error") == jvm.thrown;
  });
  ASSERT_TRUE(answer != answers.end()) << outcome.out;
  EXPECT_EQ(textAt(*answer, "verdict"), "explained");
  EXPECT_NE(textAt(*answer, "fix.action"), "");

  ++explained;

  Layout mended = broken.layout;
  if (valueAt(*answer, "fix.simulation") == nullptr || !follow(textAt(*answer, "fix.action"), mended)) return;
  ++followed;
  const JvmVerdict after = runOnJvm({mended}, folder.path(), jdk).front();
  EXPECT_EQ(after.thrown, "") << "after \"" << textAt(*answer, "fix.action") << "\":\n" << after.output;
  RecordProperty("fix", textAt(*answer, "fix.action"));
}

INSTANTIATE_TEST_SUITE_P(, Remedy, ::testing::Range(size_t{0}, throwingCases().size()),
                         [](const auto& test) { return throwingCases()[test.param].name; });

}  // namespace
}  // namespace classlint::test
