// Finding a JDK, and JDK 8's layout.
#include <gmock/gmock.h>
#include <llvm/Support/FileSystem.h>

#include "analyzer/jdk/jdk.h"
#include "tests/support/java.h"

namespace classlint::test {
namespace {

using testing::HasSubstr;

std::string problemWith(StringRef home) {
  ArchiveStore archives;
  return errorOf(Jdk::open(home, std::nullopt, archives));
}

TEST(JdkHome, ComesFromJavaHomeThenFromPath) {
  const TempDir dir;
  const JdkHome& jdk = defaultJdk();
  {
    const ScopedEnvironment environment({{"JAVA_HOME", dir / "gone"}});
    EXPECT_THAT(problemWith(""), HasSubstr("JAVA_HOME is " + dir / "gone" + ", which does not exist"));
    EXPECT_EQ(problemWith(jdk.path + "/"), "(no error)");
  }
  dir.file("bin/unrelated", "");
  const ScopedEnvironment environment({{"JAVA_HOME", std::nullopt}, {"PATH", dir / "bin"}});
  EXPECT_THAT(problemWith(""), HasSubstr("no java on PATH"));
  ASSERT_FALSE(llvm::sys::fs::create_link(jdk.tool("java"), dir / "bin/java"));
  EXPECT_EQ(problemWith(""), "(no error)");
  EXPECT_EQ(problemWith(dir.path()), "(no error)");
}

TEST(JdkHome, AWrongOneSaysWhatIsWrong) {
  const TempDir dir;
  EXPECT_THAT(problemWith(dir.path()), HasSubstr("neither lib/modules nor lib/rt.jar"));
  const std::string image = dir.file("lib/modules", "text");
  EXPECT_EQ(problemWith(dir.path()), image + " is not a run-time image");
  dir.file("lib/modules", readFile(defaultJdk().path + "/lib/modules").substr(0, 4096));
  EXPECT_EQ(problemWith(dir.path()), image + " is damaged: its index is cut short");
}

TEST(Jdk8, ListsWhatItsJvmLists) {
  REQUIRE_JDK(home, 8);
  const std::string settings = runJava({"-XshowSettings:properties", "-version"}, {}, home).err;
  for (const std::string& path : {home.path, home.path + "/jre"}) {
    ArchiveStore archives;
    const auto jdk = must(Jdk::open(path, 8, archives));
    EXPECT_FALSE(jdk->apiOnly());
    EXPECT_THAT(settings, HasSubstr("java.version = " + jdk->version() + "\n"));
    EXPECT_THAT(jdk->extensionFolders(), testing::Contains(home.path + "/jre/lib/ext"));
    EXPECT_THAT(jdk->bootJars(), testing::Contains(home.path + "/jre/lib/rt.jar"));
    size_t position = settings.find("sun.boot.class.path");
    for (const std::string& jar : jdk->bootJars()) position = settings.find(jar.substr(jar.rfind("/jre/")), position);
    EXPECT_NE(position, std::string::npos) << "not in the JVM's order:\n" << settings;
    EXPECT_EQ(must(jdk->resolveModules({}))->package("java/lang"), nullptr);
  }
}

}  // namespace
}  // namespace classlint::test
