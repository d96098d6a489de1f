#include "reports/block.h"

#include <llvm/ADT/StringExtras.h>

#include "model/wording.h"
#include "reports/phrases.h"

namespace classlint {
namespace {

constexpr size_t kInnerFrames = 5;
constexpr size_t kOuterFrames = 3;
constexpr size_t kListedItems = 4;

void writeLine(raw_ostream& out, StringRef text) {
  if (!text.empty()) out << "  " << Styled{text} << '\n';
}

void writeFrame(raw_ostream& out, const Site& site) {
  out << (site.method.empty() ? "    in " : "    at ") << Styled{frameText(site)};
  if (!site.archive.empty()) out << "  " << Styled{"[" + site.archive + "]", Style::Faint};
  out << '\n';
}

/// A long stack keeps both ends: where it throws, and which of the user's code leads there.
template <typename Frames>
void writeFrames(raw_ostream& out, const Frames& innermostFirst, Detail detail) {
  const auto size = static_cast<size_t>(std::distance(innermostFirst.begin(), innermostFirst.end()));
  const bool elide = detail != Detail::Everything && size > kInnerFrames + kOuterFrames + 1;
  size_t depth = 0;
  for (const Site& site : innermostFirst) {
    if (!elide || depth < kInnerFrames || depth >= size - kOuterFrames) {
      writeFrame(out, site);
    } else if (depth == kInnerFrames) {
      out << "    ... " << counted(size - kInnerFrames - kOuterFrames, "more call") << '\n';
    }
    ++depth;
  }
}

/// Without a chain the sites are unrelated places, which must not read as one stack.
void writeSites(raw_ostream& out, ArrayRef<Site> sites, Detail detail) {
  if (sites.empty()) return;
  writeFrame(out, sites.front());
  if (detail == Detail::Everything) {
    for (const Site& site : sites.drop_front()) {
      out << "    also " << Styled{frameText(site)} << "  " << Styled{"[" + site.archive + "]", Style::Faint} << '\n';
    }
  } else if (detail == Detail::Full && sites.size() > 1) {
    out << "    and in " << counted(sites.size() - 1, "other place") << '\n';
  }
}

void writeMembers(raw_ostream& out, StringRef archive, ArrayRef<std::string> members, Detail detail) {
  if (members.empty()) return;
  writeLine(out, format("only in {0}:", archive));
  const size_t shown = detail == Detail::Everything ? members.size() : std::min(members.size(), kListedItems);
  for (const std::string& member : members.take_front(shown)) out << "    " << Styled{member} << '\n';
  if (shown < members.size()) out << format("    ... {0:N} more\n", members.size() - shown);
}

void writeDifference(raw_ostream& out, const Finding& finding, const Difference& difference, Detail detail) {
  const bool pair = finding.copies.size() == 2;
  writeMembers(out, pair ? finding.copies[0].archive : "the copy that loads", difference.onlyInWinner, detail);
  writeMembers(out, pair ? finding.copies[1].archive : "the hidden copy", difference.onlyInHidden, detail);
}

void writeMeeting(raw_ostream& out, const Finding& finding, const Meeting& meeting) {
  writeLine(out, format("two loaders meet at {0}:", meeting.signature));
  const std::array sides = {&meeting.user, &meeting.declarer};
  for (const auto& [side, copy] : llvm::zip(sides, finding.copies)) {
    writeLine(out, format("  {0} (loader {1}) sees {2} from {3} (loader {4})", side->className, side->loader,
                          finding.subject.className, copy.archive, copy.loader));
  }
}

void writeSnippet(raw_ostream& out, const Fix::Snippet& snippet) {
  out << "    " << Styled{snippet.tool + ":", Style::Faint} << '\n';
  for (const StringRef line : llvm::split(StringRef(snippet.text).rtrim('\n'), '\n'))
    out << "      " << Styled{line} << '\n';
}

void writeOthers(raw_ostream& out, const Report& report, const Cause& cause) {
  const Tally counts = tally(report, cause);
  const size_t open = counts.errors + counts.warnings + counts.notes;
  if (open <= 1) return;
  const bool mixed = open != std::max({counts.errors, counts.warnings, counts.notes});
  writeLine(out, format("{0} this cause{1}.", counted(open - 1, "more finding has", "more findings have"),
                        mixed ? " (" + tallyText(counts) + " in all)" : ""));
}

/// Marks a finding that is not what its cause's headline says.
void writeLabel(raw_ostream& out, const Finding& finding, const Finding& lead) {
  if (finding.status != Finding::Status::New) {
    writeLine(out,
              statusName(finding.status).str() + (finding.statusReason.empty() ? "" : ": " + finding.statusReason));
  } else if (finding.severity != lead.severity || finding.rule != lead.rule) {
    out << "  " << Styled{format("{0}[{1}]:", severityName(finding.severity), finding.rule), styleOf(finding.severity)}
        << '\n';
  }
}

}  // namespace

void writeHeadline(raw_ostream& out, const Finding& finding) {
  out << Styled{format("{0}[{1}]", severityName(finding.severity), finding.rule), styleOf(finding.severity)}
      << Styled{": " + finding.cause, Style::Strong} << '\n';
}

void writeTrace(raw_ostream& out, const Finding& finding, Detail detail) {
  if (finding.message != finding.cause || !finding.jvmError.empty()) writeLine(out, symptomText(finding));
  if (finding.path.empty() || detail == Detail::Brief) {
    writeSites(out, finding.path.empty() ? ArrayRef<Site>(finding.sites) : ArrayRef<Site>(finding.path.back()), detail);
  } else {
    writeFrames(out, llvm::reverse(finding.path), detail);
  }
  if (detail == Detail::Brief) return;

  if (finding.meeting) writeMeeting(out, finding, *finding.meeting);
  if (finding.difference) writeDifference(out, finding, *finding.difference, detail);
  for (const Stack& stack : finding.stacks) {
    writeLine(out, stack.title);
    writeFrames(out, stack.frames, detail);
  }
  // A chain is its own evidence.
  if (finding.evidence != "reachable" || finding.path.empty()) writeLine(out, finding.reason);
  for (const std::string& remark : finding.remarks) writeLine(out, remark);
}

void writeRemedy(raw_ostream& out, const Cause& cause, Detail detail) {
  writeLine(out, cause.provenance);
  if (!cause.fix) return;
  out << "  " << Styled{"fix:", Style::Good} << ' ' << Styled{fixText(*cause.fix)} << '\n';
  if (detail == Detail::Brief) return;
  for (const Fix::Snippet& snippet : cause.fix->snippets) writeSnippet(out, snippet);
}

void writeCauseBody(raw_ostream& out, const Report& report, const Cause& cause, Detail detail) {
  const Finding& lead = leadOf(report, cause);
  if (detail == Detail::Everything) {
    for (const size_t index : cause.findings) {
      writeLabel(out, report.findings[index], lead);
      writeTrace(out, report.findings[index], detail);
    }
  } else {
    writeTrace(out, lead, detail);
    writeOthers(out, report, cause);
  }
  writeRemedy(out, cause, detail);
}

std::string causeBodyText(const Report& report, const Cause& cause, Detail detail) {
  std::string text;
  llvm::raw_string_ostream out(text);
  writeCauseBody(out, report, cause, detail);
  return text;
}

}  // namespace classlint
