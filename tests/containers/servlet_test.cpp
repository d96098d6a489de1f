// Tomcat and Jetty start without a connector, so they open no socket.
#include "tests/containers/fetch.h"
#include "tests/containers/judge.h"
#include "tests/containers/tomcat.h"

namespace classlint::test {
namespace {

class Server : public Judge, public testing::WithParamInterface<std::string> {
 protected:
  [[nodiscard]] static std::string api() { return startsWith(GetParam(), "9.") ? "javax" : "jakarta"; }

  /// Compares the lookups of all applications as deployed together, and the errors of each by itself.
  void compare(const std::string& container, const std::string& home, const Texts& applications) {
    const std::string settings = "container = '" + container + "=" + home + "'\n[container-settings]\n" +
                                 (container == "tomcat" ? "catalina" : "jetty") + ".base = 'base'\n";
    const Deployed deployed({.config = dir.file("all.toml", settings)});
    deployed.expectRoundTrip();
    for (const std::string& name : applications) {
      expectSameLookups(name, deployed, name);
      expectSameErrors(name, {"--config", dir.file("one.toml", "inputs = ['base/webapps/" + name + "']\n" + settings)});
    }
  }
};

using Tomcat = Server;
using Jetty = Server;

TEST_P(Tomcat, AgreesOnEveryProbe) {
  const std::string home = fetchTomcat(GetParam());
  moreNames = {api() + ".servlet.Servlet", "org.apache.catalina.Context", "org.apache.juli.logging.Log"};
  const std::string server = jarBytes(Collisions::get().server);
  dir.tree("base", {{"conf/catalina.properties",
                     "common.loader=\"${catalina.home}/lib/*.jar\"\n"
                     "tomcat.util.scan.StandardJarScanFilter.jarsToSkip=*.jar\n"
                     "server.loader=${catalina.base}/server/*.jar\n"
                     "shared.loader=${catalina.base}/absent,\\\n  ${catalina.base}/shared.jar\n"},
                    {"server/server.jar", server},
                    {"shared.jar", server},
                    {"extra/mounted.jar", jarBytes(Collisions::get().library)}});
  const auto deploy = [&](const std::string& name, const std::string& context) {
    dir.jar("base/webapps/" + name, probingWar(name, api(), {{"META-INF/context.xml", context}}));
  };
  deploy("plain.war", "<Context/>");
  deploy("delegating.war", "<Context><Loader delegate='true'/></Context>");
  deploy("privileged.war", "<Context privileged='true'/>");
  deploy("mounting.war",
         "<Context><Resources><PreResources className='org.apache.catalina.webresources.DirResourceSet' "
         "base='${catalina.base}/extra' webAppMount='/WEB-INF/lib'/></Resources></Context>");
  dir.tree("base/webapps/exploded", probingWar("exploded", api(), jarsToOrder("WEB-INF/lib")));
  runContainer(5, prepareTomcat(home, dir / "base"));
  compare("tomcat", home, {"plain.war", "delegating.war", "privileged.war", "mounting.war", "exploded"});
}

TEST_P(Jetty, AgreesOnEveryProbe) {
  const std::string home = fetchDistribution("org.eclipse.jetty:jetty-home:" + GetParam());
  const bool nine = api() == "javax";
  moreNames = {api() + ".servlet.Servlet",
               "org.eclipse.jetty.server.Server",
               "org.slf4j.Logger",
               "org.objectweb.asm.Type",
               api() + ".annotation.Resource",
               "org.eclipse.jetty.util.log.Log",
               nine ? "org.eclipse.jetty.servlet.DefaultServlet" : "org.eclipse.jetty.ee10.servlet.DefaultServlet"};
  dir.jar("base/lib/ext/server.jar", Collisions::get().server);
  dir.file("base/resources/jetty-logging.properties", "");
  dir.file("base/start.d/test.ini",
           nine ? "--module=ext,deploy,annotations\njetty.webapp.addServerClasses+=,hidden.\n"
                  "jetty.webapp.addSystemClasses+=,kept.,-kept.Both\n"
                : "--modules=ext,ee10-deploy,ee10-annotations\njetty.webapp.addHiddenClasses+=,hidden.\n"
                  "jetty.webapp.addProtectedClasses+=,kept.,-kept.Both\n");
  dir.jar("base/webapps/plain.war", probingWar("plain.war", api(), jarsToOrder("WEB-INF/lib")));
  const std::string context =
      "<?xml version='1.0'?><!DOCTYPE Configure PUBLIC '-//Jetty//Configure//EN' "
      "'http://www.eclipse.org/jetty/configure_9_3.dtd'><Configure class='org.eclipse.jetty." +
      std::string(nine ? "" : "ee10.") +
      "webapp.WebAppContext'><Set name='parentLoaderPriority'>true</Set></Configure>";
  dir.jar("base/webapps/parent.war", probingWar("parent.war", api(), {{"WEB-INF/jetty-web.xml", context}}));
  runContainer(2, {"-jar", home + "/start.jar", "jetty.home=" + home, "jetty.base=" + dir / "base"});
  compare("jetty", home, {"plain.war", "parent.war"});
}

INSTANTIATE_TEST_SUITE_P(, Tomcat, testing::Values("9.0.98", "10.1.34", "11.0.2"));
INSTANTIATE_TEST_SUITE_P(, Jetty, testing::Values("9.4.56.v20240826", "12.0.16"));

}  // namespace
}  // namespace classlint::test
