// Layouts and refusals. tests/containers compares the lookups with the real containers.
#include <gmock/gmock.h>

#include "tests/deployment/deployed.h"

namespace classlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class Containers : public testing::Test {
 protected:
  static Files warFiles(const Files& more = {}) {
    const Files library = classesNamed("lib.A jakarta.servlet.Servlet javax.annotation.Nullable org.slf4j.Logger");
    return merge(more, {{"WEB-INF/classes/shop/Main.class", ""}, {"WEB-INF/lib/a.jar", jarBytes(library)}});
  }
  [[nodiscard]] std::string war(const Files& more = {}) const { return dir.jar("shop.war", warFiles(more)); }
  [[nodiscard]] std::string home(StringRef container, const Files& files) const {
    return container.str() + "=" + dir.tree("home", files);
  }

  TempDir dir;
  std::string server = jarBytes(classesNamed("lib.A jakarta.servlet.Servlet org.slf4j.Logger server.Only"));
};

TEST_F(Containers, WarIsRecognizedByContentPackedOrExploded) {
  for (const std::string& input : {dir.jar("packed/shop", warFiles()), dir.tree("exploded/shop", warFiles())}) {
    const Deployed deployed({.inputs = {input}});
    EXPECT_THAT(deployed.path("shop"), ElementsAre("classes", "a.jar"));
    EXPECT_EQ(deployed.source("shop", "jakarta.servlet.Servlet"), "assumed");
    EXPECT_EQ(deployed.source("shop", "javax.annotation.Nullable"), "a.jar");
    EXPECT_EQ(deployed.source("shop", "other.B"), "nowhere");
    EXPECT_THAT(deployed.deployment().assumptions, ElementsAre(HasSubstr("Servlet specification")));
    deployed.expectRoundTrip();
  }
}

TEST_F(Containers, DescriptorsAndInitializersNameEntryPoints) {
  const std::string library =
      jarBytes({{"META-INF/web-fragment.xml",
                 "<web-fragment><filter><filter-class>lib.F</filter-class></filter></web-fragment>"},
                {"META-INF/services/jakarta.servlet.ServletContainerInitializer", "# c\r\nlib.I # d\r\n"}});
  const auto entries = [&](const std::string& webXml) {
    return Deployed({.inputs = {war({{"WEB-INF/web.xml", webXml}, {"WEB-INF/lib/b.jar", library}})}}).entries();
  };
  EXPECT_THAT(entries("<j:web-app><j:servlet><j:servlet-class>\n lib.S\n</j:servlet-class></j:servlet></j:web-app>"),
              ElementsAre("shop.war: classes", "shop.war: lib.F", "shop.war: lib.I", "shop.war: lib.S"));
  EXPECT_THAT(entries("<web-app metadata-complete='true'/>"), ElementsAre("shop.war: classes", "shop.war: lib.I"));
  EXPECT_THAT(entries("<web-app><absolute-ordering/></web-app>"), ElementsAre("shop.war: classes"));
}

TEST_F(Containers, MalformedDescriptorGivesItsFileAndLine) {
  EXPECT_THAT(refusal({.inputs = {war({{"WEB-INF/web.xml", "<web-app>\n<a>\n</web-app>"}})}}),
              HasSubstr("shop.war!/WEB-INF/web.xml:3: malformed XML"));
}

TEST_F(Containers, EntitiesReadNoFile) {
  const std::string webXml = "<!DOCTYPE web-app [<!ENTITY e SYSTEM 'file://" + dir.file("name.txt", "lib.Secret") +
                             "'>]><web-app><listener><listener-class>&e;</listener-class></listener></web-app>";
  EXPECT_THAT(Deployed({.inputs = {war({{"WEB-INF/web.xml", webXml}})}}).entries(), ElementsAre("shop.war: classes"));
}

TEST_F(Containers, DamagedNestedJarIsAnError) {
  const Deployed deployed({.inputs = {war({{"WEB-INF/lib/bad.jar", "not a zip"}})}});
  EXPECT_THAT(deployed.problems(), ElementsAre("error bad.jar"));
  deployed.expectRoundTrip();
}

