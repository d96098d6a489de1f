#include "analyzer/deployment/path_opener.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include "analyzer/deployment/class_path.h"
#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

/// Such as "a.jar # pinned", "a.jar," or a line with its carriage return: no folder that a build is yet to make.
bool hasStrayCharacters(const VirtualFile& place) {
  const std::string name = StringRef(place.name()).lower();
  const auto [before, after] = StringRef(name).rsplit(".jar");
  return (!after.empty() && !llvm::isAlnum(after.front()) && !StringRef("-_.").contains(after.front())) ||
         StringRef(name).rtrim(" \t\r\n,\"'").size() != name.size() || StringRef(name).contains(" #");
}

/// Build tools put a class folder on the path before it has content, and dependencies that are not archives.
bool isRoutine(const VirtualFile& place) {
  if (place.hasSuffix(".pom .so .dll .dylib .jnilib")) return true;
  return !place.exists() && place.location().nested.empty() && !hasArchiveName(place) &&
         !StringRef(place.text()).contains('*') && !hasStrayCharacters(place);
}

bool enablesMultiRelease(const JvmOptions& jvm) {
  const auto found = jvm.properties.find("jdk.util.jar.enableMultiRelease");
  return found == jvm.properties.end() || found->second != "false";
}

}  // namespace

void PathOpener::add(ArrayRef<PathItem> path) {
  std::vector<std::vector<VirtualFile>> groups;
  std::vector<Location> all;
  for (const PathItem& element : path) {
    groups.push_back(expand(element));
    llvm::append_range(all, locationsOf(groups.back()));
  }
  archives_.prefetch(all);
  for (const std::vector<VirtualFile>& group : groups) {
    const size_t first = roots().size();
    for (const VirtualFile& place : group) addWithReferences(place);
    if (group.size() < 2) continue;
    ++listings_;
    for (const VirtualFile& place : group) {
      const auto found = rootOf_.find(place.archive());
      if (found != rootOf_.end() && found->second >= first) roots()[found->second].listing = listings_;
    }
  }
}

void PathOpener::addFromJdk(const Location& location) {
  const Archive* archive = VirtualFile(archives_, location).archive();
  if (archive == nullptr || !rootOf_.try_emplace(archive, roots().size()).second) return;
  roots().push_back({.location = location, .partOfJdk = true, .honoursMultiRelease = false});
}

std::vector<VirtualFile> PathOpener::expand(const PathItem& element) {
  std::vector<VirtualFile> places;
  for (const Location& location : element.locations) places.emplace_back(archives_, location);
  if (element.kind != PathItem::Kind::Wildcard) return places;
  const VirtualFile& folder = places.front();
  if (!folder.exists()) report(folder, "does not exist", false);
  if (folder.isFile() && folder.location().nested.empty()) report(folder, "cannot be listed: it is no folder", false);
  return expandWildcard(folder);
}

void PathOpener::addWithReferences(const VirtualFile& place) {
  std::vector<Pending> stack = {{.place = place}};
  while (!stack.empty()) {
    const Pending next = std::move(stack.back());
    stack.pop_back();
    const Archive* archive = open(next);
    if (archive == nullptr) continue;
    auto references = referencesOf(next.place, *archive);
    if (!references) {
      report(next.place, llvm::toString(references.takeError()), false);
      continue;
    }
    rootOf_[archive] = roots().size();
    roots().push_back({.location = next.place.location(),
                       .honoursMultiRelease = loader_ != kBootstrapLoader && enablesMultiRelease(deployment_.jvm),
                       .isImplied = !next.namedBy.empty()});
    stack.insert(stack.end(), references->rbegin(), references->rend());
  }
}

const Archive* PathOpener::open(const Pending& pending) {
  const VirtualFile& place = pending.place;
  const std::string origin = pending.namedBy.empty() ? "" : format("; the Class-Path of {0} names it", pending.namedBy);
  // A library's manifest may name a folder of the machine that built it, which here is somebody else's.
  if (llvm::sys::fs::file_status status;
      !origin.empty() && llvm::sys::fs::status(place.location().path, status) == std::errc::permission_denied) {
    report(place, "is in a folder that cannot be read" + origin, true);
    return nullptr;
  }
  if (!origin.empty() && place.exists() && place.isFolder() != pending.asFolder) {
    report(place, format("is skipped by the JVM, because a final '/' marks a folder and nothing else{0}", origin),
           true);
    return nullptr;
  }
  auto archive = archives_.open(place.location());
  if (const StringRef refusal = archive ? archive->refusedBy(release_) : ""; !refusal.empty()) {
    report(place, refusal.str() + origin, false);
    return nullptr;
  }
  if (archive) {
    const auto known = rootOf_.find(&*archive);
    if (known == rootOf_.end()) return &*archive;
    roots()[known->second].isImplied &= !origin.empty();
    return nullptr;
  }
  std::string reason = llvm::toString(archive.takeError()) + origin;
  if (origin.empty() && StringRef(place.text()).contains('*')) reason += "; the only wildcard is a final '/*'";
  if (origin.empty() && !place.exists() && hasStrayCharacters(place)) reason += "; its name ends in stray characters";
  report(place, std::move(reason), isRoutine(place) || (!origin.empty() && !place.exists()));
  return nullptr;
}

Expected<std::vector<PathOpener::Pending>> PathOpener::referencesOf(const VirtualFile& jar, const Archive& archive) {
  std::vector<Pending> pending;
  if (!followsClassPath_ || archive.isFolder()) return pending;
  if (const StringRef fault = archive.manifestFault(); !fault.empty()) {
    return failure("has a manifest that the JVM rejects: {0}", fault);
  }
  // Through JDK 17, a jar index takes the place of Class-Path.
  if (release_ <= 17 && archive.find("META-INF/INDEX.LIST") != nullptr) {
    auto index = (jar / "META-INF/INDEX.LIST").readText();
    if (!index) return index.takeError();
    for (const std::string& line : splitList(*index, "\r\n")) {
      if (!endsWith(line, ".jar")) continue;
      if (const VirtualFile listed = jar.parent() / line; listed.isFile()) pending.push_back({listed, jar.name()});
    }
    return pending;
  }
  auto references = manifestClassPath(archives_, jar);
  if (!references) return references.takeError();
  for (const ManifestReference& reference : *references) {
    pending.push_back({reference.place, jar.name(), reference.asFolder});
  }
  return pending;
}

void PathOpener::report(const VirtualFile& place, std::string reason, bool routine) {
  addProblem(deployment_, {place.location(), std::move(reason), routine});
}

void addProblem(Deployment& deployment, InputProblem problem) {
  std::vector<InputProblem>& problems = deployment.problems;
  const auto known = llvm::find_if(problems, [&](const InputProblem& old) { return old.location == problem.location; });
  if (known == problems.end()) {
    problems.push_back(std::move(problem));
  } else if (known->routine && !problem.routine) {
    *known = std::move(problem);
  }
}

}  // namespace classlint
