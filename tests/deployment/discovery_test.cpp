// Finding the application wherever it lies, so that a gate never passes on one that it did not read.
#include <filesystem>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <llvm/ADT/ScopeExit.h>
#include <unistd.h>

#include "tests/deployment/deployed.h"

namespace classlint::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class Discovery : public testing::Test {
 protected:
  static std::string war(const Files& more = {}) {
    return jarBytes(merge(more, {{"WEB-INF/classes/shop/Main.class", ""}}));
  }
  static Files bootFiles() {
    return merge(manifestOf("Main-Class: org.springframework.boot.loader.JarLauncher\nStart-Class: shop.Main"),
                 {{"BOOT-INF/classes/shop/Main.class", ""}, {"BOOT-INF/lib/a.jar", library()}});
  }
  static std::string library() { return jarBytes(classesNamed("lib.A lib.B lib.C lib.D")); }
  [[nodiscard]] Deployed configured(const std::string& text) const {
    return Deployed({.config = dir.file("classlint.toml", text)});
  }

  TempDir dir;
};

TEST_F(Discovery, ABootJarIsFoundBesideOtherJarsAndOnTheClassPath) {
  const std::string boot = dir.jar("libs/shop.jar", bootFiles());
  const std::string plain = dir.jar("libs/shop-plain.jar", classesNamed("shop.Main"));
  dir.jar("deep/er/shop.jar", bootFiles());
  for (const DeploymentRequest& request : std::vector<DeploymentRequest>{
           {.inputs = {dir / "libs"}}, {.inputs = {dir / "libs/*"}}, {.inputs = {dir / "deep"}}, {.classPath = boot}}) {
    const Deployed deployed(request);
    EXPECT_THAT(deployed.entries(), ElementsAre("shop.jar: shop.Main", "shop.jar: classes"));
    EXPECT_EQ(deployed.source("shop.jar", "shop.Main"), "classes");
    EXPECT_THAT(deployed.deployment().assumptions, IsEmpty());
    deployed.expectRoundTrip();
  }
  EXPECT_THAT(Deployed({.classPath = joinPaths({plain, boot})}).deployment().assumptions,
              ElementsAre(HasSubstr("shop.jar is a Spring Boot jar")));
}

TEST_F(Discovery, AMainClassThatStartsBootEntersItsListeners) {
  const std::string path = joinPaths(
      {dir.jar("shop.jar",
               {{"shop/Main.class", "org/springframework/boot/SpringApplication"}, {"shop/Tool.class", ""}}),
       dir.jar("boot.jar", merge(classesNamed("org.springframework.boot.SpringApplication boot.Logging$Listener"),
                                 {{"META-INF/spring.factories", "a.ApplicationListener=boot.Logging.Listener"}}))});
  const Deployed deployed({.classPath = path, .mains = {"shop.Main"}});
  EXPECT_THAT(deployed.entries(), ElementsAre("app: shop.Main", "app: boot.Logging$Listener"));
  deployed.expectRoundTrip();
  EXPECT_THAT(Deployed({.classPath = path, .mains = {"shop.Tool"}}).entries(), ElementsAre("app: shop.Tool"));
}

TEST_F(Discovery, JarsBesideABootJarStayOnAPathThatOtherCodeShares) {
  dir.jar("libs/tool.jar", bootFiles());
  dir.file("libs/a.jar", library());
  dir.jar("shop.jar", classesNamed("shop.Main"));
  EXPECT_EQ(Deployed({.inputs = {dir / "libs"}, .classPath = dir / "shop.jar"}).source("app", "lib.A"), "a.jar");
}

TEST_F(Discovery, PastedOptionsAreSplitButAPropertysValueIsNot) {
  dir.file("a.jar", library());
  const Deployed deployed = configured(
      "classpath = ['a.jar']\njvm-options = ['-Xbootclasspath/a:a.jar -ea', '-Dchild=-Xmx1g "
      "-Xbootclasspath/a:none.jar',"
      " '-Dargs=run -cp x -Dttl=-1 --add-exports a/b=ALL-UNNAMED']");
  EXPECT_THAT(deployed.problems(), IsEmpty());
  EXPECT_THAT(deployed.deployment().jvm.addExports, ElementsAre("a/b"));
}