TEST_F(Containers, WrongHomeSaysWhatWasExpected) {
  const std::pair<const char*, const char*> cases[] = {
      {"tomcat", "lib/catalina.jar"}, {"jetty", "lib/jetty-server"}, {"wildfly", "jboss-modules.jar"},
      {"spark", "jars/spark-core"},   {"flink", "lib/flink-dist"},   {"kafka-connect", "libs/connect-runtime"}};
  for (const auto& [name, expected] : cases) {
    EXPECT_THAT(refusal({.inputs = {war()}, .container = home(name, {{"README", ""}})}), HasSubstr(expected));
  }
}

TEST_F(Containers, WithoutHomeTheRulesApplyAndTheApisAreAssumed) {
  const std::string job = dir.jar("job.jar", classesNamed("lib.A org.slf4j.Logger"));
  const std::tuple<std::string, std::string, std::string, std::string> cases[] = {
      {"tomcat", war(), "shop.war", "jakarta.servlet.Servlet"},
      {"jetty", war(), "shop.war", "jakarta.servlet.Servlet"},
      {"wildfly", war(), "deployment.shop.war", "org.slf4j.Logger"},
      {"spark", job, "user", "org.slf4j.Logger"},
      {"flink", job, "job.jar", "org.slf4j.Logger"},
      {"kafka-connect", job, "job.jar", "org.slf4j.Logger"}};
  for (const auto& [container, input, loader, provided] : cases) {
    SCOPED_TRACE(container);
    const Deployed deployed({.inputs = {input}, .container = container});
    EXPECT_EQ(deployed.source(loader, provided), "assumed");
    EXPECT_THAT(deployed.source(loader, "lib.A"), testing::EndsWith(".jar"));
    EXPECT_EQ(deployed.source(loader, "other.B"), "nowhere");
    EXPECT_THAT(deployed.deployment().assumptions, ElementsAre(HasSubstr("home is not given")));
    EXPECT_THAT(deployed.entries(), testing::SizeIs(1));
    deployed.expectRoundTrip();
  }
}

TEST_F(Containers, TomcatWithoutInputsTakesItsDeployedApplications) {
  const Deployed deployed(
      {.container =
           home("tomcat", merge(under("webapps/a", warFiles()),
                                {{"lib/catalina.jar", server},
                                 {"webapps/a.war", jarBytes(warFiles())},
                                 {"webapps/b.war", jarBytes(warFiles())},
                                 {"conf/Catalina/localhost/b.xml", "<Context><Loader delegate='true'/></Context>"}}))});
  EXPECT_THAT(deployed.entries(), ElementsAre("a.war: classes", "b.war: classes"));
  EXPECT_EQ(deployed.source("a.war", "lib.A"), "a.jar");
  EXPECT_EQ(deployed.source("a.war", "jakarta.servlet.Servlet"), "catalina.jar");
  EXPECT_EQ(deployed.source("b.war", "lib.A"), "catalina.jar");
  deployed.expectRoundTrip();
}

TEST_F(Containers, PrivilegedApplicationHangsBelowTomcatsOwnLoader) {
  const std::string tomcat =
      home("tomcat", {{"lib/catalina.jar", server},
                      {"extra.jar", jarBytes(classesNamed("extra.E"))},
                      {"conf/catalina.properties", "server.loader=extra.jar\nshared.loader=extra.jar"}});
  const Deployed deployed(
      {.inputs = {war({{"META-INF/context.xml", "<Context privileged='true'/>"}})}, .container = tomcat});
  EXPECT_EQ(deployed.source("shop.war", "server.Only"), "catalina.jar");
  EXPECT_EQ(deployed.source("shop.war", "extra.E"), "nowhere");
}

