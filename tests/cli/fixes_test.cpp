#include "tests/cli/project.h"

namespace classlint::test {
namespace {

using Fixes = Project;

TEST_F(Fixes, NameTheVersionThatAJarAsksFor) {
  configure({"codec-1.0.jar", "legacy.jar"});
  const std::string text = classlint({"check"}).out;
  EXPECT_THAT(text, HasSubstr("fix: use codec 2.0, which app 1 asks for, in place of 1.0\n"));
  EXPECT_THAT(text, HasSubstr("<artifactId>codec</artifactId>"));
  EXPECT_THAT(text, HasSubstr(R"(exclude(group: "org.example", module: "codec"))"));
}

TEST_F(Fixes, NeverTradeOneErrorForAnother) {
  const Files old =
      compile({{{"codec/Codec.java", "package codec; public class Codec { public static void reset(int level) {} }"}}});
  folder.jar("other.jar",
             compile({{{"Other.java", "class Other { public static void main(String[] a) { codec.Codec.reset(1); } }"}},
                      old}));
  configure({"codec-1.0.jar", "codec-2.0.jar", "legacy.jar", "other.jar"}, "[[entry]]\nmain = 'Other'");
  const llvm::json::Object report = classlint({"check", "--format", "json"}).json();
  EXPECT_EQ(valueAt(report, "causes.0.fix.simulation"), nullptr);
  EXPECT_THAT(textAt(report, "causes.0.fix.action"), HasSubstr("would only bring 1 other error"));
  const std::string bare = joinPaths({"app.jar", "other.jar", "codec-1.0.jar", "codec-2.0.jar", "legacy.jar"});
  EXPECT_THAT(classlint({"check", "-cp", bare}).out, HasSubstr("would only bring 1 other error"));
}

TEST_F(Fixes, KeepAJarThatHasMoreThanTheConflict) {
  folder.jar("bundle.jar",
             compile({{{"codec/Codec.java", "package codec; public class Codec {} class A {} class B {}"}}}));
  configure({"bundle.jar", "codec-2.0.jar", "legacy.jar"});
  EXPECT_THAT(classlint({"check"}).out, HasSubstr("fix: put codec-2.0.jar before bundle.jar (simulated: 1 error goes"));
}

TEST_F(Fixes, SpeakTheLanguageOfTheBuildTool) {
  const std::string artifact = R"(
      [[artifact]]
      file = 'codec-1.0.jar'
      coordinates = 'org.example:codec:1.0'
      via = ['org.example:hive:3']
      overruled = [{ by = 'org.example:app:1', version = '2.1' }]
      build-file = 'pom.xml'
      build-line = 42)";
  configure({"codec-1.0.jar", "legacy.jar"}, "build-tool = 'maven'" + artifact);
  const std::string maven = classlint({"check"}).out;
  EXPECT_THAT(maven, HasSubstr("codec 1.0, brought in by hive, won over 2.1, which app asked for."));
  EXPECT_THAT(maven, testing::AllOf(HasSubstr("<dependencyManagement>"), HasSubstr("<version>2.1</version>"),
                                    Not(HasSubstr("gradle"))));
  const llvm::json::Object sarif = classlint({"check", "--format", "sarif"}).json();
  EXPECT_EQ(textAt(sarif, "runs.0.results.0.locations.0.physicalLocation.artifactLocation.uri"), "pom.xml");
  EXPECT_EQ(textAt(sarif, "runs.0.results.0.locations.0.physicalLocation.region.startLine"), "42");

  configure({"codec-1.0.jar", "legacy.jar"}, "build-tool = 'gradle'" + artifact);
  EXPECT_THAT(classlint({"check"}).out, HasSubstr(R"(resolutionStrategy.force("org.example:codec:2.1"))"));
}

using Explain = Project;

TEST_F(Explain, ReadsOldAndNewWordingsAndTheirAftermath) {
  configure({"codec-1.0.jar", "codec-2.0.jar", "legacy.jar"}, "[rules]\nmissing-method = 'off'");
  for (const char* log :
       {"12:00 ERROR java.lang.NoSuchMethodError: codec.Codec.reset()V",
        "java.lang.RuntimeException: boot\nCaused by: java.lang.NoSuchMethodError: 'void codec.Codec.reset()'",
        "APPLICATION FAILED TO START\n\nThe following method did not exist:\n\n    'void codec.Codec.reset()'\n",
        "shop | The following method did not exist:\nshop | \nshop |     'void codec.Codec.reset()'\n",
        "java.lang.NoClassDefFoundError: Could not initialize class shop.Main$Setup"}) {
    const Outcome outcome = classlint({"explain"}, log);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out,
                testing::AllOf(HasSubstr("codec-1.0.jar hides codec-2.0.jar"), HasSubstr("fix: remove codec-1.0.jar")))
        << log;
  }
}

