// What a rule reports. Everything is text, with dotted class names, so that a report outlives the analysis.
#pragma once

#include <memory>

#include "model/severity.h"

namespace classlint {

/// A place in code, as a stack trace shows it.
struct Site {
  std::string className;
  std::string method;  ///< Empty when it is the class's declaration.
  std::string descriptor;
  std::string sourceFile;
  unsigned line = 0;    ///< 0 if unknown.
  std::string archive;  ///< An ArchiveInfo::name.
  std::string loader;

  auto operator<=>(const Site&) const = default;
};

/// "a.B.m(B.java:12)", or "a.B" for a class's declaration.
std::string frameText(const Site& site);

/// What a finding is about. Fields that do not fit are empty.
struct Subject {
  std::string className;
  std::string member;
  std::string descriptor;
  std::string package;
  std::vector<std::string> classes;
  std::string resource;
  std::string archive;

  auto operator<=>(const Subject&) const = default;
};

/// One definition of a class or resource.
struct Copy {
  std::string archive;
  std::string loader;

  auto operator<=>(const Copy&) const = default;
};

/// How a hidden copy of a class compares with the one that loads.
struct Difference {
  std::string grade;                      ///< "identical", "same-api" or "different-api".
  std::vector<std::string> onlyInWinner;  ///< Declarations, as Java would write them.
  std::vector<std::string> onlyInHidden;
};

/// Two loaders that meet at one signature. Finding::copies has the class that each side sees, in this order.
struct Meeting {
  std::string form;       ///< "method", "field", "vtable" or "itable".
  std::string signature;  ///< "void h.Host.take(p.Token)".
  Site user;              ///< The class that refers, overrides or implements.
  Site declarer;
};

/// A stack that belongs to a finding besides its path: a deadlocked thread's, or an initialization cycle's.
struct Stack {
  std::string title;
  std::vector<Site> frames;  ///< Innermost first.
};

struct Finding {
  std::string rule;
  Severity severity = Severity::Note;
  std::string jvmError;  ///< What the chosen JDK throws, or empty.
  Subject subject;
  /// With a jvmError, what follows "java.lang.NoSuchMethodError: " in a stack trace. Without, a sentence.
  std::string message;
  /// The headline that all findings with one cause share: "a.jar hides b.jar, which c.jar needs".
  std::string cause;
  /// Why it has this severity, as one word: "reachable", "hidden-copy", "unreachable", "guarded", "optional",
  /// "no-entry-point"; or empty when reachability does not bear on the rule.
  std::string evidence;
  std::string reason;                ///< The evidence as a sentence: guarded by what and where.
  std::vector<std::string> remarks;  ///< More sentences, such as what follows from a failed initializer.
  std::string failedInitializer;     ///< The class whose static initializer is innermost on the path, if any.
  std::vector<Site> sites;
  std::vector<Site> path;  ///< The shortest call chain, from the entry point to the site.
  /// The definitions involved. Where one hides others, it comes first.
  std::vector<Copy> copies;
  std::optional<Difference> difference;
  std::shared_ptr<const Meeting> meeting;  ///< Apart, since it is large and rare.
  std::vector<Stack> stacks;
  /// Survives another checkout folder, thread count and version of the jars involved.
  std::string fingerprint;

  /// A finding that the user has accepted stays in the report, and does not count.
  enum class Status : uint8_t { New, Baselined, Ignored };
  Status status = Status::New;
  std::string statusReason;  ///< An ignore's reason.
};

/// Input that was not read could hold any fault, so nothing excuses it.
bool isUnreadInput(const Finding& finding);

}  // namespace classlint
