#include "analyzer/input/maven_metadata.h"

#include "tests/input/probe.h"

namespace classlint::test {
namespace {

Files pomProperties(const std::string& name, const std::string& version) {
  return {{"META-INF/maven/g/" + name + "/pom.properties",
           "#Created by Maven\r\nversion=" + version + "\r\ngroupId=g\r\nartifactId=" + name + "\r\n"}};
}

/// The jar's own artifact, then "+" and each bundled one.
std::string describe(const std::string& fileName, const Files& files) {
  const TempDir dir;
  ArchiveStore store;
  const MavenMetadata metadata = readMavenMetadata(mustOpen(store, {dir.jar(fileName, merge(files, {{"a", "a"}}))}));
  const Artifact own = metadata.own.value_or(Artifact());
  std::string text = own.group + ":" + own.name + ":" + own.version;
  for (const Artifact& bundled : metadata.bundled) text += " +" + bundled.name;
  return text;
}

TEST(MavenMetadata, TellsTheJarFromWhatItBundles) {
  const Files three = merge(merge(pomProperties("app", "1"), pomProperties("app-core", "2")), pomProperties("z", "3"));
  EXPECT_EQ(describe("app-core-2-shaded.jar", three), "g:app-core:2 +app +z");
  EXPECT_EQ(describe("app.jar", three), "g:app:1 +app-core +z");
  EXPECT_EQ(describe("renamed.jar", pomProperties("lib", "1.2")), "g:lib:1.2");
  EXPECT_EQ(describe("fat-7.0.jar", pomProperties("lib", "1.2")), ":fat:7.0 +lib");
}

TEST(MavenMetadata, FallsBackOnTheFileNameAndManifest) {
  EXPECT_EQ(describe("guava-27.0-jre.jar", {}), ":guava:27.0-jre");
  EXPECT_EQ(describe("log4j-1.2-api-2.20.0.jar", {}), ":log4j-1.2-api:2.20.0");
  EXPECT_EQ(describe("tool.jar", {{"META-INF/MANIFEST.MF", "Implementation-Version: 4.1\n"}}), ":tool:4.1");
}

TEST(MavenMetadata, ReadsDeclaredDependencies) {
  const std::string pom = R"(<project><properties><v>${w}.1</v><w>3</w><loop>${loop}</loop></properties>
    <dependencyManagement><dependencies>
      <dependency><groupId>x</groupId><artifactId>managed</artifactId><version>9</version><scope>provided</scope></dependency>
    </dependencies></dependencyManagement>
    <dependencies>
      <dependency><groupId>${project.groupId}</groupId><artifactId>own</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>x</groupId><artifactId>opt</artifactId><version>${v}</version><optional> true </optional></dependency>
      <dependency><groupId>x</groupId><artifactId>managed</artifactId></dependency>
      <dependency><groupId>x</groupId><artifactId>unknown</artifactId><version>${loop}</version></dependency>
      <dependency><groupId>x</groupId><artifactId>junit</artifactId><scope>test</scope></dependency>
    </dependencies></project>)";
  const TempDir dir;
  ArchiveStore store;
  const std::string jar =
      dir.jar("lib-2.jar", merge(pomProperties("lib", "2"), {{"META-INF/maven/g/lib/pom.xml", pom}}));
  std::vector<std::string> found;
  for (const Dependency& d : readDeclaredDependencies(mustOpen(store, {jar})))
    found.push_back(d.group + ":" + d.name + ":" + d.version + (d.optional ? "?" : ""));
  EXPECT_THAT(found, testing::ElementsAre("g:own:2", "x:opt:3.1?", "x:managed:9?", "x:unknown:"));
}

TEST(MavenMetadata, FindsTheAbsentDependencyThatFitsAClass) {
  const std::vector<Dependency> declared = {
      {"org.shop", "shop-core"}, {"org.shop", "shop-tax"}, {"com.other", "rate-table"}};
  const auto holderOf = [&](StringRef className, StringRef present = {}) {
    const Dependency* found =
        likelyHolder(className, declared, [&](const Dependency& each) { return each.name == present; });
    return found != nullptr ? found->name : "none";
  };
  EXPECT_EQ(holderOf("org.shop.tax.Vat"), "shop-tax");
  EXPECT_EQ(holderOf("net.rates.RateTable"), "rate-table");
  EXPECT_EQ(holderOf("net.rates.RateTable", "rate-table"), "none");
  EXPECT_EQ(holderOf("net.rates.Rate"), "none");
}

}  // namespace
}  // namespace classlint::test
