#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
Before a class first runs, the JVM verifies every one of its methods (JVMS 4.10). A method that passes a `Sub` for a `Base`
fails if `Sub` no longer extends `Base`, and takes the whole class with it. So does one that uses a member which has
become protected on an object of another class. classlint verifies the classes that code from an entry point links, and
those that use a class whose hidden copy has another superclass.

**Example.** A shaded jar mixes two releases of Bouncy Castle, between which two classes swapped places in the hierarchy.

**Remedy.** Use one version of the library, the one that the failing class was built against.
)";

void check(Audit& audit) {
  reportFaults(
      audit, {FaultKind::NotAssignable, FaultKind::BadProtectedAccess}, [](const Fault& fault, Finding& finding) {
        const std::string other = fault.other->name.dotted();
        finding.subject = {.className = fault.type.dotted()};
        finding.message = fault.kind == FaultKind::NotAssignable
                              ? format("Bad type in {0}: {1} is not assignable to {2}", fault.type.dotted(), other,
                                       fault.target->name.dotted())
                              : format("Bad access to protected data in {0}: '{1}' on a {2}", fault.type.dotted(),
                                       javaMember({}, fault.member, fault.descriptor), other);
      });
}

}  // namespace

Rule verifyError() {
  return {.name = "verify-error",
          .family = "Linkage",
          .summary = "A class no longer passes verification, because a hierarchy has changed",
          .advice = "use the version of the library that the caller was built against",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
