#include "analyzer/input/maven_metadata.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <pugixml.hpp>

#include "analyzer/input/java_text.h"

namespace classlint {
namespace {

constexpr StringRef kMavenFolder = "META-INF/maven/";
constexpr unsigned kMostSubstitutions = 16;

Artifact parsePomProperties(StringRef text) {
  std::map<std::string, std::string> properties = parseProperties(text);
  const auto valueOf = [&](const char* key) { return StringRef(properties[key]).trim().str(); };
  return {.group = valueOf("groupId"), .name = valueOf("artifactId"), .version = valueOf("version")};
}

/// "guava-19.0.jar": the version starts at the first digit after a dash.
Artifact artifactOfFileName(const Location& location) {
  const StringRef stem = llvm::sys::path::stem(location.nested.empty() ? location.path : location.nested.back());
  for (size_t dash = stem.find('-'); dash != StringRef::npos; dash = stem.find('-', dash + 1)) {
    // Neither "log4j-1.2-api-2.20.0" nor "jersey-1-client" starts its version at the first digit.
    const auto [first, rest] = stem.drop_front(dash + 1).split('-');
    const bool laterVersion = llvm::any_of(llvm::split(rest, '-'), [](StringRef part) {
      return !part.empty() && llvm::isDigit(part.front()) && part.count('.') >= 2;
    });
    if (!first.empty() && llvm::isDigit(first.front()) && !laterVersion)
      return {.name = stem.take_front(dash).str(), .version = stem.drop_front(dash + 1).str()};
  }
  return {.name = stem.str()};
}

/// Which of the described artifacts the file is: the one with the longest name that starts the file's; or the only
/// one, unless the file's name gives another version.
std::vector<Artifact>::iterator findOwn(std::vector<Artifact>& described, const Artifact& named) {
  const std::string stem = named.name + "-" + named.version + "-";
  auto own = described.end();
  for (auto candidate = described.begin(); candidate != described.end(); ++candidate) {
    if (startsWith(stem, candidate->name + "-") &&
        (own == described.end() || candidate->name.size() > own->name.size()))
      own = candidate;
  }
  if (described.size() == 1 && (named.version.empty() || StringRef(stem).contains(described.front().version)))
    return described.begin();
  return own;
}

class Pom {
 public:
  Pom(pugi::xml_node project, const Artifact& own) : project_(project), own_(own) {}

  [[nodiscard]] std::vector<Dependency> dependencies() const {
    std::vector<Dependency> all;
    for (const pugi::xml_node node : project_.child("dependencies").children("dependency")) {
      const pugi::xml_node managed = managementOf(node);
      const auto inherited = [&](const char* name) { return value(node.child(name).empty() ? managed : node, name); };
      const std::string scope = inherited("scope");
      if (scope == "test") continue;
      all.push_back({value(node, "groupId"), value(node, "artifactId"), inherited("version"),
                     scope == "provided" || inherited("optional") == "true",
                     node.child("version").empty() && managed.empty()});
    }
    return all;
  }

 private:
  [[nodiscard]] pugi::xml_node managementOf(pugi::xml_node dependency) const {
    return project_.child("dependencyManagement").child("dependencies").find_child([&](pugi::xml_node managed) {
      return value(managed, "artifactId") == value(dependency, "artifactId") &&
             value(managed, "groupId") == value(dependency, "groupId");
    });
  }

  /// With properties substituted; or empty if one is not defined in this POM.
  [[nodiscard]] std::string value(pugi::xml_node parent, const char* name) const {
    std::string text = parent.child_value(name);
    for (unsigned round = 0; round < kMostSubstitutions; ++round) {
      const size_t start = text.find("${");
      const size_t end = text.find('}', start);
      if (end == std::string::npos) return text;
      const std::string replacement = property(text.substr(start + 2, end - start - 2));
      if (replacement.empty()) break;
      text.replace(start, end + 1 - start, replacement);
    }
    return {};
  }

  [[nodiscard]] std::string property(const std::string& name) const {
    if (name == "project.version" || name == "pom.version") return own_.version;
    if (name == "project.groupId" || name == "pom.groupId") return own_.group;
    if (name == "project.parent.version") return project_.child("parent").child_value("version");
    return project_.child("properties").child_value(name.c_str());
  }

  pugi::xml_node project_;
  const Artifact& own_;
};

/// Zero unless the name starts with the group, or has every word of the artifact's.
size_t fit(const Dependency& dependency, StringRef className) {
  const auto words = llvm::split(dependency.name, '-');
  const auto inPackage = [&](StringRef word) { return className.contains("." + word.str() + "."); };
  if (startsWith(className, dependency.group + ".")) return dependency.group.size() + llvm::count_if(words, inPackage);
  const auto inName = [&](StringRef word) { return className.contains_insensitive(word); };
  return !dependency.name.empty() && llvm::all_of(words, inName) ? 1 : 0;
}

}  // namespace

MavenMetadata readMavenMetadata(const Archive& archive) {
  MavenMetadata metadata;
  for (const Entry& entry : archive.entries()) {
    if (!startsWith(entry.name, kMavenFolder) || !endsWith(entry.name, "/pom.properties")) continue;
    Artifact artifact = parsePomProperties(archive.content(entry));
    if (!artifact.name.empty()) metadata.bundled.push_back(std::move(artifact));
  }

  Artifact named = archive.isFolder() ? Artifact() : artifactOfFileName(archive.location());
  if (const auto own = findOwn(metadata.bundled, named); own != metadata.bundled.end()) {
    metadata.own = std::move(*own);
    metadata.bundled.erase(own);
  } else if (!named.name.empty()) {
    for (const char* attribute : {"Implementation-Version", "Bundle-Version"})
      if (named.version.empty()) named.version = archive.manifest().attribute(attribute).trim();
    metadata.own = std::move(named);
  }
  return metadata;
}

std::vector<Dependency> readDeclaredDependencies(const Archive& archive) {
  const std::optional<Artifact> own = readMavenMetadata(archive).own;
  const Entry* entry = own ? archive.find(kMavenFolder.str() + own->group + "/" + own->name + "/pom.xml") : nullptr;
  if (!own || entry == nullptr) return {};
  const std::string text = archive.content(*entry);
  pugi::xml_document document;
  if (!document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata)) return {};
  return Pom(document.child("project"), *own).dependencies();
}

const Dependency* likelyHolder(StringRef className, ArrayRef<Dependency> declared,
                               llvm::function_ref<bool(const Dependency&)> isPresent) {
  const Dependency* best = nullptr;
  for (const Dependency& each : declared) {
    if (fit(each, className) > (best == nullptr ? 0 : fit(*best, className)) && !isPresent(each)) best = &each;
  }
  return best;
}

}  // namespace classlint