TEST_F(Discovery, NoPastedOptionIsLost) {
  dir.file("a.jar", library());
  const auto options = [&](const std::string& item) { return "classpath = ['a.jar']\njvm-options = ['" + item + "']"; };
  EXPECT_TRUE(configured(options("-Da=b --enable-preview")).deployment().jvm.enablePreview);
  EXPECT_TRUE(configured(options("--illegal-access deny")).deployment().jvm.denyIllegalAccess);
  EXPECT_THAT(configured(options("-XX:VMOptionsFile=absent")).deployment().assumptions,
              ElementsAre(HasSubstr("not applied")));
  EXPECT_FALSE(configured(options("-Da=b -noverify")).deployment().jvm.verify);
  EXPECT_THAT(configured(options("-ea -p absent.jar")).problems(), testing::SizeIs(1));
  EXPECT_THAT(refusal({.config = dir.file("classlint.toml", options("-cp b.jar"))}), HasSubstr("goes in 'classpath'"));
}

TEST_F(Discovery, AnAbsentMainClassStopsOnlyWhatNeedsIt) {
  const std::string jar = dir.jar("a.jar", merge(manifestOf("Main-Class: gone.Main"), classesNamed("lib.A")));
  EXPECT_THAT(Deployed({.inputs = {jar}}).entries(), ElementsAre("app: gone.Main"));
  EXPECT_THAT(Deployed({.inputs = {jar}, .mayLackMain = true}).entries(), IsEmpty());
}

TEST_F(Discovery, ArchivesThatCannotStartAreRefused) {
  const Files launcher = classesNamed("org.springframework.boot.loader.JarLauncher");
  EXPECT_THAT(refusal({.inputs = {dir.jar("shop.jar", merge(bootFiles(), launcher))}}),
              HasSubstr("BOOT-INF/lib/a.jar is compressed"));
  EXPECT_THAT(refusal({.inputs = {dir.jar("shop.war", {{"WEB-INF\\classes\\A.class", ""}})}}),
              HasSubstr("backslashes"));
}

TEST_F(Discovery, AZipOfJarsIsAFolderOfJars) {
  EXPECT_THAT(Deployed({.inputs = {dir.jar("dist.zip", {{"shop/lib/a.jar", library()}})}}).path(),
              ElementsAre("a.jar"));
}

TEST_F(Discovery, AFolderThatAManifestAddsIsNoEntryPoint) {
  dir.tree("target/classes", classesNamed("shop.Main"));
  const Files files = merge(manifestOf("Main-Class: shop.Main\nClass-Path: ."), classesNamed("shop.Main"));
  EXPECT_THAT(Deployed({.inputs = {dir.jar("target/shop.jar", files)}}).entries(), ElementsAre("app: shop.Main"));
}

TEST_F(Discovery, AWarsOwnClassesMayBeInAJar) {
  const Files built = {{"META-INF/maven/g/shop/pom.properties", "groupId=g\nartifactId=shop\nversion=1"}};
  const Files jars = {{"WEB-INF/lib/shop.jar", jarBytes(merge(built, classesNamed("shop.Main")))},
                      {"WEB-INF/lib/a.jar", library()}};
  EXPECT_THAT(Deployed({.inputs = {dir.jar("shop.war", merge(built, jars))}}).entries(),
              ElementsAre("shop.war: shop.jar"));
  EXPECT_THAT(Deployed({.inputs = {dir.jar("a.war", jars)}}).entries(), IsEmpty());
}

TEST_F(Discovery, ProvidedJarsGiveWayToARealServer) {
  dir.tree("", {{"home/lib/catalina.jar", library()}, {"api.jar", library()}, {"shop.war", war()}});
  const std::string head = "inputs = ['shop.war']\nprovided = ['api.jar']\n";
  EXPECT_EQ(configured(head).source("shop.war", "lib.A"), "api.jar");
  EXPECT_EQ(configured(head + "container = 'tomcat=home'").source("shop.war", "lib.A"), "catalina.jar");
}

