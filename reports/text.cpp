// For a person at a terminal: a few screens at most, with the thing to fix first at the top and the verdict last.
#include <map>

#include <llvm/ADT/StringExtras.h>

#include "model/wording.h"
#include "reports/block.h"
#include "reports/format.h"
#include "reports/phrases.h"

namespace classlint {
namespace {

constexpr size_t kFullErrors = 8;
constexpr size_t kListedErrors = 30;
/// So few causes in all leave room for warnings in full.
constexpr size_t kFewCauses = 5;
constexpr size_t kListedWarnings = 12;
constexpr size_t kListedMended = 10;

void writeCauses(raw_ostream& out, const Report& report, ArrayRef<Cause> causes, Detail detail) {
  for (const Cause& cause : causes) {
    writeHeadline(out, leadOf(report, cause));
    writeCauseBody(out, report, cause, detail);
    out << '\n';
  }
}

/// "Not shown: 40 more causes of warnings (31 missing-class, 9 shadowed-class)."
void writeLeftOut(raw_ostream& out, const Report& report, ArrayRef<Cause> causes, StringRef kind) {
  if (causes.empty()) return;
  std::map<std::string, size_t> byRule;
  for (const Cause& cause : causes) ++byRule[leadOf(report, cause).rule];
  std::vector<std::pair<std::string, size_t>> counts(byRule.begin(), byRule.end());
  llvm::sort(counts, [](const auto& a, const auto& b) { return a.second != b.second ? a.second > b.second : a < b; });
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [rule, count] : counts) parts.push_back(format("{0:N} {1}", count, rule));
  out << format("Not shown: {0} of {1} ({2}).\n\n", counted(causes.size(), "more cause"), kind,
                llvm::join(parts, ", "));
}

void writeCapped(raw_ostream& out, const Report& report, ArrayRef<Cause> causes, size_t full, size_t most,
                 StringRef kind) {
  const ArrayRef<Cause> shown = causes.take_front(most);
  full = std::min(full, shown.size());
  writeCauses(out, report, shown.take_front(full), Detail::Full);
  writeCauses(out, report, shown.drop_front(full), Detail::Brief);
  writeLeftOut(out, report, causes.drop_front(shown.size()), kind);
}

void writeWorstCauses(raw_ostream& out, const Report& report) {
  const ArrayRef<Cause> all = causesToList(report);
  const ArrayRef<Cause> errors = openCauses(report, Severity::Error);
  writeCapped(out, report, errors, kFullErrors, kListedErrors, "errors");
  writeCapped(out, report, all.drop_front(errors.size()), all.size() <= kFewCauses ? kFewCauses : 0, kListedWarnings,
              report.gate.failOn == Severity::Note ? "warnings and notes" : "warnings");
}

void writeMended(raw_ostream& out, const Gate& gate, bool verbose) {
  if (gate.mended.empty()) return;
  out << Styled{"Mended", Style::Good}
      << Styled{format(" since {0}: {1}", gate.comparedWith, counted(gate.mended.size(), "finding"))} << '\n';
  const ArrayRef<KnownFinding> shown =
      ArrayRef<KnownFinding>(gate.mended).take_front(verbose ? gate.mended.size() : kListedMended);
  for (const KnownFinding& finding : shown) {
    out << Styled{format("  {0}[{1}]: {2}", severityName(finding.severity), finding.rule, finding.subject)} << '\n';
  }
  if (shown.size() < gate.mended.size()) out << format("  ... {0:N} more\n", gate.mended.size() - shown.size());
  out << '\n';
}

void writeVerdict(raw_ostream& out, const Report& report, bool verbose) {
  for (const std::string& remark : runRemarks(report)) out << Styled{remark} << '\n';
  out << Styled{entriesText(report)} << '\n';
  const Tally counts = tally(report);
  const size_t shown = causesToList(report).size();
  if (!verbose && counts.errors + counts.warnings + counts.notes > shown) {
    out << "--verbose shows every finding; --output html=FILE writes a page to browse.\n";
  }
  out << (passes(report) ? Styled{"Passed:", Style::Good} : Styled{"Failed:", Style::Error}) << ' '
      << Styled{summaryText(report)} << '\n';
}

}  // namespace

void writeText(raw_ostream& out, const Report& report, const FormatOptions& options) {
  if (options.verbose) {
    writeCauses(out, report, report.causes, Detail::Everything);
  } else {
    writeWorstCauses(out, report);
  }
  writeMended(out, report.gate, options.verbose);
  writeVerdict(out, report, options.verbose);
}

}  // namespace classlint
