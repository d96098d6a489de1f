#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
The JVM throws `NoClassDefFoundError` when an instruction names the class, when it is a supertype, or when the verifier
needs it. The last fails the whole class, even for a catch clause in a method that never runs.

If the rest of the class's package is there, the library is the wrong version, and an unguarded chain makes it an error.
If the library is absent it is usually optional, so it is an error only when application code needs it, or every run
of a chain from application code does.

**Example.** `jackson-databind` 2.15 catches an exception that `jackson-core` 2.13 does not have.

**Remedy.** Add the library, or align its version with what the caller was built against.
)";

void check(Audit& audit) {
  std::vector<Analysis::Incident> incidents = incidentsOf(audit, {FaultKind::AbsentClass, FaultKind::WrongName});
  // A class file in the wrong folder is only data, until something asks for it by that path.
  llvm::erase_if(incidents, [](const Analysis::Incident& incident) {
    return incident.occurrence.fault.kind == FaultKind::WrongName && incident.node == CallGraph::kRoot;
  });
  reportIncidents(audit, incidents, [&](const Fault& fault, Finding& finding) {
    finding.subject = subjectOf(fault);
    finding.message = fromModifiedUtf8(fault.type.text());
    if (fault.kind == FaultKind::WrongName) {
      finding.message += format(" (wrong name: {0})", fromModifiedUtf8(fault.detail));
      finding.cause = format("{0} has class files in the wrong folder", audit.catalog.archiveOf(*fault.target));
    } else if (const StringRef module = audit.loaders.modules().unresolvedModuleOf(fault.type.package().text());
               !module.empty()) {
      finding.remarks = {format("The JDK has it in a module that needs --add-modules {0}.", module)};
    }
  });
}

}  // namespace

Rule missingClass() {
  return {.name = "missing-class",
          .family = "Linkage",
          .summary = "Code uses a class that its loader cannot find",
          .advice = "add the library, in the version that the caller was built against",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
