#include <filesystem>

#include "tests/cli/project.h"

namespace classlint::test {
namespace {

class Adoption : public Project {
 protected:
  Outcome gate() const { return classlint({"check", "--baseline", "known.json"}); }
  Outcome update() const { return classlint({"check", "--baseline", "known.json", "--update-baseline"}); }
};

TEST_F(Adoption, OldFaultsPassAndANewOneFailsAloneUntilItsFixIsApplied) {
  configure({"codec-2.0.jar"});
  ASSERT_EQ(classlint({"check"}).status, 1);
  EXPECT_THAT(gate().err, HasSubstr("--update-baseline creates it"));
  EXPECT_EQ(update().status, 0);
  EXPECT_EQ(gate().status, 0);

  configure({"codec-1.0.jar", "codec-2.0.jar"});
  const Outcome conflict = gate();
  EXPECT_EQ(conflict.status, 1);
  EXPECT_THAT(conflict.out, HasSubstr("fix: remove codec-1.0.jar (simulated: 1 error goes, none appear)"));
  EXPECT_THAT(conflict.out, Not(HasSubstr("legacy")));

  configure({"codec-2.0.jar", "legacy.jar"});
  const Outcome mended = gate();
  EXPECT_EQ(mended.status, 0);
  EXPECT_THAT(mended.out, HasSubstr("Mended since known.json: 1 finding\n  error[missing-class]: legacy.Old"));
}

TEST_F(Adoption, ABaselineSurvivesAnotherFolderOtherVersionsAndAnEditor) {
  configure({"codec-1.0.jar", "codec-2.0.jar"});
  ASSERT_EQ(update().status, 0);
  folder.file("moved/codec-1.1.jar", readFile(folder / "codec-1.0.jar"));
  folder.file("moved/codec-2.5.jar", readFile(folder / "codec-2.0.jar"));
  folder.file("moved/app.jar", readFile(folder / "app.jar"));
  configure({"codec-1.1.jar", "codec-2.5.jar"}, {}, "moved/classlint.toml");
  folder.file("known.json", "\xEF\xBB\xBF\r\n" + readFile(folder / "known.json"));
  const Outcome outcome =
      classlint({"check", "--config", "moved/classlint.toml", "--baseline", "known.json", "--fail-on", "warning"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, Not(HasSubstr("Mended")));
}

TEST_F(Adoption, ADamagedOrNewerBaselineIsLeftAsItIs) {
  configure({});
  for (const char* text : {"{\"version\": 1, \"findings\": [", "{\"version\": 99}"}) {
    folder.file("known.json", text);
    const Outcome outcome = update();
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("known.json"));
    EXPECT_EQ(readFile(folder / "known.json"), text);
  }
}

TEST_F(Adoption, UnreadInputCannotBeAccepted) {
  configure({"codec-2.0.jar"});
  ASSERT_EQ(update().status, 0);
  const std::string before = readFile(folder / "known.json");
  folder.file("codec-2.0.jar", "not a zip");
  EXPECT_EQ(update().status, 1);
  EXPECT_EQ(readFile(folder / "known.json"), before);
  EXPECT_EQ(gate().status, 1);
}

TEST_F(Adoption, NoLevelExcusesUnreadInput) {
  folder.file("bad.jar", "not a zip");
  for (const std::string level : {"off", "note", "warning"}) {
    configure({"codec-2.0.jar", "legacy.jar", "bad.jar"}, "[rules]\nunreadable-input = '" + level + "'");
    EXPECT_EQ(update().status, 1) << level;
  }
  configure({"codec-2.0.jar", "legacy.jar", "no-such-folder"});
  EXPECT_EQ(classlint({"check", "--fail-on", "note"}).status, 1);
  configure({"codec-2.0.jar", "legacy.jar", "no-such-folder"}, "[rules]\nunreadable-input = 'off'");
  EXPECT_EQ(classlint({"check", "--fail-on", "note"}).status, 0);
}

TEST_F(Adoption, AnIgnoreHoldsUntilItExpires) {
  const std::string ignore = "[[ignore]]\nrule = 'missing-class'\nsubject = 'legacy.**'\nreason = 'unused'\nexpires = ";
  configure({"codec-2.0.jar"}, ignore + "2999-01-01");
  EXPECT_EQ(classlint({"check"}).status, 0);
  configure({"codec-2.0.jar"}, ignore + "2001-01-01");
  EXPECT_EQ(classlint({"check"}).status, 1);
  configure({"codec-2.0.jar", "legacy.jar"}, ignore + "2999-01-01");
  EXPECT_THAT(classlint({"check"}).out,
              HasSubstr("classlint.toml:2: the ignore for missing-class legacy.** matches nothing"));
}

using Diff = Project;

TEST_F(Diff, FailsOnlyOnWhatIsNew) {
  configure({"codec-2.0.jar", "codec-1.0.jar"}, {}, "good.toml");
  configure({"codec-1.0.jar", "codec-2.0.jar"}, {}, "bad.toml");
  EXPECT_EQ(classlint({"diff", "bad.toml", "bad.toml"}).status, 0);
  const Outcome breaks = classlint({"diff", "good.toml", "bad.toml", "--format", "json"});
  EXPECT_EQ(breaks.status, 1);
  EXPECT_EQ(textAt(breaks.json(), "summary.errors"), "1");
  const Outcome mends = classlint({"diff", "bad.toml", "good.toml"});
  EXPECT_EQ(mends.status, 0);
  EXPECT_THAT(mends.out, HasSubstr("error[missing-method]: codec.Codec.reset\n"));
}

TEST_F(Diff, TakesTheIgnoresOfAConfiguration) {
  folder.file("classlint.toml", "[[ignore]]\nrule = 'missing-class'\nreason = 'known'");
  std::vector<std::string> command = {"diff", joinPaths({"app.jar", "codec-2.0.jar", "legacy.jar"}), "app.jar",
                                      "--main", "shop.Main"};
  EXPECT_EQ(classlint(command).status, 1);
  command.emplace_back("--config=classlint.toml");
  EXPECT_EQ(classlint(command).status, 0);
  EXPECT_THAT(classlint({"check", "app.jar"}).err, HasSubstr("classlint.toml is not read"));
}

TEST_F(Diff, ComparesClassPathsAndJavaReleases) {
  const std::string path = joinPaths({"app.jar", "codec-2.0.jar", "legacy.jar"});
  EXPECT_EQ(classlint({"diff", path, "app.jar", "--main", "shop.Main"}).status, 1);
  if (defaultJdk().release <= 11) return;
  const Outcome older =
      classlint({"diff", path, path, "--main", "shop.Main", "--old-jdk", defaultJdk().path, "--release", "11"});
  EXPECT_THAT(older.out, HasSubstr("error[class-version]"));
}

TEST_F(Diff, TakesAnApplicationWhoseNameChanges) {
  std::filesystem::copy_file(folder.path() + "/app.jar", folder.path() + "/app-2.jar");
  std::vector<std::string> command = {"diff", "app.jar", "app-2.jar", "--app", "app-2.jar"};
  EXPECT_THAT(classlint(command).err, HasSubstr("--old-app"));
  command.emplace_back("--old-app=app.jar");
  const Outcome outcome = classlint(command);
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST_F(Diff, RefusesAnOldSideThatCannotBeRead) {
  configure({"absent.jar"}, {}, "old.toml");
  configure({}, {}, "new.toml");
  const Outcome outcome = classlint({"diff", "old.toml", "new.toml"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("absent.jar"));
}

}  // namespace
}  // namespace classlint::test
