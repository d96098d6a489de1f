#include "reports/phrases.h"

#include "model/wording.h"

namespace classlint {

StringRef statusName(Finding::Status status) {
  switch (status) {
    case Finding::Status::Baselined: return "baselined";
    case Finding::Status::Ignored: return "ignored";
    case Finding::Status::New: break;
  }
  return "new";
}

std::string symptomText(const Finding& finding) {
  if (finding.jvmError.empty()) return finding.message;
  return finding.message.empty() ? finding.jvmError : finding.jvmError + ": " + finding.message;
}

std::string fixText(const Fix& fix) {
  if (!fix.simulation) return fix.action;
  const Fix::Simulation& result = *fix.simulation;
  if (result.errorsGone == 0) {
    return format("{0} (simulated: {1}, no error appears)", fix.action,
                  counted(result.warningsGone, "warning goes", "warnings go"));
  }
  return format("{0} (simulated: {1}, {2})", fix.action, counted(result.errorsGone, "error goes", "errors go"),
                result.errorsNew == 0 ? "none appear" : counted(result.errorsNew, "appears", "appear"));
}

std::string tallyText(const Tally& counts) {
  std::vector<std::string> parts;
  if (counts.errors != 0) parts.push_back(counted(counts.errors, "error"));
  if (counts.warnings != 0) parts.push_back(counted(counts.warnings, "warning"));
  if (counts.notes != 0) parts.push_back(counted(counts.notes, "note"));
  return listed(parts);
}

std::string summaryText(const Report& report) {
  const Tally counts = tally(report);
  std::string found = tallyText(counts);
  if (found.empty()) found = counts.baselined == 0 ? "no findings" : "nothing new";
  std::string text = format("{0} in {1} ({2}), on Java {3}.", found, counted(report.archives, "archive"),
                            counted(report.classes, "class", "classes"), report.jdkRelease);
  if (counts.baselined != 0) {
    text += format(" Not counted: {0} known from {1}.", counted(counts.baselined, "finding"), report.gate.comparedWith);
  }
  if (counts.ignored != 0) text += format(" {0} ignored.", counted(counts.ignored, "finding is", "findings are"));
  return text;
}

std::string entriesText(const Report& report) {
  if (report.entries.empty()) {
    return "No entry point is known, so no call chain can be shown and most linkage faults are only warnings. "
           "Name one with --main CLASS, --app JAR or an [[entry]].";
  }
  std::vector<std::string> entries;
  entries.reserve(report.entries.size());
  for (const EntryInfo& entry : report.entries) entries.push_back(format("{0} ({1})", entry.what, entry.origin));
  return format("Entry point{0}: {1}.", entries.size() == 1 ? "" : "s", listed(entries, 5));
}

std::vector<std::string> runRemarks(const Report& report) {
  std::vector<std::string> remarks = report.remarks;
  llvm::append_range(remarks, report.gate.notices);
  return remarks;
}

ArrayRef<Cause> openCauses(const Report& report, Severity least) {
  return ArrayRef<Cause>(report.causes).take_while([&](const Cause& cause) {
    const Finding& lead = leadOf(report, cause);
    return lead.status == Finding::Status::New && lead.severity >= least;
  });
}

ArrayRef<Cause> causesToList(const Report& report) {
  return openCauses(report, report.gate.failOn == Severity::Note ? Severity::Note : Severity::Warning);
}

}  // namespace classlint