TEST_F(Discovery, AnAgentIsEnteredToo) {
  dir.jar("agent.jar", merge(manifestOf("Premain-Class: spy.Agent"), classesNamed("spy.Agent")));
  dir.jar("shop.jar", classesNamed("shop.Main"));
  const Deployed deployed = configured(
      "classpath = ['shop.jar']\njvm-options = ['-Xmx1g -javaagent:agent.jar']\n[[entry]]\nmain = 'shop.Main'");
  EXPECT_THAT(deployed.entries(), ElementsAre("app: shop.Main", "app: spy.Agent"));
  deployed.expectRoundTrip();
}

TEST_F(Discovery, OptionsMayFollowDashJar) {
  const std::string jar = dir.jar("shop.jar", merge(manifestOf("Main-Class: shop.Main"), classesNamed("shop.Main")));
  const Deployed deployed(
      {.classPath = "@" + dir.file("arguments", "-jar -Djdk.util.jar.enableMultiRelease=false '" + jar + "' -cp x")});
  EXPECT_THAT(deployed.path(), ElementsAre("shop.jar"));
  EXPECT_FALSE(deployed.deployment().loaders[kAppLoader].roots.front().honoursMultiRelease);
}

TEST_F(Discovery, TomcatDeploysWhatAContextNames) {
  dir.tree("", {{"home/lib/catalina.jar", library()},
                {"base/conf/server.xml",
                 "<Server><Service><Engine><Host><Context docBase='../../one'/></Host></Engine></Service></Server>"},
                {"base/conf/Catalina/localhost/shop.xml",
                 "<Context docBase='${catalina.base}/../two.war'><Loader jakartaConverter='TOMCAT'/>"
                 "<Resources><PostResources base='more' webAppMount='/'/></Resources></Context>"},
                {"base/more/WEB-INF/lib/a.jar", library()},
                {"base/webapps/README", ""},
                {"one.war", war()},
                {"two.war", war()},
                {"base.toml", "container = 'tomcat=home'\n[container-settings]\ncatalina.base = 'base'"}});
  // A setting's path stays relative to the file that gives it.
  const Deployed deployed({.config = dir.file("ci/more.toml", "extend = '../base.toml'\njvm-options = ['-Xmx1g']")});
  EXPECT_THAT(deployed.entries(), ElementsAre("one.war: classes", "two.war: classes"));
  EXPECT_THAT(deployed.path("two.war"), ElementsAre("classes", "a.jar"));
  EXPECT_EQ(deployed.source("two.war", "javax.servlet.Servlet"), "assumed");
  EXPECT_EQ(deployed.source("one.war", "javax.servlet.Servlet"), "nowhere");
  EXPECT_FALSE(deployed.deployment().loaders[deployed.loader("one.war")].checksSealing);
  deployed.expectRoundTrip();
}

TEST_F(Discovery, TomcatDeploysForEveryHost) {
  dir.tree("home", {{"lib/catalina.jar", library()},
                    {"conf/server.xml",
                     "<Server><Service><Engine><Host/><Host name='b' appBase='more'/></Engine></Service></Server>"},
                    {"conf/Catalina/b/context.xml.default", "<Context><Loader delegate='true'/></Context>"},
                    {"webapps/one.war", war()},
                    {"more/two.war", war()}});
  const Deployed deployed({.container = "tomcat=" + dir / "home"});
  EXPECT_THAT(deployed.entries(), ElementsAre("one.war: classes", "two.war: classes"));
  EXPECT_EQ(deployed.deployment().loaders[deployed.loader("one.war")].delegation, "tomcat");
  EXPECT_EQ(deployed.deployment().loaders[deployed.loader("two.war")].delegation, "tomcat, delegating");
}

