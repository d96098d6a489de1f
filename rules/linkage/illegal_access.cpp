#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
The JVM checks `private`, package and `protected` access again when it links (JVMS 5.4.4), and refuses writes to another
class's final field. A package is a name and a loader, so two jars that share a package in different loaders cannot use
each other's package-private members.

**Example.** Hadoop 2.6 calls `new Stopwatch()`, which Guava 17 made package-private.

**Remedy.** Use the version that the caller was built against. Keep jars that share a package in one loader.
)";

std::string messageOf(const Fault& fault) {
  const std::string user = fault.user->name.dotted();
  switch (fault.kind) {
    case FaultKind::InaccessibleSupertype:
      return format("class {0} cannot access its supertype {1}", user, fault.target->name.dotted());
    case FaultKind::InaccessibleClass:
      return format("failed to access class {0} from class {1}", fault.type.dotted(), user);
    case FaultKind::FinalFieldWrite:
      return format("class {0} tried to update final field '{1}'", user, memberOf(fault));
    case FaultKind::InaccessibleImplementation:
      return format("'{0}' implements a method of {1}, and is not public", memberOf(fault),
                    fault.target->name.dotted());
    default: return format("class {0} tried to access '{1}'", user, memberOf(fault));
  }
}

void check(Audit& audit) {
  const Catalog& catalog = audit.catalog;
  reportFaults(
      audit,
      {FaultKind::InaccessibleSupertype, FaultKind::InaccessibleClass, FaultKind::InaccessibleMember,
       FaultKind::FinalFieldWrite, FaultKind::InaccessibleImplementation},
      [&](const Fault& fault, Finding& finding) {
        finding.subject = subjectOf(fault);
        finding.message = messageOf(fault);
        if (fault.user->loader == fault.target->loader || fault.user->name.package() != fault.target->name.package())
          return;
        finding.cause = format("{0} in {1} and {2} in {3} split a package between two loaders",
                               catalog.archiveOf(*fault.user), catalog.nameOf(fault.user->loader),
                               catalog.archiveOf(*fault.target), catalog.nameOf(fault.target->loader));
      });
}

}  // namespace

Rule illegalAccess() {
  return {.name = "illegal-access",
          .family = "Linkage",
          .summary = "Code uses a class or member that it may not access",
          .advice = "use the version of the library that the caller was built against",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
