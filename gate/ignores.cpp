#include "gate/ignores.h"

#include <chrono>

#include "model/name_filter.h"
#include "model/wording.h"

namespace classlint {
namespace {

bool coversSubject(StringRef pattern, const Subject& subject) {
  const auto dotted = [&](const std::string& name) { return !name.empty() && matchesPattern(pattern, name); };
  const auto slashed = [&](const std::string& name) { return !name.empty() && matchesPattern(pattern, name, '/'); };
  // "a.b.**" covers the package a.b itself too.
  const bool package = !subject.package.empty() && (dotted(subject.package) || dotted(subject.package + "."));
  const bool member = !subject.member.empty() && dotted(subject.className + "." + subject.member);
  return dotted(subject.className) || member || package || llvm::any_of(subject.classes, dotted) ||
         slashed(subject.resource) || slashed(subject.archive);
}

bool covers(const Ignore& ignore, const Finding& finding) {
  return (ignore.rule.empty() || ignore.rule == finding.rule) &&
         (ignore.subject.empty() || coversSubject(ignore.subject, finding.subject));
}

std::string noticeAbout(const Ignore& ignore, StringRef what) {
  const std::string subject = ignore.subject.empty() ? "" : " " + ignore.subject;
  return format("{0}:{1}: the ignore for {2}{3} {4}.", ignore.file, ignore.line, ignore.rule, subject, what);
}

void applyIgnore(Report& report, const Ignore& ignore, StringRef today) {
  const bool expired = !ignore.expires.empty() && StringRef(ignore.expires) < today;
  size_t covered = 0;
  bool unread = false;
  for (Finding& finding : report.findings) {
    if (!covers(ignore, finding)) continue;
    ++covered;
    unread |= isUnreadInput(finding);
    if (expired || isUnreadInput(finding) || finding.status != Finding::Status::New) continue;
    finding.status = Finding::Status::Ignored;
    finding.statusReason = ignore.reason;
  }

  std::vector<std::string>& notices = report.gate.notices;
  if (covered == 0) {
    notices.push_back(noticeAbout(ignore, ignore.isInherited ? "matches nothing here" : "matches nothing, and can go"));
  } else if (expired) {
    notices.push_back(noticeAbout(
        ignore, format("expired after {0}, and no longer covers {1}", ignore.expires, counted(covered, "finding"))));
  } else if (unread) {
    notices.push_back(noticeAbout(ignore, "cannot excuse input that was not read"));
  }
}

}  // namespace

void applyIgnores(Report& report, ArrayRef<Ignore> ignores, StringRef today) {
  for (const Ignore& ignore : ignores) applyIgnore(report, ignore, today);
}

std::string currentDate() {
  const std::chrono::year_month_day date(std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
  return format("{0:4}-{1:2}-{2:2}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                static_cast<unsigned>(date.day()));
}

}  // namespace classlint