TEST_F(Discovery, ArchivesThatAPathLeavesOutAreNamed) {
  dir.tree("dist", {{"a.jar", library()}, {"more.zip", library()}, {"webapps/shop.war", war()}});
  EXPECT_THAT(Deployed({.inputs = {dir / "dist"}}).deployment().assumptions,
              ElementsAre(HasSubstr("2 other archives")));
  EXPECT_THAT(
      Deployed({.classPath = joinPaths({dir / "dist/webapps/shop.war", dir / "dist/a.jar"})}).deployment().assumptions,
      ElementsAre(HasSubstr("shop.war is an application")));
}

TEST_F(Discovery, AFlinkSettingMayBeABlock) {
  dir.tree("flink", {{"lib/flink-dist-1.20.0.jar", library()},
                     {"conf/config.yaml", "classloader.parent-first-patterns.additional: >-\n  x.;lib.\n"}});
  const Deployed deployed({.inputs = {dir.file("job.jar", library())}, .container = "flink=" + dir / "flink"});
  EXPECT_EQ(deployed.source(deployed.deployment().loaders.back().name, "lib.A"), "flink-dist-1.20.0.jar");
}

TEST_F(Discovery, JettyDeploysWhatAContextNames) {
  dir.tree("jetty",
           {{"lib/jetty-server-9.4.0.jar", library()},
            {"modules/server.mod", ""},
            {"start.ini", "--module=server\n--lib=${jetty.base}/extra/b.jar"},
            {"extra/a.jar", library()},
            {"extra/b.jar", library()},
            {"wars/shop-1.war", war()},
            {"webapps/shop.xml",
             "<Configure><Set name='war'><Property name='jetty.base'/>/wars/shop-1.war</Set>"
             "<Set name='extraClasspath'><SystemProperty name='none' default='extra'/>/a.jar</Set></Configure>"}});
  const Deployed deployed = configured("container = 'jetty=jetty'");
  EXPECT_THAT(deployed.path(), ElementsAre("b.jar"));
  EXPECT_THAT(deployed.path("shop-1.war"), ElementsAre("a.jar", "classes"));
}

TEST_F(Discovery, TomcatsDocBaseThatCannotBeFoundIsNoMissingInput) {
  dir.tree("home", {{"lib/catalina.jar", library()},
                    {"webapps/shop.war", war()},
                    {"conf/Catalina/localhost/a.xml", "<Context docBase='${apps}/a.war'/>"},
                    {"conf/Catalina/localhost/images.xml", "<Context docBase='../images'/>"},
                    {"conf/Catalina/localhost/shop.xml", "<Context docBase='old-shop.war'/>"}});
  const Deployed deployed = configured("container = 'tomcat=home'");
  EXPECT_THAT(deployed.entries(), ElementsAre("shop.war: classes"));
  EXPECT_THAT(deployed.problems(), IsEmpty());
  EXPECT_THAT(deployed.deployment().assumptions, ElementsAre(HasSubstr("${apps}/a.war"), HasSubstr("../images")));
}

TEST_F(Discovery, JettysContextsTakePropertiesInEveryForm) {
  const auto context = [](const std::string& war) {
    return "<Configure><Set name='war'>" + war + "</Set></Configure>";
  };
  dir.tree("jetty", {{"lib/jetty-server-9.4.0.jar", library()},
                     {"modules/server.mod", ""},
                     {"start.ini", "--module=server"},
                     {"wars/a.war", war()},
                     {"wars/b.war", war()},
                     {"webapps/a.xml", context("<SystemProperty name='apps'/>/a.war")},
                     {"webapps/b.xml", context("<Property><Name>b</Name><Default><Property name='jetty.webapps.uri'/>"
                                               "/../wars</Default></Property>/b.war")},
                     {"webapps/c.xml", context("<Env name='APPS'/>/c.war")}});
  const Deployed deployed = configured("container = 'jetty=jetty'\njvm-options = ['-Dapps=wars']");
  EXPECT_THAT(deployed.entries(), ElementsAre("a.war: classes", "b.war: classes"));
  EXPECT_THAT(deployed.problems(), IsEmpty());
  EXPECT_THAT(deployed.deployment().assumptions, ElementsAre(HasSubstr("c.xml")));
}

