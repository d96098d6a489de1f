#include "remedies/snippets.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {
namespace {

/// Coordinates come from jars, and a snippet ends up in a script that runs.
bool isPlain(StringRef word) {
  return !word.empty() && llvm::all_of(word, [](char c) { return llvm::isAlnum(c) || StringRef("._+-").contains(c); });
}

bool isPlain(const Artifact& library) {
  return isPlain(library.group) && isPlain(library.name) && isPlain(library.version);
}

std::string coordinatesOf(const Artifact& library) {
  return library.group + ":" + library.name + ":" + library.version;
}

std::string element(const std::string& tag, StringRef children) {
  std::string text = "<" + tag + ">\n";
  for (const StringRef line : llvm::split(children.rtrim(), '\n')) text += "  " + line.str() + "\n";
  return text + "</" + tag + ">\n";
}

std::string mavenName(const Artifact& library) {
  return "<groupId>" + library.group + "</groupId>\n<artifactId>" + library.name + "</artifactId>\n";
}

std::string mavenDependency(const Artifact& library, const std::string& more = {}) {
  return element("dependency", mavenName(library) + "<version>" + library.version + "</version>\n" + more);
}

std::string gradleDependency(const Artifact& library) { return "implementation(\"" + coordinatesOf(library) + "\")"; }

std::vector<Fix::Snippet> choose(StringRef tool, std::string maven, std::string gradle) {
  std::vector<Fix::Snippet> snippets;
  if (tool != "gradle") snippets.push_back({"maven", std::move(maven)});
  if (tool != "maven") snippets.push_back({"gradle", std::move(gradle)});
  return snippets;
}

}  // namespace

Artifact parseCoordinates(StringRef coordinates) {
  const auto [group, rest] = coordinates.split(':');
  const auto [name, version] = rest.split(':');
  return {.group = group.str(), .name = name.str(), .version = version.split(':').first.str()};
}

std::vector<Fix::Snippet> excludeSnippets(const Artifact& library, StringRef tool) {
  if (!isPlain(library)) return {};
  const std::string maven = element("exclusions", element("exclusion", mavenName(library)));
  const char* const assign = endsWith(library.buildFile, ".kts") ? " = " : ": ";
  const std::string gradle =
      "exclude(group" + (assign + ("\"" + library.group)) + "\", module" + assign + "\"" + library.name + "\")";
  if (tool.empty()) {
    const std::string where = "in the dependency that brings in " + library.name + " " + library.version;
    return choose(tool, "<!-- " + where + " -->\n" + maven, "// " + where + "\n" + gradle + "\n");
  }
  // A direct dependency is deleted, not excluded.
  if (library.via.empty()) return {};
  const Artifact direct = parseCoordinates(library.via.front());
  if (!isPlain(direct)) return {};
  // A build tool puts only one version on the path, so Gradle may exclude the name everywhere.
  return choose(tool, mavenDependency(direct, maven), "configurations.all { " + gradle + " }\n");
}

std::vector<Fix::Snippet> pinSnippets(const Artifact& library, StringRef version, StringRef tool) {
  const Artifact wanted{.group = library.group, .name = library.name, .version = version.str()};
  if (!isPlain(wanted)) return {};
  // Maven's dependency management does not override the version of a direct dependency.
  const std::string maven = library.via.empty()
                                ? mavenDependency(wanted)
                                : element("dependencyManagement", element("dependencies", mavenDependency(wanted)));
  return choose(tool, maven, "configurations.all { resolutionStrategy.force(\"" + coordinatesOf(wanted) + "\") }\n");
}

std::vector<Fix::Snippet> addSnippets(const Artifact& library, StringRef tool) {
  if (!isPlain(library)) return {};
  return choose(tool, mavenDependency(library), "dependencies { " + gradleDependency(library) + " }\n");
}

}  // namespace classlint
