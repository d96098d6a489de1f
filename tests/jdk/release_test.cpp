// --release, from ct.sym.
#include <gmock/gmock.h>

#include "analyzer/classfile/class_file.h"
#include "analyzer/jdk/jdk.h"
#include "tests/support/java.h"

namespace classlint::test {
namespace {

class Release {
 public:
  Release(const JdkHome& home, unsigned release, const JvmOptions& options = {})
      : jdk_(must(Jdk::open(home.path, release, archives_))), modules_(must(jdk_->resolveModules(options))) {}

  [[nodiscard]] const Jdk& jdk() const { return *jdk_; }
  const JdkModules* operator->() const { return modules_.get(); }

  [[nodiscard]] bool has(StringRef name) const {
    const JdkPackage* package = modules_->package(name.rsplit('/').first);
    return package != nullptr && modules_->contains(*package, name.str() + ".class");
  }

  [[nodiscard]] bool stringHas(StringRef method) const {
    ReadBuffer buffer;
    ClassFile file;
    llvm::cantFail(file.parse(must(modules_->read(*modules_->package("java/lang"), "java/lang/String.class", buffer))));
    return llvm::any_of(file.methods, [&](const MemberInfo& m) { return file.pool.utf8(m.name) == method; });
  }

 private:
  ArchiveStore archives_;
  std::unique_ptr<Jdk> jdk_;
  std::unique_ptr<JdkModules> modules_;
};

class CtSymOf : public testing::TestWithParam<unsigned> {};
INSTANTIATE_TEST_SUITE_P(Jdk, CtSymOf, testing::Values(11, 17, 21, 25), testing::PrintToStringParamName());

TEST_P(CtSymOf, DescribesRelease8) {
  REQUIRE_JDK(jdk, GetParam());
  const Release release(jdk, 8);
  EXPECT_EQ(release.jdk().release(), 8U);
  EXPECT_TRUE(release.jdk().apiOnly());
  EXPECT_TRUE(release.stringHas("join"));
  EXPECT_FALSE(release.stringHas("isBlank"));
  EXPECT_TRUE(release.has("javax/xml/bind/JAXB"));
  EXPECT_FALSE(release.has("java/lang/Module"));
  EXPECT_FALSE(release.has("java/net/http/HttpClient"));
  EXPECT_FALSE(release.has("com/sun/tools/javac/Main"));
  EXPECT_FALSE(release->package("java/lang")->exclusive);

  EXPECT_TRUE(release.has("sun/misc/Unsafe"));
  EXPECT_TRUE(release.has("javax/smartcardio/Card"));
  EXPECT_TRUE(release->package("sun/nio/ch")->accessible);
  EXPECT_FALSE(release->package("sun/misc")->complete);
  EXPECT_FALSE(release->package("com/sun/xml/internal/bind")->complete);
}

TEST_P(CtSymOf, LeavesJavaEeUnresolvedOnRelease9) {
  REQUIRE_JDK(jdk, GetParam());
  EXPECT_EQ(Release(jdk, 9)->unresolvedModuleOf("javax/xml/bind"), "java.xml.bind");
  const Release release(jdk, 9, {.addModules = {"java.xml.bind"}});
  EXPECT_TRUE(release.has("javax/xml/bind/JAXB"));
  EXPECT_TRUE(release.has("java/lang/Module"));
  EXPECT_FALSE(release.stringHas("isBlank"));
}

TEST(Release, AgreesWithTheRealJdk11) {
  if (defaultJdk().release <= 11) GTEST_SKIP() << "needs a newer JDK";
  REQUIRE_JDK(jdk11, 11);
  const Release real(jdk11, 11);
  const Release described(defaultJdk(), 11);
  EXPECT_FALSE(real.jdk().apiOnly());
  for (const StringRef name :
       {"java/lang/Record", "java/net/http/HttpClient", "java/sql/Driver", "java/security/acl/Acl",
        "java/util/random/RandomGenerator", "javax/xml/bind/JAXB", "sun/misc/Unsafe", "sun/nio/ch/DirectBuffer",
        "jdk/internal/misc/Unsafe", "com/sun/tools/javac/Main", "sun/nio/cs/ext/ExtendedCharsets"}) {
    SCOPED_TRACE(name.str());
    ASSERT_EQ(described.has(name), real.has(name));
    if (!real.has(name)) continue;
    const StringRef package = name.rsplit('/').first;
    EXPECT_EQ(described->package(package)->accessible, real->package(package)->accessible);
    EXPECT_EQ(described->package(package)->loader, real->package(package)->loader);
  }
}

TEST(Release, OutsideWhatTheJdkKnowsIsRefused) {
  ArchiveStore archives;
  EXPECT_THAT(errorOf(Jdk::open(defaultJdk().path, 7, archives)), testing::HasSubstr("oldest release supported is 8"));
  EXPECT_THAT(errorOf(Jdk::open(defaultJdk().path, 99, archives)), testing::HasSubstr("needs JDK 99 or later"));
}

}  // namespace
}  // namespace classlint::test
