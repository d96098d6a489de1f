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

  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    for (Finding& finding : report.findings) {
      if (finding.severity != severity) continue;
      const auto entry = unused.find(finding.fingerprint);
      if (entry == unused.end() || entry->second.empty()) continue;
      const Severity was = entry->second.pop_back_val()->severity;
      if (finding.status != Finding::Status::New || isUnreadInput(finding)) continue;
      if (severity <= was) {
        finding.status = Finding::Status::Baselined;
      } else {
        finding.remarks.push_back(format("In {0} this was only a {1}.", name, severityName(was)));
      }
    }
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
