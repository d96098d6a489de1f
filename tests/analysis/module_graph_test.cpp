#include <gmock/gmock.h>

#include "tests/support/classlint.h"
#include "tests/support/java.h"

namespace classlint::test {
namespace {

TEST(ModuleGraph, AClassThatLosesInItsOwnLoaderStillNamesItself) {
  const std::vector<Files> built = compileAll({
      {{{"p/Base.java", "package p; public class Base { void gone() {} }"},
        {"p/Early.java", "package p; class Early { Object cast(Object o) { return (Last) o; } }"},
        {"p/Last.java", "package p; public class Last extends Base { void run() { gone(); } }"}}},
      {{{"p/Base.java", "package p; public class Base {}"}}},
      {{{"p/Last.java", "package p; public class Last { public void gone() {} }"}}},
  });
  Files library = merge(built[1], built[0]);
  // Enough classes between the two that the name of Last is remembered from Early.
  for (const char* name : {"F", "G", "H", "I", "J", "K"})
    library[format("p/{0}.class", name)] = built[1].at("p/Base.class");
  const TempDir folder;
  folder.jar("library.jar", library);
  folder.jar("parent.jar", built[2]);
  folder.file("classlint.toml", R"(
      classpath = ["parent.jar"]
      [[loader]]
      name = "library"
      classpath = ["library.jar"]
      [[loader]]
      name = "viewer"
      steps = [{ ask = "platform" }, { search = "library" }])");
  EXPECT_THAT(summarizeFindings(runClasslint({"check", "--format", "json"}, {.directory = folder.path()}).json()),
              testing::Contains(testing::EndsWith("missing-method p.Last.gone")));
}

}  // namespace
}  // namespace classlint::test
