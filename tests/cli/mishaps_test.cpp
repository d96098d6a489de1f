// What goes wrong around a run, and files as people really save them.
#include <filesystem>

#include <llvm/Support/Program.h>

#include "tests/cli/project.h"

namespace classlint::test {
namespace {

class Mishap : public Project {
 protected:
  /// Runs a script in which `check` is that command.
  [[nodiscard]] Outcome shell(const std::string& script) const {
    return run({llvm::sys::findProgramByName("bash").get(), "-c",
                R"(check() { "$0" check --jdk "$JAVA_HOME" "$@"; }; )" + script, classlintPath()},
               {.directory = folder.path(), .environment = {{"JAVA_HOME", defaultJdk().path}}});
  }
};

TEST_F(Mishap, AFullDiskIsTroubleAndLeavesTheOldFiles) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "needs /dev/full";
  configure({"codec-1.0.jar", "legacy.jar"});
  folder.file("a.html", "an older report");
  EXPECT_EQ(shell("check --baseline known.json --update-baseline").status, 0);
  const Files before = readTree(folder.path());
  EXPECT_EQ(shell("check >/dev/full").status, 2);
  // A limit on the size of files stands in for a disk that fills.
  EXPECT_EQ(shell("ulimit -f 8; check --output html=a.html >/dev/null").status, 2);
  EXPECT_EQ(shell("ulimit -f 0; check --baseline known.json --update-baseline &>/dev/null").status, 2);
  EXPECT_TRUE(readTree(folder.path()) == before);
}

TEST_F(Mishap, RunningOutOfMemoryIsTrouble) {
  if (LLVM_ADDRESS_SANITIZER_BUILD || LLVM_THREAD_SANITIZER_BUILD) GTEST_SKIP() << "a sanitizer reserves far more";
  configure({"codec-2.0.jar", "legacy.jar"});
  const Outcome outcome = shell("ulimit -v 400000; yes | \"$0\" explain");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("out of memory"));
}

TEST_F(Mishap, AClosedPipeKeepsTheVerdict) {
  configure({"codec-1.0.jar", "legacy.jar"});
  const Outcome outcome = shell("exec 3> >(true); wait $!; check --output json=a.json --format html >&3");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(readFile(folder / "a.json"), HasSubstr("missing-method"));
}

TEST_F(Mishap, AnInterruptEndsWithItsSignalAndLeavesWholeFiles) {
  configure({"codec-1.0.jar", "legacy.jar"});
  folder.file("b.json", "an older report");
  // The first report is written. The second goes to a pipe that nobody reads, so the third is still to come.
  const Outcome outcome = shell(R"(
      set -m; mkfifo pipe
      "$0" check --output json=a.json --output text=pipe --output json=b.json &
      until [ -e a.json ] || ! kill -0 $!; do sleep 0.01; done
      kill -INT $!; wait $!; status=$?; rm pipe; echo $status)");
  EXPECT_EQ(outcome.out, "130\n");
  EXPECT_EQ(readFile(folder / "a.json"), classlint({"check", "--format", "json"}).out);
  EXPECT_EQ(readFile(folder / "b.json"), "an older report");
}

TEST_F(Mishap, AReportToStandardOutputJoinsWhatIsThere) {
  configure({"codec-2.0.jar", "legacy.jar"});
  folder.file("log.txt", "an earlier step\n");
  EXPECT_EQ(shell("check --output json=/dev/stdout >>log.txt").status, 0);
  EXPECT_EQ(readFile(folder / "log.txt"),
            "an earlier step\n" + classlint({"check", "--format", "json"}).out + classlint({"check"}).out);
}

TEST_F(Mishap, NoReportReplacesAFileThatWasRead) {
  configure({"codec-2.0.jar", "legacy.jar"}, {}, "base.toml");
  folder.file("more.toml", "extend = 'base.toml'");
  folder.file("path.txt", "app.jar");
  const Files before = readTree(folder.path());
  EXPECT_EQ(shell("check --config more.toml --output json=base.toml").status, 2);
  EXPECT_EQ(shell("check -cp @path.txt --output json=path.txt").status, 2);
  EXPECT_EQ(shell("check -cp @path.txt --output json=./app.jar").status, 2);
  EXPECT_TRUE(readTree(folder.path()) == before);
}

