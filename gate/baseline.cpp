#include "gate/baseline.h"

#include <llvm/ADT/StringMap.h>

namespace classlint {

Baseline makeBaseline(const Report& report, Severity least) {
  Baseline baseline;
  for (const Finding& finding : report.findings) {
    if (finding.severity < least || finding.status == Finding::Status::Ignored || isUnreadInput(finding)) continue;
    baseline.push_back({finding.rule, subjectName(finding.subject), finding.fingerprint, finding.severity});
  }
  llvm::sort(baseline);
  return baseline;
}

void applyBaseline(Report& report, const Baseline& baseline, StringRef name) {
  // An entry excuses one finding. Where several share a fingerprint, the worst of each side are paired.
  llvm::StringMap<SmallVector<const KnownFinding*, 1>> unused;
  for (const KnownFinding& known : baseline) unused[known.fingerprint].push_back(&known);
  for (auto& entry : unused) {
    llvm::sort(entry.second, [](const KnownFinding* a, const KnownFinding* b) {
      return std::tie(a->severity, *a) < std::tie(b->severity, *b);
    });
  }

  const auto takeEntry = [&](const Finding& finding) -> const KnownFinding* {
    const auto entry = unused.find(finding.fingerprint);
    return entry == unused.end() || entry->second.empty() ? nullptr : entry->second.pop_back_val();
  };
  const auto needsEntry = [](const Finding& finding) {
    return finding.status == Finding::Status::New && !isUnreadInput(finding);
  };
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    for (Finding& finding : report.findings) {
      const KnownFinding* known = finding.severity == severity && needsEntry(finding) ? takeEntry(finding) : nullptr;
      if (known == nullptr) continue;
      if (severity <= known->severity) {
        finding.status = Finding::Status::Baselined;
      } else {
        finding.remarks.push_back(format("In {0} this was only a {1}.", name, severityName(known->severity)));
      }
    }
  }
  // What is ignored is not mended either, but has no claim to an entry that another finding needs.
  for (const Finding& finding : report.findings) {
    if (finding.status == Finding::Status::Ignored) takeEntry(finding);
  }

  Gate& gate = report.gate;
  gate.comparedWith = name.str();
  // What was not read may still have its faults.
  if (llvm::any_of(report.findings, isUnreadInput)) return;
  for (const auto& entry : unused) {
    for (const KnownFinding* known : entry.second) gate.mended.push_back(*known);
  }
  llvm::sort(gate.mended, [](const KnownFinding& a, const KnownFinding& b) {
    return a.severity != b.severity ? a.severity > b.severity : a < b;
  });
}

}  // namespace classlint
