#include <llvm/Support/Program.h>

#include "cli/command.h"
#include "tests/cli/project.h"

namespace classlint::test {
namespace {

TEST(Usage, AMistakeGetsTheNearestRightWord) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes = {
      {{"chekc"}, "did you mean 'check'?"},
      {{"check", "--basline", "b"}, "did you mean '--baseline'?"},
      {{"check", "--format=sraif"}, "did you mean 'sarif'?"},
      {{"check", "--output", "htm=x"}, "did you mean 'html'?"},
      {{"check", "--output", "x.html"}, "FORMAT=FILE"},
      {{"check", "--fail-on", "warn"}, "warning"},
      {{"check", "--jobs", "0"}, "above zero"},
      {{"check", "--jdk"}, "--jdk"},
      {{"check", "--update-baseline"}, "--baseline"},
      {{"rules", "missing-methd"}, "did you mean 'missing-method'?"},
      {{"diff", "a.jar"}, "NEW"},
      {{}, "name a command"},
  };
  for (const auto& [words, hint] : mistakes) {
    const Outcome outcome = runClasslint(words);
    EXPECT_EQ(outcome.status, 2) << outcome;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(hint));
  }
}

TEST(Usage, EveryOptionIsInTheHelpTheManPageAndTheDocs) {
  std::string manual = runClasslint({"manual"}).out;
  std::erase(manual, '\\');
  const std::string docs = readFile(sourcePath("docs/commands.md"));
  EXPECT_THAT(runClasslint({"--version"}).out, testing::MatchesRegex("classlint [0-9.]+\n"));
  for (const Command& command : commands()) {
    const Outcome help = runClasslint({command.name, "--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(docs, HasSubstr("classlint " + command.name));
    for (const Option& option : command.options) {
      for (const std::string& text : {help.out, manual, docs})
        EXPECT_NE(text.find(option.name), std::string::npos) << command.name << ' ' << option.name;
    }
  }
}

TEST(Usage, TheRulePagesAreCurrent) {
  EXPECT_TRUE(readFile(sourcePath("docs/rules.md")) == runClasslint({"rules", "--format", "markdown"}).out)
      << "run: classlint rules --format markdown > docs/rules.md";
}

/// What a shell prints for a script, in which $1 or $argv is the file of its completions; nothing if it is absent.
std::optional<std::string> inShell(const std::string& shell, const std::string& script) {
  const auto program = llvm::sys::findProgramByName(shell);
  if (!program) return std::nullopt;
  const TempDir folder;
  return mustRun({*program, folder.file("script", script),
                  folder.file("_classlint", runClasslint({"completions", shell}).out)})
      .out;
}

TEST(Completions, WorkInBash) {
  const auto offered = inShell("bash", R"sh(source "$1"
      try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _classlint; echo "${COMPREPLY[*]}"; }
      try classlint di; try classlint check --upd; try classlint check --format j; try classlint rules missing-f)sh");
  if (!offered) GTEST_SKIP() << "needs bash";
  EXPECT_EQ(*offered, "diff\n--update-baseline\njson junit\nmissing-field\n");
}

TEST(Completions, WorkInFish) {
  const auto offered = inShell("fish", "source $argv[1]; complete -C 'classlint check --format sa'");
  if (!offered) GTEST_SKIP() << "needs fish";
  EXPECT_THAT(*offered, testing::StartsWith("sarif"));
}

TEST(Completions, GiveZshEachOption) {
  const auto offered =
      inShell("zsh", "_arguments() { print -l -- $@ }; words=(classlint check ''); CURRENT=3; source $1");
  if (!offered) GTEST_SKIP() << "needs zsh";
  EXPECT_THAT(*offered, HasSubstr(":LEVEL:(error warning note never)\n"));
}

using Check = Project;

TEST_F(Check, TakesAClassPathInJavasSpellings) {
  for (const char* option : {"-cp", "-classpath", "--class-path"}) {
    const Outcome outcome =
        classlint({"check", option, joinPaths({"app.jar", "codec-2.0.jar", "legacy.jar"}), "--main", "shop.Main"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("Entry point: shop.Main (--main)"));
  }
}

TEST_F(Check, FailsAtTheChosenLevel) {
  configure({"codec-2.0.jar", "codec-1.0.jar", "legacy.jar"});
  EXPECT_EQ(classlint({"check"}).status, 0);
  EXPECT_EQ(classlint({"check", "--fail-on", "WARNING"}).status, 1);
  configure({});
  EXPECT_EQ(classlint({"check"}).status, 1);
  EXPECT_EQ(classlint({"check", "--fail-on", "never"}).status, 0);
}

TEST_F(Check, ColoursOnlyOnRequestWhenNotOnATerminal) {
  configure({});
  const Outcome plain = classlint({"check", "--timings"});
  EXPECT_THAT(plain.out + plain.err, Not(HasSubstr("\x1b")));
  EXPECT_THAT(plain.err, HasSubstr(" ms  total\n"));
  EXPECT_THAT(classlint({"check", "--color", "always", "--output", "text=saved.txt"}).out, HasSubstr("\x1b["));
  EXPECT_EQ(readFile(folder / "saved.txt"), plain.out);
}

TEST_F(Check, WritesSeveralReportsThatDoNotDependOnTheThreads) {
  configure({"codec-1.0.jar", "codec-2.0.jar"});
  folder.file("a.html", "an older report");
  EXPECT_EQ(classlint({"check", "--output", "html=a.html", "--output", "sarif=a.sarif"}).status, 1);
  EXPECT_TRUE(readFile(folder / "a.html") == classlint({"check", "--format", "html", "--jobs", "1"}).out);
  EXPECT_EQ(readFile(folder / "a.sarif"), classlint({"check", "--format", "sarif"}).out);
}

TEST_F(Check, RefusesToWriteOverAnInput) {
  configure({"codec-2.0.jar"});
  const Files before = readTree(folder.path());
  for (const char* output :
       {"json=app.jar", "json=./codec-2.0.jar", "json=classlint.toml", "json=absent/report.json"}) {
    EXPECT_EQ(classlint({"check", "--output", output}).status, 2) << output;
  }
  EXPECT_TRUE(readTree(folder.path()) == before);
}

}  // namespace
}  // namespace classlint::test
