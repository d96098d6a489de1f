// Spark, Flink and Kafka Connect build their real loaders here, with no cluster and no socket.
#include <filesystem>

#include "tests/containers/fetch.h"
#include "tests/containers/judge.h"

namespace classlint::test {
namespace {

namespace fs = std::filesystem;

class DataEngine : public Judge {
 protected:
  /// Fills a folder of the home with an artifact's jars and the colliding server.jar. Returns its wildcard.
  std::string install(const std::string& coordinates, const std::string& folder) const {
    dir.jar(folder + "/server.jar", Collisions::get().server);
    for (const fs::directory_entry& jar : fs::directory_iterator(fetchJars(coordinates))) {
      fs::create_symlink(jar.path(), fs::path(dir / folder) / jar.path().filename());
    }
    return dir / (folder + "/*");
  }

  static Files job(const std::string& name) { return merge(probing(name), manifestOf("Main-Class: probe.Probe")); }
};

TEST_F(DataEngine, SparkAgreesOnEveryProbe) {
  const std::string jars = install("org.apache.spark:spark-core_2.12:3.5.5", "home/jars");
  const std::string library = dir.jar("library.jar", Collisions::get().library);
  const std::string input = dir.jar("job.jar", job("job"));
  moreNames = {"scala.Option", "org.apache.spark.SparkConf"};
  for (const std::string first : {"false", "true"}) {
    SCOPED_TRACE(first);
    dir.file("home/conf/spark-defaults.conf", "spark.jars " + library + "\nspark.driver.userClassPathFirst " + first +
                                                  "\nspark.executor.userClassPathFirst=" + first + "\n");
    runContainer(1, {"-cp", joinPaths({dir / "home/conf", jars}), "org.apache.spark.deploy.SparkSubmit", input},
                 {{"SPARK_HOME", dir / "home"}, {"SPARK_LOCAL_IP", "127.0.0.1"}});
    const Deployed deployed({.inputs = {input}, .container = "spark=" + dir / "home"});
    deployed.expectRoundTrip();
    expectSameLookups("job", deployed, "user");
    expectSameErrors("job", {input, "--container", "spark=" + dir / "home", "--app", input});
  }
}

TEST_F(DataEngine, FlinkAgreesOnEveryProbe) {
  const std::string lib = install("org.apache.flink:flink-clients:1.20.0", "home/lib");
  dir.jar("home/lib/flink-dist.jar", manifestOf(""));
  const std::string input =
      dir.jar("job.jar", merge(job("job"), {{"lib/library.jar", jarBytes(Collisions::get().library)}}));
  dir.tree("home/plugins/one", merge(jarsToOrder("."), {{"library.jar", jarBytes(Collisions::get().library)}}));
  dir.jar("home/plugins/one/plugin.jar",
          merge(probing("plugin"), {{"META-INF/services/java.lang.Runnable", "probe.Probe"}}));
  moreNames = {"org.slf4j.Logger", "org.apache.flink.configuration.Configuration"};
  const Files configurations[] = {{{"config.yaml",
                                    "classloader:\n  parent-first-patterns:\n    additional: [kept., hidden.Bo]\n"
                                    "plugin.classloader.parent-first-patterns.additional: kept.\n"}},
                                  {{"flink-conf.yaml", "classloader.resolve-order: parent-first # legacy\n"}}};
  for (const Files& configuration : configurations) {
    SCOPED_TRACE(configuration.begin()->first);
    runContainer(
        2, {"-cp", lib, sourcePath("tests/containers/java/RunFlink.java"), dir.tree("home/conf", configuration), input},
        {{"FLINK_PLUGINS_DIR", dir / "home/plugins"}});
    const Deployed deployed({.inputs = {input}, .container = "flink=" + dir / "home"});
    deployed.expectRoundTrip();
    expectSameLookups("job", deployed, "job.jar");
    expectSameLookups("plugin", deployed, "plugin:one");
    expectSameErrors("job", {input, "--container", "flink=" + dir / "home", "--app", input});
  }
}

TEST_F(DataEngine, KafkaConnectAgreesOnEveryProbe) {
  const std::string libs = install("org.apache.kafka:connect-runtime:3.8.0", "home/libs");
  const Files plugin = {{"probe/Plugin.class", Collisions::get().glue.at("probe/Plugin.class")},
                        {"META-INF/services/org.apache.kafka.common.config.provider.ConfigProvider", "probe.Plugin"}};
  dir.tree("plugins/one", merge(jarsToOrder("lib"), {{"library.jar", jarBytes(Collisions::get().library)},
                                                     {"plugin.jar", jarBytes(merge(probing("one"), plugin))}}));
  dir.file("home/config/connect-distributed.properties", "plugin.path=" + dir / "plugins");
  moreNames = {"org.slf4j.Logger", "org.apache.kafka.connect.json.JsonConverter"};
  runContainer(1, {"-cp", libs, sourcePath("tests/containers/java/RunConnect.java"), dir / "plugins"});
  const Deployed deployed({.container = "kafka-connect=" + dir / "home"});
  deployed.expectRoundTrip();
  expectSameLookups("one", deployed, "one");
  expectSameErrors("one", {dir / "plugins", "--container", "kafka-connect=" + dir / "home"});
}

}  // namespace
}  // namespace classlint::test
