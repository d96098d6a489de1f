#include "remedies/advice.h"

#include <array>

#include <llvm/ADT/StringExtras.h>

#include "model/wording.h"
#include "remedies/candidates.h"
#include "remedies/snippets.h"

namespace classlint {
namespace {

/// Code that was compiled against one version of a library, and meets another.
bool isSkew(const Finding& finding) {
  static constexpr std::array<StringRef, 7> kRules = {
      "missing-class",  "missing-method", "missing-field", "abstract-method", "incompatible-class-change",
      "illegal-access", "verify-error"};
  return llvm::is_contained(kRules, finding.rule);
}

/// No library supplies a class that the JDK has dropped from these.
bool isReservedForJdk(StringRef className) {
  const StringRef top = className.split('.').first;
  return top == "java" || top == "jdk" || top == "sun";
}

std::string label(const ArchiveInfo& archive) {
  const bool known = archive.artifact && !archive.artifact->version.empty();
  return known ? archive.artifact->name + " " + archive.artifact->version : archive.name;
}

const Artifact::Request* requestBy(const Artifact& library, const ArchiveInfo* user) {
  if (user == nullptr || !user->artifact) return nullptr;
  const auto found = llvm::find_if(library.overruled, [&](const Artifact::Request& request) {
    const Artifact asker = parseCoordinates(request.by);
    return asker.group == user->artifact->group && asker.name == user->artifact->name;
  });
  return found == library.overruled.end() ? nullptr : &*found;
}

std::string history(const Artifact& library, const ArchiveInfo* user) {
  std::vector<std::string> chain;
  chain.reserve(library.via.size());
  for (const std::string& link : library.via) chain.push_back(parseCoordinates(link).name);
  const std::string name = library.name + " " + library.version;
  const std::string origin = chain.empty() ? "a direct dependency" : "brought in by " + llvm::join(chain, " > ");
  if (library.overruled.empty()) return name + " is " + origin + ".";
  const Artifact::Request* request = requestBy(library, user);
  if (request == nullptr) request = &library.overruled.front();
  return name + ", " + origin + ", won over " + request->version + ", which " + parseCoordinates(request->by).name +
         " asked for.";
}

}  // namespace

const ArchiveInfo* Adviser::userOf(const Finding& finding) const {
  if (finding.sites.empty()) return nullptr;
  // A fault of a declaration is that class's, whoever calls it.
  const auto declaration = llvm::find_if(finding.sites, [](const Site& site) { return site.method.empty(); });
  if (declaration != finding.sites.end()) return findArchive(report_, declaration->archive);
  return findArchive(report_, finding.path.empty() ? finding.sites.front().archive : finding.path.back().archive);
}

const std::vector<Dependency>& Adviser::dependenciesOf(const ArchiveInfo& archive) {
  const auto [known, added] = dependencies_.try_emplace(&archive);
  if (!added) return known->second;
  if (Expected<const Archive&> opened = archives_.open(archive.location)) {
    known->second = readDeclaredDependencies(*opened);
  } else {
    llvm::consumeError(opened.takeError());
  }
  return known->second;
}

std::string Adviser::wantedVersion(const ArchiveInfo& user, const ArchiveInfo& library) {
  if (!library.artifact || &user == &library) return "";
  const Artifact& present = *library.artifact;
  if (const Artifact::Request* request = requestBy(present, &user)) return request->version;
  for (const Dependency& declared : dependenciesOf(user)) {
    const bool same = declared.name == present.name && (present.group.empty() || declared.group == present.group);
    if (same && declared.version != present.version) return declared.version;
  }
  return "";
}

std::optional<Fix> Adviser::adviseVersion(const Finding& finding, const ArchiveInfo& user) {
  const ArchiveInfo* library = finding.copies.empty() ? nullptr : findArchive(report_, finding.copies.front().archive);
  if (library == nullptr || library == &user) return std::nullopt;
  const Artifact present = library->artifact.value_or(Artifact());
  Fix fix;
  if (buildTool_.empty()) fix.snippets = excludeSnippets(present, {});

  if (const std::string version = wantedVersion(user, *library); !version.empty()) {
    fix.action =
        "use " + present.name + " " + version + ", which " + label(user) + " asks for, in place of " + present.version;
    if (!present.via.empty()) fix.action += "; or upgrade " + label(user) + ", if other code needs " + present.version;
    if (!buildTool_.empty()) fix.snippets = pinSnippets(present, version, buildTool_);
  } else if (finding.copies.size() > 1 && finding.copies[1].archive == user.name) {
    return Fix{.action = "keep only one of " + library->name + " and " + user.name};
  } else if (finding.copies.size() > 1) {
    return Fix{.action = "keep only the version that " + user.name + " was built against"};
  } else {
    fix.action = "replace " + label(*library) + " with the version that " + label(user) + " was built against";
    // The parts of one project are usually released together.
    if (user.artifact && !present.group.empty() && user.artifact->group == present.group &&
        user.artifact->version != present.version) {
      fix.action += ", most likely " + user.artifact->version;
    }
  }
  return fix;
}

const ArchiveInfo* Adviser::holderOf(StringRef className) {
  for (const LoaderInfo& loader : report_.loaders) {
    for (const ArchiveInfo& archive : loader.archives) {
      if (holdsClass(archives_, archive, className)) return &archive;
    }
  }
  return nullptr;
}

Fix Adviser::adviseAddition(const Finding& finding, const ArchiveInfo& user) {
  const std::string& absent = finding.subject.className;
  const Dependency* best = likelyHolder(absent, dependenciesOf(user), [&](const Dependency& declared) {
    return report_.artifactNames.contains(declared.name);
  });
  if (best == nullptr) return {.action = "add the library that has " + absent + ", where " + user.name + " can see it"};
  const std::string version = best->version.empty() ? "" : ":" + best->version;
  return {.action = "add " + best->group + ":" + best->name + version + ", which " + label(user) + " declares",
          .snippets = addSnippets({.group = best->group, .name = best->name, .version = best->version}, buildTool_)};
}

std::optional<Fix> Adviser::advise(const Finding& finding) {
  const ArchiveInfo* user = userOf(finding);
  if (user == nullptr || !isSkew(finding)) return std::nullopt;
  const bool absent = finding.rule == "missing-class";
  if (const ArchiveInfo* holder = absent ? holderOf(finding.subject.className) : nullptr) {
    const std::string& name = finding.subject.className;
    return Fix{.action = "make the " + name + " of " + holder->name + " visible to " + user->name +
                         "; 'classlint which " + name + "' shows why it is not"};
  }
  if (std::optional<Fix> fix = adviseVersion(finding, *user)) return fix;
  if (absent && !isReservedForJdk(finding.subject.className)) return adviseAddition(finding, *user);
  // What is left without a library to blame is the JDK's.
  if (!finding.copies.empty()) return std::nullopt;
  return Fix{.action = format("replace {0} with a version for Java {1}, or run it on the Java that it was built for",
                              label(*user), report_.jdkRelease)};
}

std::string Adviser::provenance(const Finding& finding) const {
  if (buildTool_.empty()) return "";
  std::vector<std::string> sentences;
  for (const std::string& name : archivesOf(finding)) {
    const ArchiveInfo* archive = findArchive(report_, name);
    if (archive == nullptr || !archive->artifact) continue;
    const Artifact& library = *archive->artifact;
    if (!library.via.empty() || !library.overruled.empty()) sentences.push_back(history(library, userOf(finding)));
  }
  return llvm::join(ArrayRef<std::string>(sentences).take_front(3), " ");
}

}  // namespace classlint
