#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
Only the bootstrap loader, and from Java 9 the platform loader, may define a class whose name starts with `java.`. Any
other throws `SecurityException` when it finds one. `javax.` is allowed.

**Example.** A dependency ships a stand-in `java.lang.Module` for Java 8. A library that probes for that class expects
`ClassNotFoundException`, and gets `SecurityException`.

**Remedy.** Remove the archive, or rename the package. A class that must be there belongs on `-Xbootclasspath/a`.
)";

void check(Audit& audit) {
  reportFaults(audit, {FaultKind::ProhibitedPackage}, [&](const Fault& fault, Finding& finding) {
    // A probe that is ready for an absent class is seldom meant for this, so a handler does not make it harmless.
    finding.severity = Severity::Warning;
    finding.subject = subjectOf(fault);
    finding.message = "Prohibited package name: " + fault.type.package().dotted();
    finding.cause =
        format("{0} has classes under java., which only the JDK may define", audit.catalog.archiveOf(*fault.target));
    finding.copies = {audit.catalog.copyOf(*fault.target)};
  });
}

}  // namespace

Rule prohibitedPackage() {
  return {.name = "prohibited-package",
          .family = "The JDK",
          .summary = "An archive has a class under java., which only the JDK may define",
          .advice = "remove those classes, or rename their package",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
