// For a pull-request comment. Whatever comes from a jar is set as code, where it can be no markup, link or mention.
#include "model/wording.h"
#include "reports/block.h"
#include "reports/format.h"
#include "reports/phrases.h"

namespace classlint {
namespace {

// Together these keep it under GitHub's 65,536 characters, even if every name is all backticks.
constexpr size_t kFullCauses = 4;
constexpr size_t kLongestBlock = 2000;
constexpr size_t kListedItems = 10;
constexpr size_t kLongestLine = 300;

/// A run of backticks that is longer than any in `text`.
std::string fenceFor(StringRef text, size_t least) {
  size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  return std::string(least, '`');
}

std::string code(StringRef raw) {
  const std::string text = shortened(printable(raw), kLongestLine);
  const std::string fence = fenceFor(text, 1);
  return fence.size() == 1 && !text.empty() ? fence + text + fence : fence + " " + text + " " + fence;
}

void writeBlock(raw_ostream& out, StringRef lines) {
  const std::string text = shortened(lines.rtrim(), kLongestBlock);
  const std::string fence = fenceFor(text, 3);
  out << fence << "text\n" << text << '\n' << fence << "\n\n";
}

std::string headline(const Finding& lead) {
  return format("**{0}** {1}: {2}", severityName(lead.severity), lead.rule, code(lead.cause));
}

template <typename Item, typename Describe>
void writeFolded(raw_ostream& out, StringRef title, ArrayRef<Item> items, Describe describe) {
  if (items.empty()) return;
  out << "<details><summary>" << title << "</summary>\n\n";
  for (const Item& item : items.take_front(kListedItems)) out << "- " << describe(item) << '\n';
  if (items.size() > kListedItems) out << format("- and {0:N} more\n", items.size() - kListedItems);
  out << "\n</details>\n\n";
}

}  // namespace

void writeMarkdown(raw_ostream& out, const Report& report, const FormatOptions& /*options*/) {
  const std::string found = tallyText(tally(report));
  out << "### classlint " << (passes(report) ? "passed" : "failed") << (found.empty() ? "" : ": " + found) << "\n\n";

  const ArrayRef<Cause> causes = causesToList(report);
  const ArrayRef<Cause> full = causes.take_front(kFullCauses).take_while([&](const Cause& cause) {
    const Finding& lead = leadOf(report, cause);
    return lead.severity == Severity::Error || fails(lead, report.gate);
  });
  for (const Cause& cause : full) {
    out << headline(leadOf(report, cause)) << "\n\n";
    writeBlock(out, causeBodyText(report, cause, Detail::Full));
  }
  const ArrayRef<Cause> rest = causes.drop_front(full.size());
  writeFolded(out, counted(rest.size(), full.empty() ? "cause" : "more cause"), rest,
              [&](const Cause& cause) { return headline(leadOf(report, cause)); });
  writeFolded(out, counted(report.gate.mended.size(), "finding") + " mended",
              ArrayRef<KnownFinding>(report.gate.mended),
              [](const KnownFinding& finding) { return code(finding.rule + ": " + finding.subject); });

  std::string footer = printable(summaryText(report)) + "\n" + printable(entriesText(report));
  for (const std::string& remark : runRemarks(report)) footer += "\n" + printable(remark);
  writeBlock(out, footer);
}

}  // namespace classlint