TEST_F(Mishap, ADamagedServiceFileFailsTheGate) {
  const std::string name = "META-INF/services/java.lang.Runnable";
  std::string bytes = readFile(folder.jar("services.jar", {{name, std::string(400, '#')}}));
  const size_t data = bytes.find(name) + name.size();
  bytes.replace(data, 4, 4, '\xff');
  folder.file("services.jar", bytes);
  configure({"codec-2.0.jar", "legacy.jar", "services.jar"});
  const Outcome outcome = classlint({"check"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr(name + " in services.jar is damaged"));
}

TEST_F(Mishap, DamageInAWarsClassesIsReportedOnce) {
  const std::string name = "WEB-INF/classes/META-INF/services/java.lang.Runnable";
  std::string bytes = readFile(
      folder.jar("shop.war", {{name, std::string(400, '#')}, {"WEB-INF/lib/a.jar", readFile(folder / "legacy.jar")}}));
  bytes.replace(bytes.find(name) + name.size(), 4, 4, '\xff');
  folder.file("shop.war", bytes);
  const Outcome outcome = classlint({"check", "shop.war", "--class-path", "shop.war"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(StringRef(outcome.out).count("error[unreadable-input]"), 1U);
}

TEST_F(Mishap, EveryQuestionSaysWhatWasNotRead) {
  configure({"codec-2.0.jar", "legacy.jar", "mistyped.jar"});
  folder.file("app.log", "java.lang.NoSuchMethodError: 'void codec.Codec.reset(long)'");
  for (const std::vector<std::string>& question : std::vector<std::vector<std::string>>{
           {"which", "codec.Codec"}, {"triggers", "codec.Codec"}, {"trace"}, {"explain", "app.log"}}) {
    const Outcome outcome = classlint(question);
    EXPECT_THAT(outcome.err, HasSubstr("warning: mistyped.jar does not exist")) << question.front();
    EXPECT_THAT(outcome.out, Not(HasSubstr("cannot produce")));
  }
}

std::string asWindowsSavesIt(StringRef text) {
  std::string saved = "\xEF\xBB\xBF\r\n";
  for (const StringRef line : llvm::split(text, '\n')) saved += line.str() + " \r\n\r\n";
  return saved;
}

using SavedFiles = Project;

TEST_F(SavedFiles, GiveTheSameResultAsCleanOnes) {
  const std::string jar = "Bibliothèque de José/codec 1.0.jar";
  folder.file(jar, readFile(folder / "codec-1.0.jar"));
  configure({jar, "legacy.jar"});
  folder.file("path.txt", "app.jar\n" + jar + "\nlegacy.jar\n");
  folder.file("trace.txt",
              "java.lang.NoSuchMethodError: 'void codec.Codec.reset()'\n\tat shop.Main$Setup.<clinit>(Main.java:3)\n");
  ASSERT_EQ(classlint({"check", "--baseline", "known.json", "--update-baseline"}).status, 0);
  const std::vector<std::pair<std::string, std::vector<std::string>>> uses = {
      {"path.txt", {"check", "-cp", "@path.txt", "--main", "shop.Main"}},
      {"trace.txt", {"explain", "trace.txt"}},
      {"known.json", {"check", "--baseline", "known.json", "--format", "json"}},
      {"classlint.toml", {"check"}},
  };
  for (const auto& [file, arguments] : uses) {
    const Outcome clean = classlint(arguments);
    EXPECT_THAT(clean.out, HasSubstr("codec 1.0.jar")) << file;
    folder.file(file, asWindowsSavesIt(readFile(folder / file)));
    const Outcome saved = classlint(arguments);
    EXPECT_EQ(saved.status, clean.status) << file;
    EXPECT_EQ(saved.out, clean.out) << file;
  }
}

}  // namespace
}  // namespace classlint::test
