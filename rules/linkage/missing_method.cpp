#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
The method is looked for by name and exact descriptor in the class, its superclasses and its interfaces (JVMS 5.4.3.3).
A changed return type is another method.

**Example.** Hadoop calls an overload of `Preconditions.checkArgument` from Guava 27, and Guava 19 comes first on the path.

**Remedy.** Use the version that the caller was built against. If the method is the JDK's, compile with `--release`.
)";

void check(Audit& audit) {
  reportFaults(audit, {FaultKind::NoSuchMethod}, [](const Fault& fault, Finding& finding) {
    finding.subject = subjectOf(fault);
    finding.message = memberOf(fault);
  });
}

}  // namespace

Rule missingMethod() {
  return {.name = "missing-method",
          .family = "Linkage",
          .summary = "Code calls a method that the class which loads does not have",
          .advice = "use the version of the library that the caller was built against",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
