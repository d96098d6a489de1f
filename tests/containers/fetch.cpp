#include "tests/containers/fetch.h"

#include <filesystem>

#include <llvm/Support/Process.h>

#include "analyzer/deployment/text.h"
#include "tests/support/files.h"

namespace classlint::test {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name) {
  const auto value = llvm::sys::Process::GetEnv(name);
  if (!value) throw std::runtime_error(std::string(name) + " is not set: run scripts/test-containers");
  return *value;
}

/// Makes a folder of the cache whole or not at all.
std::string cached(const std::string& coordinates, const std::string& type) {
  std::string folder = variable("CLASSLINT_CONTAINERS") + "/" + replaced(coordinates, ':', '_');
  if (fs::exists(folder)) return folder;
  const std::string draft = folder + ".draft";
  fs::remove_all(draft);
  const std::vector<std::string> parts = splitList(coordinates, ":");
  const bool unpack = type != "jar";
  writeFile(
      draft + "/pom.xml",
      classlint::format("<project><modelVersion>4.0.0</modelVersion><groupId>test</groupId>"
                        "<artifactId>fetch</artifactId><version>1</version><dependencies><dependency>"
                        "<groupId>{0}</groupId><artifactId>{1}</artifactId><version>{2}</version><type>{3}</type>{4}"
                        "</dependency></dependencies></project>",
                        parts[0], parts[1], parts[2], type,
                        unpack ? "<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId>"
                                 "</exclusion></exclusions>"
                               : ""));
  const std::string goal = unpack ? "unpack-dependencies" : "copy-dependencies";
  maven(draft, {"org.apache.maven.plugins:maven-dependency-plugin:3.6.1:" + goal, "-DincludeScope=runtime",
                "-DoutputDirectory=out"});
  fs::rename(unpack ? fs::directory_iterator(draft + "/out")->path() : fs::path(draft + "/out"), folder);
  fs::remove_all(draft);
  return folder;
}

}  // namespace

std::string fetchDistribution(const std::string& coordinates) { return cached(coordinates, "tar.gz"); }

std::string fetchJars(const std::string& coordinates) { return cached(coordinates, "jar"); }

void maven(const std::string& folder, const std::vector<std::string>& arguments) {
  std::vector<std::string> command = {variable("CLASSLINT_MAVEN"), "--quiet", "--batch-mode"};
  llvm::append_range(command, arguments);
  mustRun(command, {.directory = folder, .environment = {{"MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}}});
}

}  // namespace classlint::test
