// Spark, as spark-submit starts it: the distribution on the JVM's class path, and the user's jars in a loader below.
#include "analyzer/deployment/class_path.h"
#include "analyzer/deployment/containers/descriptors.h"
#include "analyzer/deployment/inputs.h"
#include "analyzer/deployment/steps.h"
#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

constexpr StringRef kAlwaysProvided =
    "scala.* scala.collection.** scala.runtime.** org.apache.spark.* org.apache.spark.rdd.* org.apache.spark.sql.* "
    "org.slf4j.* org.slf4j.spi.* org.slf4j.helpers.* org.slf4j.event.*";
constexpr StringRef kUsuallyProvided =
    "scala.** org.apache.spark.** org.apache.hadoop.** org.slf4j.** org.apache.log4j.** org.apache.logging.log4j.**";

Expected<LoaderId> addDistribution(const ContainerSetup& setup, Settings& settings) {
  Plan& plan = setup.plan;
  if (setup.home) {
    auto defaults = readProperties(*setup.home / "conf/spark-defaults.conf");
    if (!defaults) return defaults.takeError();
    settings.insert(defaults->begin(), defaults->end());
  }
  LoaderPlan& system = plan.loaders[kAppLoader];
  if (const std::string extra = valueOr(settings, "spark.driver.extraClassPath"); !extra.empty()) {
    for (const std::string& element : splitClassPath(extra)) {
      system.path.push_back(parsePathItem(setup.archives, element, setup.folderOf("spark.driver.extraClassPath")));
    }
  }
  if (!setup.home) {
    plan.assumptions.emplace_back(
        "Spark's home is not given, so Spark, Scala, Hadoop and logging are taken to be provided, and none of the "
        "distribution's other libraries. Pass --container spark=HOME to check against them.");
    return addAssumedContainer(plan, "spark", classFilter(kAlwaysProvided));
  }
  const VirtualFile jars = *setup.home / "jars";
  if (llvm::none_of(jars.children(), [](const VirtualFile& jar) { return startsWith(jar.name(), "spark-core"); })) {
    return wrongHome(*setup.home, "spark", "jars/spark-core*.jar");
  }
  system.addIfPresent(*setup.home / "conf");
  system.addWildcard(jars);
  return kAppLoader;
}

/// One element of spark.jars: a path or a URL, whose last part may be a pattern.
void addListedJar(const ContainerSetup& setup, StringRef jar, LoaderPlan& loader) {
  const std::string url = jar.consume_front("local:") ? "file:" + jar.str() : jar.str();
  if (!startsWith(url, "file:") && jar.contains("://")) {
    setup.plan.assumptions.push_back(format("{0} is not a local file, and is left off the path.", jar));
    return;
  }
  const VirtualFile place = setup.place("spark.jars", withoutFileScheme(url));
  std::vector<VirtualFile> matches;
  if (StringRef(place.name()).contains('*')) matches = place.parent().sortedChildren();
  llvm::erase_if(matches, [&](const VirtualFile& file) {
    return !file.hasSuffix(".jar") || !matchesPattern(place.name(), file.name(), '/');
  });
  if (matches.empty()) {
    loader.path.push_back(parsePathItem(setup.archives, withoutFileScheme(url), setup.folderOf("spark.jars")));
  } else {
    loader.addUnordered(matches);
  }
}

void addUserLoader(const ContainerSetup& setup, const Settings& settings, StringRef name, bool userFirst,
                   LoaderId parent) {
  Plan& plan = setup.plan;
  const LoaderId id = plan.addLoader(name, parent);
  LoaderPlan& loader = plan.loaders[id];
  for (const VirtualFile& input : setup.inputs) addPlainInput(input, id, plan);
  for (const std::string& jar : splitList(valueOr(settings, "spark.jars"), ",")) addListedJar(setup, jar, loader);
  if (userFirst) {
    loader.delegation = "child-first";
    loader.classSteps = {ask(kBootstrapLoader), search(id, "userClassPathFirst: its own path before Spark's"),
                         ask(parent)};
    loader.resourceSteps = loader.classSteps;
  }
  if (!setup.home) assumeLast(plan, id, parent, classFilter(kUsuallyProvided));
  if (setup.inputs.empty()) return;
  addJobEntry(plan, id, setup.inputs.front(), setup.inputs.front().manifestAttribute("Main-Class"));
}

}  // namespace

Error layOutSpark(const ContainerSetup& setup) {
  // The launcher passes these to every JVM that it starts.
  addExports(setup.plan,
             "java.base/sun.nio.ch java.base/sun.nio.cs java.base/sun.security.action java.base/sun.util.calendar "
             "java.base/jdk.internal.ref");
  Settings settings = setup.settings;
  auto parent = addDistribution(setup, settings);
  if (!parent) return parent.takeError();
  const bool driver = isTrue(valueOr(settings, "spark.driver.userClassPathFirst"));
  const bool executor = isTrue(valueOr(settings, "spark.executor.userClassPathFirst"));
  addUserLoader(setup, settings, driver == executor ? "user" : "driver", driver, *parent);
  if (driver != executor) addUserLoader(setup, settings, "executor", executor, *parent);
  return Error::success();
}

}  // namespace classlint
