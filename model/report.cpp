#include "model/report.h"

#include <algorithm>
#include <tuple>

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace classlint {
namespace {

using Group = std::vector<Finding*>;

/// Less is more urgent.
auto urgency(const Finding& finding) {
  // Input that was not read may be behind every other finding.
  const bool unread = finding.rule == "unreadable-input";
  return std::tuple(finding.status, -static_cast<int>(finding.severity), !unread, finding.path.empty(),
                    finding.jvmError.empty());
}

bool findingComesFirst(const Finding* a, const Finding* b) {
  if (const auto order = urgency(*a) <=> urgency(*b); order != 0) return order < 0;
  if (a->path.size() != b->path.size()) return a->path.size() < b->path.size();
  const auto identity = [](const Finding* f) {
    return std::tie(f->rule, f->subject, f->fingerprint, f->message, f->sites, f->copies);
  };
  return (identity(a) <=> identity(b)) < 0;
}

/// Among equally urgent causes, the one whose fix mends most comes first.
auto rankOf(const Group& group) {
  const Finding& lead = *group.front();
  const auto alike = llvm::count_if(group, [&](const Finding* finding) {
    return finding->status == lead.status && finding->severity == lead.severity;
  });
  return std::tuple(urgency(lead), -alike, lead.path.size(), std::string_view(lead.cause));
}

}  // namespace

void groupByCause(Report& report) {
  llvm::StringMap<Group> byCause;
  for (Finding& finding : report.findings) byCause[finding.cause].push_back(&finding);

  std::vector<std::pair<decltype(rankOf({})), const Group*>> ranked;
  for (auto& entry : byCause) {
    llvm::sort(entry.second, findingComesFirst);
    ranked.emplace_back(rankOf(entry.second), &entry.second);
  }
  llvm::sort(ranked, llvm::less_first());

  std::vector<Finding> sorted;
  sorted.reserve(report.findings.size());
  report.causes.clear();
  for (const auto& [rank, group] : ranked) {
    Cause& cause = report.causes.emplace_back(Cause{.title = group->front()->cause});
    for (Finding* finding : *group) {
      cause.findings.push_back(sorted.size());
      sorted.push_back(std::move(*finding));
    }
  }
  report.findings = std::move(sorted);
}

void Tally::add(const Finding& finding) {
  switch (finding.status) {
    case Finding::Status::Baselined: ++baselined; return;
    case Finding::Status::Ignored: ++ignored; return;
    case Finding::Status::New: break;
  }
  switch (finding.severity) {
    case Severity::Error: ++errors; break;
    case Severity::Warning: ++warnings; break;
    case Severity::Note: ++notes; break;
  }
}

Tally tally(const Report& report) {
  Tally counts;
  for (const Finding& finding : report.findings) counts.add(finding);
  return counts;
}

Tally tally(const Report& report, const Cause& cause) {
  Tally counts;
  for (const size_t index : cause.findings) counts.add(report.findings[index]);
  return counts;
}

bool fails(const Finding& finding, const Gate& gate) {
  return gate.failOn && finding.status == Finding::Status::New && finding.severity >= *gate.failOn;
}

bool passes(const Report& report) {
  return llvm::none_of(report.findings, [&](const Finding& finding) { return fails(finding, report.gate); });
}

const ArchiveInfo* findArchive(const Report& report, StringRef name) {
  for (const LoaderInfo& loader : report.loaders) {
    for (const ArchiveInfo& archive : loader.archives) {
      if (archive.name == name) return &archive;
    }
  }
  return nullptr;
}

std::vector<std::string> archivesOf(const Finding& finding) {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (!name.empty() && !llvm::is_contained(names, name)) names.push_back(name);
  };
  add(finding.subject.archive);
  for (const Copy& copy : finding.copies) add(copy.archive);
  if (!finding.path.empty()) add(finding.path.back().archive);
  if (!finding.sites.empty()) add(finding.sites.front().archive);
  return names;
}

std::string subjectName(const Subject& subject) {
  if (!subject.className.empty())
    return subject.member.empty() ? subject.className : subject.className + "." + subject.member;
  if (!subject.classes.empty()) return llvm::join(subject.classes, ", ");
  if (!subject.package.empty()) return subject.package;
  return subject.resource.empty() ? subject.archive : subject.resource;
}

}  // namespace classlint
