// What a finding says where several archives or classes have the same fault.
#include "tests/cli/project.h"

namespace classlint::test {
namespace {

using Findings = Project;

TEST_F(Findings, AnAbsentLibraryIsRequiredWhicheverUserComesFirst) {
  const Files absent =
      compile({{{"org/gone/Gone.java", "package org.gone; public class Gone { public static void go() {} }"}}});
  const auto library = [&](const std::string& name, const std::string& optional) {
    const std::string source = "package " + name + "; public class Lib {" +
                               " public static void run(int n) { if (n > 0) org.gone.Gone.go(); } }";
    const Files classes = compile({{{name + "/Lib.java", source}}, absent});
    folder.jar(name + "-1.jar",
               merge(classes, maven(name, "1",
                                    "<dependency><groupId>org.gone</groupId><artifactId>gone</artifactId>"
                                    "<version>1</version><optional>" +
                                        optional + "</optional></dependency>")));
    return classes;
  };
  library("idle", "true");
  folder.jar("main.jar",
             compile({{{"Main.java", "class Main { public static void main(String[] a) { used.Lib.run(a.length); } }"}},
                      library("used", "false")}));
  for (const std::string& path :
       {joinPaths({"main.jar", "idle-1.jar", "used-1.jar"}), joinPaths({"main.jar", "used-1.jar", "idle-1.jar"})}) {
    EXPECT_THAT(summarizeFindings(classlint({"check", "-cp", path, "--main", "Main", "--format", "json"}).json()),
                testing::ElementsAre("warning missing-class org.gone.Gone"));
  }
}

TEST_F(Findings, AMessageNamesTheClassThatThePathEndsIn) {
  const std::vector<Files> versions = compileAll({
      {{{"p/A.java", "package p; public class A { public static void go() {} }"}}},
      {{{"p/A.java", "package p; public class A { static void go() {} }"}}},
  });
  folder.jar("p.jar", versions[1]);
  folder.jar("main.jar", compile({{{"Main.java", R"(
      class Dead { void run() { p.A.go(); } }
      class Main { public static void main(String[] a) { p.A.go(); } })"}},
                                  versions[0]}));
  EXPECT_THAT(classlint({"check", "-j2", "main.jar", "p.jar", "--main", "Main"}).out,
              HasSubstr("class Main tried to access"));
}

TEST_F(Findings, AMistypedComponentThatIsTheOnlyEntryPointFailsTheGate) {
  folder.file("classlint.toml", "classpath = ['app.jar']\n[[entry]]\ncomponents = ['shp.Main']");
  EXPECT_THAT(summarizeFindings(classlint({"check", "--format", "json"}).json()),
              testing::Contains("error missing-class shp.Main"));
}

TEST_F(Findings, VersionedClassesAreMissedWhereAProviderIsOnlyAmongThem) {
  Files files = compile({{{"Main.java",
                           "public class Main { public static void main(String[] args) { "
                           "java.util.ServiceLoader.load(Runnable.class).forEach(Runnable::run); } }"},
                          {"Task.java", "public class Task implements Runnable { public void run() {} }"}}});
  files["META-INF/versions/9/Task.class"] = files.extract("Task.class").mapped();
  const auto findings = [&] {
    return summarizeFindings(
        classlint({"check", folder.jar("tasks.jar", files), "--main", "Main", "--format", "json"}).json());
  };
  if (defaultJdk().release == 8) GTEST_SKIP() << "needs multi-release jars";
  EXPECT_THAT(findings(), testing::ElementsAre(HasSubstr("note ignored-versioned-classes")));
  files["META-INF/services/java.lang.Runnable"] = "Task\r\n\x1A";
  EXPECT_THAT(findings(), testing::UnorderedElementsAre(HasSubstr("warning ignored-versioned-classes"),
                                                        "error broken-service java.lang.Runnable.Task"));
}

TEST_F(Findings, AHandlerThatEndsInAFailingStatusIsNoGuard) {
  for (const auto& [ending, status] :
       std::vector<std::pair<std::string, int>>{{"} catch (Throwable t) {} System.exit(0);", 0},
                                                {"System.exit(0); } catch (Throwable t) {} System.exit(1);", 1},
                                                {"System.exit(0); } catch (Throwable t) {} System.exit(255);", 1},
                                                {"} catch (Throwable t) { failures++; } System.exit(failures);", 1}}) {
    Files files =
        compile({{{"Gone.java", "public class Gone { static void run() {} }"},
                  {"Main.java",
                   "public class Main { public static void main(String[] args) { int failures = 0; try { Gone.run(); " +
                       ending + " } }"}}});
    files.erase("Gone.class");
    const std::string jar = folder.jar("exits.jar", files);
    EXPECT_EQ(run({defaultJdk().path + "/bin/java", "-cp", jar, "Main"}).status == 0, status == 0) << ending;
    EXPECT_EQ(classlint({"check", jar, "--main", "Main"}).status, status) << ending;
  }
}

TEST_F(Findings, OnlyDocumentsMayHideEachOtherUnreported) {
  for (const std::string version : {"1", "2"}) {
    Files files;
    for (const char* name : {"exchanges.txt", "db/changelog.xml", "ApacheLicense.txt", "licenses/asm", "LICENSE.jzlib",
                             "about.html", "about/app.xml"})
      files[name] = version;
    folder.jar("data-" + version + ".jar", files);
  }
  configure({"codec-2.0.jar", "legacy.jar", "data-1.jar", "data-2.jar"});
  std::vector<std::string> resources;
  for (const llvm::json::Object& finding : objectsAt(classlint({"check", "--format", "json"}).json(), "findings"))
    resources.push_back(textAt(finding, "subject.resource"));
  EXPECT_THAT(resources, testing::UnorderedElementsAre("exchanges.txt", "db/changelog.xml", "about/app.xml"));
}

TEST_F(Findings, AResourceForVersionEightIsFoundAsAClassIs) {
  folder.jar(
      "versions.jar",
      {{"META-INF/MANIFEST.MF", "Multi-Release: true\n"}, {"a.txt", "base"}, {"META-INF/versions/8/a.txt", "eight"}});
  EXPECT_EQ(textAt(classlint({"which", "a.txt", "-cp", "versions.jar", "--format", "json"}).json(), "winner.entry"),
            defaultJdk().release >= 17 ? "META-INF/versions/8/a.txt" : "a.txt");
}

}  // namespace
}  // namespace classlint::test
