#include "reports/annotation.h"

#include <filesystem>

#include <llvm/ADT/StringMap.h>

#include "reports/phrases.h"

namespace classlint {
namespace {

/// A file outside the checkout, as in ~/.m2, is known by its name alone, which is the same on every machine.
std::string relativePath(const std::string& path, const std::string& workingFolder) {
  const std::filesystem::path whole = (std::filesystem::path(workingFolder) / path).lexically_normal();
  const std::filesystem::path relative = whole.lexically_relative(workingFolder);
  const bool outside = relative.empty() || *relative.begin() == "..";
  const std::string text =
      (outside ? (whole.has_filename() ? whole : whole.parent_path()).filename() : relative).generic_string();
  return text.empty() ? "." : text;
}

void pin(Annotation& annotation, const Report& report, const std::string& workingFolder) {
  std::vector<const ArchiveInfo*> archives;
  for (const std::string& name : archivesOf(*annotation.lead)) {
    if (const ArchiveInfo* archive = findArchive(report, name)) archives.push_back(archive);
  }
  for (const ArchiveInfo* archive : archives) {
    if (!archive->artifact || archive->artifact->buildFile.empty()) continue;
    annotation.path = relativePath(archive->artifact->buildFile, workingFolder);
    annotation.line = std::max(1U, archive->artifact->buildLine);
    return;
  }
  // An archive that could not be opened is on no loader's path.
  annotation.path = relativePath(archives.empty() ? annotation.lead->subject.archive : archives.front()->location.path,
                                 workingFolder);
}

}  // namespace

std::vector<Annotation> annotate(const Report& report, const FormatOptions& options, size_t most) {
  std::vector<Annotation> annotations;
  llvm::StringMap<unsigned> seen;
  for (const Cause& cause : causesToList(report).take_front(most)) {
    const Finding& lead = leadOf(report, cause);
    const unsigned repeats = seen[lead.fingerprint]++;
    annotations.push_back(
        {.cause = &cause,
         .lead = &lead,
         .fingerprint = repeats == 0 ? lead.fingerprint : format("{0}:{1}", lead.fingerprint, repeats)});
    pin(annotations.back(), report, options.workingFolder);
  }
  return annotations;
}

}  // namespace classlint
