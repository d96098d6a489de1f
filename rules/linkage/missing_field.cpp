#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
The field is looked for by name and type in the class, its interfaces and its superclasses (JVMS 5.4.3.2). An enum
constant is a field.

**Example.** An HTTP client reads `BasicLineFormatter.INSTANCE`, and an older core library comes first on the path.

**Remedy.** Use the version that the caller was built against.
)";

void check(Audit& audit) {
  reportFaults(audit, {FaultKind::NoSuchField}, [](const Fault& fault, Finding& finding) {
    finding.subject = subjectOf(fault);
    finding.message = memberOf(fault);
  });
}

}  // namespace

Rule missingField() {
  return {.name = "missing-field",
          .family = "Linkage",
          .summary = "Code uses a field that the class which loads does not have",
          .advice = "use the version of the library that the caller was built against",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
