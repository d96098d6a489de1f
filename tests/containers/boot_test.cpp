#include "tests/containers/fetch.h"
#include "tests/containers/judge.h"

namespace classlint::test {
namespace {

class Boot : public Judge, public testing::WithParamInterface<std::string> {
 protected:
  /// Lays out an application whose index and whose order of entries differ, and packs it behind a launch script.
  void compare(const std::string& top, const std::string& launcher, const std::string& lastFolder) {
    const std::string exploded = dir / top;
    const std::string main =
        std::string("org.springframework.boot.loader.") + (GetParam()[0] == '2' ? "" : "launch.") + launcher;
    Files files = merge(under(top + "/classes", probing("boot")), jarsToOrder(top + "/lib"));
    files[top + "/lib/library.jar"] = jarBytes(Collisions::get().library);
    files[lastFolder + "/server.jar"] = jarBytes(Collisions::get().server);
    files[top + "/classpath.idx"] = "- \"" + top + "/lib/library.jar\"\n- \"" + top + "/lib/B.jar\"\n";
    dir.tree(top, files);
    const std::string loader = fetchJars("org.springframework.boot:spring-boot-loader:" + GetParam());
    const std::string jar = defaultJdk().tool("jar");
    mustRun({jar, "-xf", loader + "/spring-boot-loader-" + GetParam() + ".jar"}, {.directory = exploded});
    dir.tree(top, manifestOf("Main-Class: " + main + "\nStart-Class: probe.Probe"));
    mustRun({jar, "-c0Mf", "../packed.jar", "META-INF", "org", top + "/classes", top + "/classpath.idx",
             top + "/lib/ab.jar", top + "/lib/B.jar", top + "/lib/a-z.jar", top + "/lib/library.jar",
             lastFolder + "/server.jar"},
            {.directory = exploded});
    const std::string packed = dir.file("shop", "#!/bin/sh\nexec java -jar \"$0\"\n" + readFile(dir / "packed.jar"));

    for (const auto& [input, name, launch] : {std::tuple(packed, std::string("shop"), Texts{"-jar", packed}),
                                              std::tuple(exploded, top, Texts{"-cp", exploded, main})}) {
      SCOPED_TRACE(input);
      runContainer(1, launch);
      const Deployed deployed({.inputs = {input}});
      deployed.expectRoundTrip();
      expectSameLookups("boot", deployed, name);
      expectSameErrors("boot", {input});
    }
  }
};

TEST_P(Boot, JarAgreesOnEveryProbe) { compare("BOOT-INF", "JarLauncher", "BOOT-INF/lib"); }
TEST_P(Boot, WarAgreesOnEveryProbe) { compare("WEB-INF", "WarLauncher", "WEB-INF/lib-provided"); }

INSTANTIATE_TEST_SUITE_P(, Boot, testing::Values("2.7.18", "3.5.6", "4.0.0"));

}  // namespace
}  // namespace classlint::test