TEST_F(Discovery, WildFlyDeploysWhatItManages) {
  dir.tree("wildfly", {{"jboss-modules.jar", library()}, {"modules/layers.conf", ""}});
  EXPECT_THAT(configured("container = 'wildfly=wildfly'").deployment().assumptions,
              Contains(HasSubstr("no application deployed")));
  dir.tree(
      "wildfly/standalone",
      {{"data/content/ab/cd/content", war()},
       {"data/b.war", war()},
       {"configuration/standalone.xml",
        "<server><deployments><deployment runtime-name='shop.war'><content sha1='abcd'/></deployment>"
        "<deployment runtime-name='old.war' enabled='false'><content sha1='0000'/></deployment>"
        "<deployment runtime-name='shop-ds.xml'><content sha1='0001'/></deployment>"
        "<deployment runtime-name='b.war'><fs-archive path='b.war' relative-to='jboss.server.data.dir'/></deployment>"
        "<deployment runtime-name='c.war'><fs-archive path='c.war' relative-to='apps'/></deployment>"
        "</deployments></server>"}});
  const Deployed deployed = configured("container = 'wildfly=wildfly'");
  EXPECT_THAT(deployed.entries(), ElementsAre("deployment.shop.war: classes", "deployment.b.war: classes"));
  EXPECT_THAT(deployed.problems(), IsEmpty());
  EXPECT_THAT(deployed.deployment().assumptions, Contains(HasSubstr("${apps}/c.war")));
  EXPECT_THAT(deployed.deployment().jvm.addExports, Contains("java.naming/com.sun.jndi.ldap"));
}

TEST_F(Discovery, SparkTakesUrlsAndPatterns) {
  for (const char* name : {"job.jar", "a.jar", "b.jar", "more/c-1.jar", "more/d.jar"}) dir.file(name, library());
  const Deployed deployed =
      configured(classlint::format("inputs = ['job.jar']\ncontainer = 'spark'\n[container-settings]\n"
                                   "spark.jars = 'file:{0}/a.jar,local://{0}/b.jar,more/c*.jar'",
                                   dir.path()));
  EXPECT_THAT(deployed.path("user"), ElementsAre("job.jar", "a.jar", "b.jar", "c-1.jar"));
  EXPECT_THAT(deployed.problems(), IsEmpty());
}

TEST_F(Discovery, AFolderThatCannotBeLookedIntoIsUnreadInput) {
  namespace fs = std::filesystem;
  dir.tree("home", {{"lib/catalina.jar", library()}, {"webapps/shop.war", war()}, {"conf/server.xml", "<Server/>"}});
  const std::string jar = dir.jar("a.jar", manifestOf("Class-Path: home/conf/b.jar"));
  fs::permissions(jar, fs::perms::others_read, fs::perm_options::add);
  fs::permissions(dir.path(), fs::perms::others_read | fs::perms::others_exec, fs::perm_options::add);
  for (const char* folder : {"home/webapps", "home/conf"}) fs::permissions(dir / folder, fs::perms::none);
  const std::string release = defaultJdk().path + "/release";
  // No permission stops the superuser.
  constexpr uid_t kNobody = 65534;
  const bool isSuperuser = geteuid() == 0;
  if (isSuperuser && seteuid(kNobody) != 0) GTEST_SKIP() << "cannot become another user";
  const auto restore = llvm::make_scope_exit([&] {
    EXPECT_TRUE(!isSuperuser || seteuid(0) == 0);
    for (const char* folder : {"home/webapps", "home/conf"}) fs::permissions(dir / folder, fs::perms::owner_all);
  });
  if (faccessat(AT_FDCWD, release.c_str(), R_OK, AT_EACCESS) != 0) GTEST_SKIP() << "that user cannot read the JDK";
  EXPECT_THAT(Deployed({.container = "tomcat=" + (dir / "home")}).problems(),
              UnorderedElementsAre("error conf", "error webapps"));
  EXPECT_THAT(Deployed({.inputs = {jar}}).problems(), ElementsAre("note b.jar"));
}

}  // namespace
}  // namespace classlint::test
