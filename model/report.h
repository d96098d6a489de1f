// The result of a check: all that any format may show.
#pragma once

#include <set>

#include "model/finding.h"
#include "model/location.h"

namespace classlint {

struct RuleInfo {
  std::string name;
  std::string family;
  std::string summary;  ///< One line.
  std::string manual;   ///< Markdown without a title: what it is, an example, the remedy.
  std::string advice;   ///< What follows "fix: " when nothing more exact is known: "keep only one of these jars".
};

struct ArchiveInfo {
  std::string name;  ///< The file name, with as much of its path as makes it unique in this report.
  Location location;
  size_t classes = 0;
  std::optional<Artifact> artifact;  ///< From the build tool, or else the jar's own Maven metadata.
};

struct LoaderInfo {
  std::string name;
  std::string parent;  ///< Empty for the bootstrap loader.
  std::string delegation;
  std::vector<ArchiveInfo> archives;  ///< In lookup order, without the JDK's own.
};

struct EntryInfo {
  std::string loader;
  std::string contextLoader;
  std::string what;    ///< "com.example.Main", "every method of app.jar".
  std::string origin;  ///< "--main"
};

/// Two archives that hold classes of the same names.
struct Overlap {
  Copy winner;
  Copy hidden;
  size_t identical = 0;
  size_t sameApi = 0;
  size_t differentApi = 0;
};

/// The uses of one class that has an initializer, counted by JVMS 5.5 reason, one for each class that so uses it.
struct InitializationInfo {
  std::string className;
  std::string loader;
  bool reached = false;  ///< A chain from an entry point initializes it.
  struct Uses {
    StringRef reason;  ///< Static text.
    bool active = false;
    size_t count = 0;
  };
  SmallVector<Uses, 4> uses;
};

struct Fix {
  std::string action;  ///< "remove guava-19.0.jar".
  /// Set when the changed deployment was analyzed again.
  struct Simulation {
    size_t errorsGone = 0;
    size_t errorsNew = 0;
    size_t warningsGone = 0;
  };
  std::optional<Simulation> simulation;
  /// Text to paste, such as an exclusion.
  struct Snippet {
    std::string tool;  ///< "maven", "gradle" or "classlint.toml".
    std::string text;
  };
  std::vector<Snippet> snippets;
};

/// Findings that one change would mend: a pair of archives, an absent library.
struct Cause {
  std::string title;             ///< Finding::cause of each.
  std::vector<size_t> findings;  ///< Into Report::findings. The first is the one to show, and the most severe.
  std::string provenance;        ///< How the libraries involved came to be there, if a build tool said.
  std::optional<Fix> fix;
};

/// As much of a finding as a baseline remembers.
struct KnownFinding {
  std::string rule;
  std::string subject;
  std::string fingerprint;
  Severity severity = Severity::Note;

  auto operator<=>(const KnownFinding&) const = default;
};

/// What decides between passing and failing.
struct Gate {
  std::optional<Severity> failOn = Severity::Error;  ///< None never fails.
  std::string comparedWith;                          ///< The baseline, or the old side of a diff; or empty.
  std::vector<KnownFinding> mended;                  ///< What was there and is no longer.
  std::vector<std::string> notices;                  ///< Sentences about ignores that are unused or have expired.
};

struct Report {
  unsigned jdkRelease = 0;
  std::vector<RuleInfo> rules;
  std::vector<LoaderInfo> loaders;
  std::set<std::string> artifactNames;  ///< Of the archives, and of the libraries that are shaded into them.
  std::vector<EntryInfo> entries;
  std::vector<std::string> remarks;  ///< Sentences about the run as a whole, such as what was assumed.
  size_t archives = 0;
  size_t classes = 0;
  std::vector<Finding> findings;
  std::vector<Cause> causes;  ///< Worst first. Made by groupByCause.
  std::vector<Overlap> overlaps;
  std::vector<InitializationInfo> initialization;
  Gate gate;
};

/// Findings by severity. Those that the user has accepted are counted apart.
struct Tally {
  size_t errors = 0;
  size_t warnings = 0;
  size_t notes = 0;
  size_t baselined = 0;
  size_t ignored = 0;

  void add(const Finding& finding);
};

Tally tally(const Report& report);
Tally tally(const Report& report, const Cause& cause);

/// Whether this finding fails the gate, and whether none does.
bool fails(const Finding& finding, const Gate& gate);
bool passes(const Report& report);

/// The finding that stands for a cause.
inline const Finding& leadOf(const Report& report, const Cause& cause) {
  return report.findings[cause.findings.front()];
}

/// The archive that a Site or a Copy names, or null for the JDK's own.
const ArchiveInfo* findArchive(const Report& report, StringRef name);

/// The names of the archives that a finding involves, each once: its subject's, its copies', then its first site's.
std::vector<std::string> archivesOf(const Finding& finding);

/// A subject in one piece: "a.B.m", "a.b", "META-INF/x".
std::string subjectName(const Subject& subject);

/// Sorts the findings, and groups them into causes with the one to fix first at the top.
void groupByCause(Report& report);

}  // namespace classlint
