// What the run-time image is taken to hold, against what each JVM says of itself.
#include <gmock/gmock.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include "analyzer/classfile/class_file.h"
#include "analyzer/jdk/jdk.h"
#include "analyzer/jdk/runtime_image.h"
#include "tests/support/java.h"

namespace classlint::test {
namespace {

using testing::HasSubstr;

/// In the form that BootLayer.java prints.
std::set<std::string> predictedLayer(const std::string& home, const JvmOptions& options) {
  ArchiveStore archives;
  const auto jdk = must(Jdk::open(home, std::nullopt, archives));
  const auto modules = must(jdk->resolveModules(options));
  std::set<std::string> lines = {jdk->version()};
  const auto bytes = llvm::MemoryBuffer::getFile(home + "/lib/modules", false, false);
  const RuntimeImage image = must(RuntimeImage::parse((*bytes)->getBuffer()));
  for (const ModuleDescriptor& module : image.modules()) {
    for (const StringRef name : module.packages.keys()) {
      if (const JdkPackage* package = modules->package(name))
        lines.insert(classlint::format("{0} {1} {2} {3:d}", name, package->module, package->loader,
                                       static_cast<int>(package->accessible)));
      else
        EXPECT_EQ(modules->unresolvedModuleOf(name), module.name);
    }
  }
  return lines;
}

void expectSameLayer(const JdkHome& jdk, std::vector<std::string> flags = {}, const JvmOptions& options = {}) {
  const std::string source = readFile(sourcePath("tests/jdk/BootLayer.java"));
  const TempDir dir;
  dir.tree("classes", compile({.sources = {{"BootLayer.java", source}}, .options = {"--release", "11"}}));
  flags.insert(flags.end(), {"-cp", dir / "classes", "BootLayer"});
  const Outcome outcome = runJava(flags, {}, jdk);
  ASSERT_EQ(outcome.status, 0) << outcome;
  std::set<std::string> real;
  for (const StringRef line : llvm::split(StringRef(outcome.out).trim(), '\n')) real.insert(line.trim().str());

  const std::set<std::string> predicted = predictedLayer(jdk.path, options);
  std::vector<std::string> differences;
  std::ranges::set_symmetric_difference(real, predicted, std::back_inserter(differences));
  EXPECT_THAT(differences, testing::IsEmpty()) << real.size() << " real, " << predicted.size() << " predicted";
}

class ModulesOf : public testing::TestWithParam<unsigned> {};
INSTANTIATE_TEST_SUITE_P(Jdk, ModulesOf, testing::Values(11, 17, 21, 25), testing::PrintToStringParamName());

TEST_P(ModulesOf, MatchTheJvmByDefault) {
  REQUIRE_JDK(jdk, GetParam());
  expectSameLayer(jdk);
}

TEST_P(ModulesOf, MatchTheJvmWithAddedModulesAndExports) {
  REQUIRE_JDK(jdk, GetParam());
  expectSameLayer(
      jdk,
      {"--add-modules=ALL-SYSTEM", "--illegal-access=deny", "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
       "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED", "--add-exports=java.sql/sun.security.x509=ALL-UNNAMED"},
      {.addModules = {"ALL-SYSTEM"},
       .addExports = {"java.base/sun.nio.ch", "java.base/jdk.internal.misc", "java.sql/sun.security.x509"},
       .denyIllegalAccess = true});
}

TEST_P(ModulesOf, MatchTheJvmWithLimitedModules) {
  REQUIRE_JDK(jdk, GetParam());
  expectSameLayer(jdk, {"--limit-modules=java.sql", "--add-modules=jdk.net"},
                  {.addModules = {"jdk.net"}, .limitModules = {"java.sql"}});
}

TEST(Modules, AnUnknownOneGetsTheNearestName) {
  ArchiveStore archives;
  const auto jdk = must(Jdk::open(defaultJdk().path, std::nullopt, archives));
  EXPECT_THAT(errorOf(jdk->resolveModules({.addModules = {"java.sqll"}})), HasSubstr("did you mean 'java.sql'"));
}

TEST(Modules, HoldClassesAndDeclareServices) {
  ArchiveStore archives;
  const auto jdk = must(Jdk::open(defaultJdk().path, std::nullopt, archives));
  const auto modules = must(jdk->resolveModules({}));
  const JdkPackage& package = *modules->package("java/sql");
  EXPECT_TRUE(modules->contains(package, "java/sql/Driver.class"));
  EXPECT_FALSE(modules->contains(package, "java/sql/Drover.class"));
  EXPECT_FALSE(modules->contains(package, "java/sql/Driver"));
  EXPECT_EQ(modules->package("java/sql/other"), nullptr);

  ReadBuffer buffer;
  ClassFile file;
  ASSERT_FALSE(llvm::errorToBool(file.parse(must(modules->read(package, "java/sql/Driver.class", buffer)))));
  EXPECT_EQ(file.name(), "java/sql/Driver");
}

class CompressedImage : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Jlink, CompressedImage, testing::Values("1", "2"));

TEST_P(CompressedImage, ReadsAsTheOriginal) {
  if (!llvm::sys::fs::exists(defaultJdk().path + "/jmods")) GTEST_SKIP() << "jlink needs jmods";
  const TempDir dir;
  // Compressing only a few packages keeps jlink quick.
  mustRun({defaultJdk().tool("jlink"), "-J-XX:TieredStopAtLevel=1", "--add-modules", "java.base", "--output",
           dir / "jre",
           "--compress=" + GetParam() + ":filter=**/module-info.class,**/java/lang/*,**/jdk/internal/module/*"});
  expectSameLayer({dir / "jre", defaultJdk().release});

  ArchiveStore archives;
  const auto contentOfString = [&](const std::string& home) {
    const auto jdk = must(Jdk::open(home, std::nullopt, archives));
    const auto modules = must(jdk->resolveModules({}));
    ReadBuffer buffer;
    return must(modules->read(*modules->package("java/lang"), "java/lang/String.class", buffer)).str();
  };
  EXPECT_TRUE(contentOfString(dir / "jre") == contentOfString(defaultJdk().path));
  EXPECT_FALSE(StringRef(readFile(dir / "jre/lib/modules")).contains(contentOfString(defaultJdk().path)));
  EXPECT_THAT(errorOf(Jdk::open(dir / "jre", 8, archives)), HasSubstr("--release needs a full JDK"));
}

}  // namespace
}  // namespace classlint::test
