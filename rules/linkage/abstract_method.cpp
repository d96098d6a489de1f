#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
A class that was compiled before its interface or superclass gained a method still loads. The JVM throws only when that
method is called on one of its objects (JVMS 5.4.6), or when it inherits two default methods and overrides neither.
Lambdas count as classes. It is an error when code that runs both makes the object and calls the method, a warning when
it only makes the object, and a note when it does neither.

**Example.** An old Xerces wins the JAXP lookup, and its factory predates `setFeature`.

**Remedy.** Upgrade the library that implements the type, or remove it.
)";

void check(Audit& audit) {
  const Analysis& analysis = audit.analysis;
  const auto word = [](const Fault& fault, Finding& finding) {
    const std::string method = javaMember({}, fault.member, fault.descriptor);
    finding.subject = subjectOf(fault);
    finding.message = fault.kind == FaultKind::ConflictingDefaults
                          ? format("Conflicting default methods: {0} inherits '{1}' from two interfaces",
                                   fault.other->name.dotted(), method)
                          : format("{0} {1} does not define or inherit an implementation of '{2}' of {3}",
                                   fault.other->isInterface() ? "A lambda of" : "Receiver class",
                                   fault.other->name.dotted(), method, fault.target->name.dotted());
  };
  // A method that is left out of a class of which the program makes no object is no fault of this program.
  std::vector<Analysis::Incident> made;
  std::vector<Analysis::Incident> unmade;
  for (const Analysis::Incident& incident :
       incidentsOf(audit, {FaultKind::AbstractMethod, FaultKind::ConflictingDefaults})) {
    const bool mayBeMade = incident.node != CallGraph::kRoot || incident.occurrence.place.isCode() ||
                           !analysis.hasEntryPoints() ||
                           analysis.graph().nodesOf(*incident.occurrence.fault.other).hasInstances;
    (mayBeMade ? made : unmade).push_back(incident);
  }
  reportIncidents(audit, made, word);
  reportIncidents(audit, unmade, word, Proof::Certain);
}

}  // namespace

Rule abstractMethod() {
  return {.name = "abstract-method",
          .family = "Linkage",
          .summary = "A call finds no method to run in the class of its receiver",
          .advice = "upgrade the library that implements the type",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