TEST_F(Containers, BootIndexOrdersOnlyAnExplodedJar) {
  const Files files = merge(manifestOf("Start-Class: shop.Main"),
                            {{"BOOT-INF/classes/shop/Main.class", ""},
                             {"BOOT-INF/lib/a.jar", server},
                             {"BOOT-INF/lib/b.jar", server},
                             {"BOOT-INF/classpath.idx", "- \"BOOT-INF/lib/b.jar\"\r\n- \"BOOT-INF/lib/a.jar\"\r\n"}});
  const Deployed packed({.inputs = {dir.jar("shop.jar", files)}});
  EXPECT_THAT(packed.path("shop.jar"), ElementsAre("classes", "a.jar", "b.jar"));
  EXPECT_THAT(packed.entries(), ElementsAre("shop.jar: shop.Main", "shop.jar: classes"));
  packed.expectRoundTrip();
  EXPECT_THAT(Deployed({.inputs = {dir.tree("shop", files)}}).path("shop"), ElementsAre("classes", "b.jar", "a.jar"));
}

TEST_F(Containers, SpringFactoriesAreEnteredWhereBootIsPresent) {
  const Files factories = {{"META-INF/spring.factories",
                            "a.ApplicationListener=\\\r\n b.One,\\\r\n b.Two\na.EnableAutoConfiguration=b.Auto"}};
  EXPECT_THAT(Deployed({.inputs = {war({{"WEB-INF/lib/b.jar", jarBytes(factories)}})}}).entries(),
              ElementsAre("shop.war: classes"));
  const Files boot = merge(factories, classesNamed("org.springframework.boot.SpringApplication"));
  const Deployed deployed({.inputs = {war({{"WEB-INF/lib/b.jar", jarBytes(boot)}})}});
  EXPECT_THAT(deployed.entries(), ElementsAre("shop.war: classes", "shop.war: b.One", "shop.war: b.Two"));
  deployed.expectRoundTrip();
}

TEST_F(Containers, EarWithoutDescriptorFindsItsModules) {
  const Deployed deployed(
      {.inputs = {dir.jar("shop.ear", {{"web.war", jarBytes(warFiles())},
                                       {"beans.jar", jarBytes({{"b/B.class", "Ljakarta/ejb/Stateless;"}})},
                                       {"stray.jar", jarBytes(classesNamed("s.S"))},
                                       {"lib/shared.jar", server}})}});
  const std::string web = "deployment.shop.ear.web.war";
  EXPECT_EQ(deployed.source(web, "server.Only"), "shared.jar");
  EXPECT_EQ(deployed.source(web, "b.B"), "beans.jar");
  EXPECT_EQ(deployed.source(web, "s.S"), "nowhere");
  EXPECT_EQ(deployed.source("deployment.shop.ear.beans.jar", "shop.Main"), "nowhere");
  EXPECT_THAT(deployed.entries(), UnorderedElementsAre(web + ": classes", "deployment.shop.ear.beans.jar: beans.jar"));
  deployed.expectRoundTrip();
}

TEST_F(Containers, WildFlyRefusesAnAbsentModule) {
  const std::string wildfly = home("wildfly", {{"jboss-modules.jar", server}, {"modules/layers.conf", ""}});
  EXPECT_THAT(refusal({.inputs = {war(manifestOf("Dependencies: org.gone"))}, .container = wildfly}),
              HasSubstr("it needs the module 'org.gone'"));
}

TEST_F(Containers, SettingsWinAndAreChecked) {
  dir.tree("spark", {{"jars/spark-core_2.12.jar", server},
                     {"conf/spark-defaults.conf", "spark.driver.userClassPathFirst false"}});
  dir.jar("job.jar", classesNamed("lib.A"));
  const std::string head = "inputs = ['job.jar']\ncontainer = 'spark=spark'\n[container-settings]\n";
  const Deployed deployed({.config = dir.file("a.toml", head + "spark.driver.userClassPathFirst = true")});
  EXPECT_EQ(deployed.source("driver", "lib.A"), "job.jar");
  EXPECT_EQ(deployed.source("executor", "lib.A"), "spark-core_2.12.jar");
  EXPECT_THAT(refusal({.config = dir.file("b.toml", head + "spark.jar = 'x'")}),
              HasSubstr("did you mean 'spark.jars'?"));
}

}  // namespace
}  // namespace classlint::test
