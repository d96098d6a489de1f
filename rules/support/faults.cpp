#include "rules/support/faults.h"

#include <llvm/ADT/StringExtras.h>

#include "analyzer/flow/evaluation/handlers.h"
#include "analyzer/linking/blame.h"
#include "rules/support/hiding.h"
#include "rules/support/requirements.h"

namespace classlint {
namespace {

struct Group {
  Finding finding;
  JvmError error;
  Proof proof = Proof::Reachable;
  bool isShippedAsData = false;
  bool lacksLibrary = false;
  StringRef user;  ///< The archive, where the cause names it.
  std::vector<Exposure> exposures;
  std::vector<const Fault*> faults;  ///< One for each exposure.
};

bool isAboutLinkage(FaultKind kind) {
  return kind < FaultKind::CrossLoaderCast &&
         (kind == FaultKind::AbsentClass || kind == FaultKind::ClassVersion || kind >= FaultKind::Circularity);
}

/// Words the cause, and says what proof it takes.
void assignBlame(Group& group, const Fault& fault, const Blame& blame, const Audit& audit) {
  const Catalog& catalog = audit.catalog;
  const PathElement* user = fault.culprit().element;
  const std::string& userName = catalog.archiveOf(fault.culprit());
  Finding& finding = group.finding;
  std::string cause;
  switch (blame.kind) {
    case Blame::Kind::HiddenCopy: {
      const PathElement& hidden = *blame.hidden->element;
      const std::string winner =
          blame.winner->jdk ? catalog.archiveOf(*blame.winner) : catalog.placeOf(*blame.winner->element, hidden);
      const std::string loser = catalog.placeOf(hidden, blame.winner->jdk ? hidden : *blame.winner->element);
      finding.cause = user == &hidden ? format("{0} hides part of {1}, and the rest of it does not fit", winner, loser)
                      : user == blame.winner->element
                          ? format("{0} hides {1}, which would do", winner, loser)
                          : format("{0} hides {1}, which {2} needs", winner, loser, userName);
      finding.copies = {catalog.copyOf(*blame.winner), catalog.copyOf(*blame.hidden)};
      group.proof = Proof::HiddenCopy;
      return;
    }
    case Blame::Kind::Skew:
      cause = blame.provider == nullptr
                  ? format("{0} was built for another release than {1}", userName, catalog.jdkName())
              : blame.provider == user
                  ? format("the classes in {0} do not fit together", userName)
                  : format("{0} was built against another version of {1}", userName, catalog.nameOf(*blame.provider));
      if (blame.provider != nullptr) finding.copies = {catalog.copyOf(*blame.provider)};
      if (blame.hidden != nullptr) cause = jdkHidingCause(*blame.hidden, catalog);
      break;
    case Blame::Kind::Invisible:
      cause = format("{0} in {1} cannot see {2} in {3}", userName, catalog.nameOf(fault.culprit().loader),
                     catalog.archiveOf(*blame.hidden), catalog.nameOf(blame.hidden->loader));
      finding.copies = {catalog.copyOf(*blame.hidden)};
      group.proof = Proof::Invisible;
      break;
    case Blame::Kind::AbsentLibrary:
      cause = blame.library.text().empty() || audit.analysis.shadowing().hasPackagesUnder(blame.library)
                  ? format("nothing on the path has the rest of {0}",
                           blame.library.text().empty() ? "the unnamed package" : blame.library.dotted())
                  : format("nothing on the path has {0}", blame.library.dotted());
      group.proof = Proof::Certain;
      group.user = {};
      group.lacksLibrary = true;
      break;
    case Blame::Kind::Deliberate:
      cause = format("{0} was built with parts left out", catalog.nameOf(*blame.provider));
      group.proof = Proof::Certain;
      break;
    case Blame::Kind::Superseded:
      cause = format("{0} has classes for an older Java release, which its versioned ones do without", userName);
      group.proof = Proof::Certain;
      break;
    case Blame::Kind::ShippedAsData:
      cause = format("{0} defines classes itself at run time", userName);
      group.isShippedAsData = true;
      break;
  }
  if (finding.cause.empty()) finding.cause = std::move(cause);
}

/// The classes that the explored code of each archive has the names of.
struct SpelledClasses {
  explicit SpelledClasses(const Analysis& analysis) {
    for (const auto& [place, text] : analysis.graph().spellings) names.insert({place.owner->element, text});
  }
  llvm::DenseSet<std::pair<const PathElement*, StringRef>> names;
};

Blame blameOf(const Fault& fault, const Blamer& blamer, Requirements& requirements) {
  const Blame blame = blamer.blame(fault);
  const PathElement* user = fault.culprit().element;
  if (blame.kind != Blame::Kind::AbsentLibrary || fault.kind != FaultKind::AbsentClass || user == nullptr) return blame;
  const PathElement* provider = requirements.findOtherVersion(fault.type, blame.library, *user);
  return provider != nullptr ? Blame{.provider = provider} : blame;
}

Group startGroup(const Fault& fault, Wording wording, const Blamer& blamer, Requirements& requirements,
                 const Audit& audit) {
  Group group{.error = fault.error};
  if (fault.listing != nullptr || fault.culprit().element != nullptr) {
    group.user = audit.catalog.nameOf(fault.listing != nullptr ? *fault.listing : *fault.culprit().element);
  }
  wording(fault, group.finding);
  if (isAboutLinkage(fault.kind)) assignBlame(group, fault, blameOf(fault, blamer, requirements), audit);
  if (fault.kind == FaultKind::AbsentClass && group.proof < Proof::Certain &&
      audit.shared.get<SpelledClasses>().names.contains({fault.culprit().element, fault.type.dotted()}))
    group.proof = Proof::Probed;
  return group;
}

/// An absent library is not optional if an archive whose code gets to it requires it.
void warnIfRequired(Group& group, Requirements& requirements, const Audit& audit) {
  Finding& finding = group.finding;
  llvm::SmallDenseSet<const PathElement*, 4> asked;
  for (const auto& [exposure, fault] : llvm::zip(group.exposures, group.faults)) {
    const PathElement* user = fault->culprit().element;
    if (user == nullptr || !audit.analysis.reachability().reaches(exposure.node, group.error) ||
        !asked.insert(user).second)
      continue;
    const Dependency* required = requirements.requiredHolder(finding.subject.className, *user);
    if (required == nullptr) continue;
    Finding alone;
    weigh(alone, group.error, group.proof, exposure, audit);
    finding.path = std::move(alone.path);
    finding.severity = Severity::Warning;
    finding.evidence = "reachable";
    finding.reason = format("Only some runs get there, but {0} declares that it needs {1}:{2}.",
                            audit.catalog.nameOf(*user), required->group, required->name);
    return;
  }
}

/// Jakarta EE 9 renamed the javax packages. Whoever has the other name has the library, in a version that does not do.
void warnIfRenamed(Group& group, const Audit& audit) {
  const Fault& fault = *group.faults.front();
  const auto [first, rest] = fault.type.text().split('/');
  if (first != "javax" && first != "jakarta") return;
  const Name other = audit.loaders.intern(format("{0}/{1}", first == "javax" ? "jakarta" : "javax", rest));
  const Class* renamed = audit.loaders.locate(fault.culprit().loader, other);
  if (renamed == nullptr || renamed->jdk) return;
  Finding& finding = group.finding;
  finding.remarks.push_back(format("{0} has it as {1}.", audit.catalog.archiveOf(*renamed), other.dotted()));
  if (finding.evidence != "optional") return;
  finding.severity = Severity::Warning;
  finding.evidence = "reachable";
  finding.reason = "Only some runs get there, but the library is on the path under its other name.";
}

void conclude(Group& group, Wording wording, Requirements& requirements, Audit& audit) {
  Finding& finding = group.finding;
  const Severity least = finding.severity;
  // A message may name the class that fails, which must be the one at the end of the path.
  if (const size_t surest = weigh(finding, group.error, group.proof, group.exposures, audit); surest != 0) {
    Finding worded;
    wording(*group.faults[surest], worded);
    finding.message = std::move(worded.message);
  }
  finding.severity = std::max(finding.severity, least);
  if (group.lacksLibrary && finding.evidence == "optional") warnIfRequired(group, requirements, audit);
  if (group.lacksLibrary) warnIfRenamed(group, audit);
  if (group.isShippedAsData) {
    finding.severity = Severity::Note;
    finding.evidence = "optional";
    finding.reason = "Its archive has the class file under another suffix, to define it at run time.";
  }
  audit.report(std::move(finding), group.user);
}

}  // namespace

Subject subjectOf(const Fault& fault) {
  return {.className = fault.type.dotted(),
          .member = fromModifiedUtf8(fault.member),
          .descriptor = fromModifiedUtf8(fault.descriptor)};
}

std::string memberOf(const Fault& fault) { return javaMember(fault.type.text(), fault.member, fault.descriptor); }

std::vector<Analysis::Incident> incidentsOf(const Audit& audit, std::initializer_list<FaultKind> kinds) {
  std::vector<Analysis::Incident> incidents;
  llvm::copy_if(audit.analysis.incidents(), std::back_inserter(incidents), [&](const Analysis::Incident& incident) {
    return llvm::is_contained(kinds, incident.occurrence.fault.kind);
  });
  return incidents;
}

void reportFaults(Audit& audit, std::initializer_list<FaultKind> kinds, Wording wording) {
  reportIncidents(audit, incidentsOf(audit, kinds), wording);
}

void reportIncidents(Audit& audit, ArrayRef<Analysis::Incident> incidents, Wording wording, Proof leastProof) {
  if (incidents.empty()) return;
  const flow::CatchTypes catchTypes(audit.loaders);
  llvm::DenseSet<Name> absent;
  for (const Analysis::Incident& incident : incidents) {
    if (incident.occurrence.fault.kind == FaultKind::AbsentClass) absent.insert(incident.occurrence.fault.type);
  }
  const Blamer blamer(audit.loaders, audit.analysis.shadowing(), absent);
  Requirements requirements(audit);
  std::deque<Group> groups;
  llvm::StringMap<Group*> byWords;
  // Most faults repeat one another at another site, and are worded only once.
  using Likeness = std::tuple<FaultKind, JvmError, const void*, MemberKey, const void*, const void*, const void*, bool>;
  std::map<Likeness, Group*> byFault;
  for (const auto& [occurrence, node] : incidents) {
    const Fault& fault = occurrence.fault;
    const Class& culprit = fault.culprit();
    Group*& group =
        byFault[{fault.kind, fault.error, fault.type.text().data(), memberKey(fault.member, fault.descriptor),
                 culprit.element, fault.other, fault.listing, culprit.name.package() == fault.type.package()}];
    if (group == nullptr) {
      Group started = startGroup(fault, wording, blamer, requirements, audit);
      started.proof = std::max(started.proof, leastProof);
      const Subject& subject = started.finding.subject;
      Group*& known = byWords[llvm::join_items('\n', subject.className, subject.member, subject.descriptor,
                                               subject.archive, started.finding.cause, classOf(fault.error))];
      if (known == nullptr) known = &groups.emplace_back(std::move(started));
      group = known;
    }
    const bool mayBeCaught = node == CallGraph::kRoot && occurrence.when == Occurrence::When::Executing &&
                             occurrence.place.isCode() && group->proof < Proof::Certain;
    group->faults.push_back(&fault);
    group->exposures.push_back(
        {occurrence.place, node,
         mayBeCaught && (flow::recoveredAt(*occurrence.place.owner, occurrence.place.method, occurrence.place.pc,
                                           audit.loaders, catchTypes) &
                         only(fault.error)) != 0,
         fault.kind == FaultKind::CrossLoaderCast || fault.kind == FaultKind::ProviderNotSubtype});
  }

  for (Group& group : groups) conclude(group, wording, requirements, audit);
}

}  // namespace classlint