TEST_F(Explain, SaysWhenTheDeploymentCannotThrowIt) {
  configure({"codec-1.0.jar", "legacy.jar"});
  for (const char* log :
       {"java.lang.NoSuchMethodError: 'void codec.Codec.reset(long)'", "java.lang.NoClassDefFoundError: legacy/Old",
        "java.lang.ClassCastException: codec.Codec cannot be cast to codec.Codec"}) {
    folder.file("app.log", log);
    EXPECT_THAT(classlint({"explain", "app.log"}).out, HasSubstr("This deployment cannot produce that error.")) << log;
  }
}

TEST_F(Explain, AllowsForNamesThatOnlyReflectionKnows) {
  configure({"codec-2.0.jar", "legacy.jar"},
            "[[loader]]\nname = 'web'\ndelegation = 'child-first'\nclasspath = ['codec-1.0.jar']");
  EXPECT_THAT(classlint({"explain"}, "java.lang.ClassNotFoundException: org.db.Driver").out,
              HasSubstr("No archive here has org.db.Driver"));
  EXPECT_THAT(
      classlint(
          {"explain"},
          "java.lang.ClassCastException: class codec.Codec cannot be cast to class codec.Codec (codec.Codec is in")
          .out,
      HasSubstr("codec-1.0.jar in loader web and codec-2.0.jar in loader app"));
}

TEST_F(Explain, VerifiesAClassThatNoEntryPointReaches) {
  const std::vector<Files> versions = compileAll({
      {{{"p/Base.java", "package p; public class Base {}"},
        {"p/Sub.java", "package p; public class Sub extends Base {}"}}},
      {{{"p/Base.java", "package p; public class Base {}"}, {"p/Sub.java", "package p; public class Sub {}"}}},
  });
  folder.jar("p.jar", versions[1]);
  folder.jar("user.jar", compile({{{"u/User.java", "package u; class User { p.Base cast(p.Sub it) { return it; } }"}},
                                  versions[0]}));
  const auto verdictOn = [&](const std::string& name) {
    std::string log;
    for (int n = 0; n < 3000; ++n)
      log += "java.lang.VerifyError: Bad return type\nException Details:\n  Location:\n    " + name + "\n";
    const Outcome outcome = classlint({"explain", "-cp", joinPaths({"user.jar", "p.jar"}), "--format", "json"}, log);
    return textAt(outcome.json(), "explanations.0.verdict");
  };
  EXPECT_EQ(verdictOn("u/User.cast(Lp/Sub;)Lp/Base; @1: areturn"), "explained");
  EXPECT_EQ(verdictOn("p/Sub.<init>()V @1: ireturn"), "possible");
}

TEST_F(Explain, AllowsForAContainerThatWasNotRead) {
  folder.jar("shop.war", {{"WEB-INF/lib/app.jar", readFile(folder / "app.jar")}});
  EXPECT_THAT(classlint({"explain", "--input", "shop.war"},
                        "java.lang.NoSuchMethodError: 'void jakarta.servlet.Servlet.gone()'")
                  .out,
              testing::AllOf(HasSubstr("--container NAME=HOME"), Not(HasSubstr("cannot produce"))));
}

TEST_F(Explain, ReadsUtf16FromAFileAndAPipeAlike) {
  configure({"codec-1.0.jar", "legacy.jar"});
  std::string log = "\xFF\xFE";
  for (const char letter : StringRef("java.lang.NoSuchMethodError: codec.Codec.reset()V\r\n")) log += {letter, '\0'};
  const Outcome piped = classlint({"explain"}, log);
  EXPECT_THAT(piped.out, HasSubstr("error[missing-method]"));
  EXPECT_EQ(piped.out, classlint({"explain", folder.file("app.log", log)}).out);
}

TEST_F(Explain, DoesNotRuleOutAMessageThatBreaksOff) {
  configure({"codec-1.0.jar", "legacy.jar"});
  EXPECT_THAT(classlint({"explain"}, "java.lang.NoSuchMethodError: 'void\ncodec.Codec.reset()'\n").out,
              testing::AllOf(HasSubstr("breaks off"), Not(HasSubstr("cannot produce"))));
}

TEST_F(Explain, RefusesALogWithoutAnException) {
  const Outcome outcome = classlint({"explain", "--input", "app.jar"}, "all is well\n");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("holds no Java exception"));
}

TEST_F(Explain, ANoteIsNotMendedByAChangeThatLeavesIt) {
  const Files codec =
      compile({{{"codec/Codec.java", "package codec; public class Codec { public static void reset() {} }"}}});
  folder.jar("app.jar", compile({{{"shop/Main.java", R"(package shop;
      public class Main {
        public static void main(String[] args) { try { codec.Codec.reset(); } catch (LinkageError e) { e.printStackTrace(); } }
      })"}},
                                 codec}));
  folder.file("copy.jar", readFile(folder / "codec-1.0.jar"));
  configure({"codec-1.0.jar", "copy.jar"});
  const llvm::json::Object answers =
      classlint({"explain", "--format", "json"}, "java.lang.NoSuchMethodError: 'void codec.Codec.reset()'").json();
  EXPECT_EQ(textAt(answers, "explanations.0.finding.severity"), "note");
  EXPECT_EQ(textAt(answers, "explanations.0.fix.simulation"), "");
}

}  // namespace
}  // namespace classlint::test
