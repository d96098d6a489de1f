#include <filesystem>

#include "tests/containers/fetch.h"
#include "tests/containers/judge.h"

namespace classlint::test {
namespace {

namespace fs = std::filesystem;

class WildFly : public Judge {
 protected:
  /// A home that shares the distribution's own modules, and has two more: test.api re-exports part of test.server.
  WildFly() {
    const fs::path real = fetchDistribution("org.wildfly:wildfly-dist:39.0.1.Final");
    dir.jar("home/modules/test/server/main/server.jar", Collisions::get().server);
    dir.file("home/modules/test/server/main/module.xml",
             "<module xmlns='urn:jboss:module:1.9' name='test.server'><exports><exclude path='hidden'/></exports>"
             "<resources><resource-root path='server.jar'/></resources></module>");
    dir.file("home/modules/test/api/main/module.xml",
             "<module xmlns='urn:jboss:module:1.9' name='test.api'><dependencies><module name='test.server'><exports>"
             "<include path='host'/><include path='org/apache/'/><include path='jakarta/*/x'/></exports></module>"
             "</dependencies></module>");
    fs::create_directory_symlink(real / "modules/system", dir / "home/modules/system");
    fs::copy(real / "jboss-modules.jar", dir / "home");
    fs::create_directories(dir / "home/standalone/deployments");
    fs::create_directory(dir / "home/welcome-content");
    fs::copy(real / "standalone/configuration", dir / "home/standalone/configuration");
    moreNames = {"org.slf4j.Logger",
                 "com.fasterxml.jackson.databind.ObjectMapper",
                 "jakarta.ws.rs.GET",
                 "jakarta.servlet.Servlet",
                 "jakarta.el.ELContext",
                 "org.jboss.logging.Logger",
                 "org.hibernate.Session",
                 "com.google.common.base.Joiner",
                 "beans.Bean",
                 "common.Library",
                 "loose.Referenced",
                 "other.Web"};
  }

  static Files structure(const std::string& body) {
    return {{"META-INF/jboss-deployment-structure.xml",
             "<jboss-deployment-structure>" + body + "</jboss-deployment-structure>"}};
  }

  static Files only(const std::string& package, const std::string& name) {
    return compile({.sources = {{name + ".java", "package " + package + "; public class " + name + " {}"}}});
  }

  void deployEar(const std::string& name, const Files& more, const std::string& targets) const {
    Files web = manifestOf("Dependencies: test.api\nClass-Path: loose.jar");
    web["WEB-INF/classes/probe.targets"] = name + " probe.Probe\n" + name + "-lib common.Library\n" + targets;
    const Files ear = {{name + ".war", jarBytes(probingWar(name, "jakarta", web))},
                       {name + "-other.war", jarBytes(under("WEB-INF/classes", only("other", "Web")))},
                       {"beans.jar", jarBytes(merge(only("beans", "Bean"), {{"META-INF/ejb-jar.xml", "<ejb-jar/>"}}))},
                       {"loose.jar", jarBytes(only("loose", "Referenced"))},
                       {"lib/common.jar", jarBytes(merge(only("common", "Library"), Collisions::get().library))}};
    dir.jar("home/standalone/deployments/" + name, merge(more, ear));
  }
};

TEST_F(WildFly, AgreesOnEveryProbe) {
  const auto deploy = [&](const std::string& name, const Files& more) {
    const Files bundled = {{"WEB-INF/lib/logger.jar", jarBytes(only("org.slf4j", "Logger"))}};
    dir.jar("home/standalone/deployments/" + name, probingWar(name, "jakarta", merge(more, bundled)));
  };
  deploy("manifest.war", manifestOf("Dependencies: test.server, test.absent optional"));
  deploy(
      "structure.war",
      structure("<deployment><exclude-subsystems><subsystem name='jaxrs'/></exclude-subsystems>"
                "<exclusions><module name='org.slf4j'/><module name='org.slf4j.impl'/></exclusions>"
                "<dependencies><module name='test.server'>"
                "<imports><exclude path='lib'/><exclude path='org'/></imports></module></dependencies></deployment>"));
  deploy("half.war", structure("<deployment><exclusions><module name='org.slf4j'/></exclusions></deployment>"));
  deployEar("open.ear", {}, "open.ear-beans beans.Bean\n");
  deployEar("isolated.ear",
            structure("<ear-subdeployments-isolated>true</ear-subdeployments-isolated>"
                      "<sub-deployment name='isolated.ear.war'><local-last value='true'/></sub-deployment>"),
            "");
  const std::string home = dir / "home";
  runContainer(8, {"-Djboss.home.dir=" + home, "-Djboss.http.port=0", "-Djboss.https.port=0",
                   "-Djboss.management.http.port=0", "--add-modules=java.se",
                   "-Dlogging.configuration=file:" + home + "/standalone/configuration/logging.properties", "-jar",
                   home + "/jboss-modules.jar", "-mp", home + "/modules", "org.jboss.as.standalone", "-b", "127.0.0.1",
                   "-bmanagement", "127.0.0.1"});

  const Deployed deployed({.container = "wildfly=" + home});
  deployed.expectRoundTrip();
  for (const std::string name : {"manifest.war", "structure.war", "half.war"}) {
    expectSameLookups(name, deployed, "deployment." + name);
    expectSameErrors(name, {home + "/standalone/deployments/" + name, "--container", "wildfly=" + home});
  }
  for (const std::string name : {"open.ear", "isolated.ear"}) {
    expectSameLookups(name, deployed, "deployment." + name + "." + name + ".war");
    expectSameLookups(name + "-lib", deployed, "deployment." + name);
  }
  expectSameLookups("open.ear-beans", deployed, "deployment.open.ear.beans.jar");
  expectSameErrors("open.ear", {home + "/standalone/deployments/open.ear", "--container", "wildfly=" + home});
}

}  // namespace
}  // namespace classlint::test
