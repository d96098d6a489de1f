#include "analyzer/casts.h"
#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
A class is a name and a loader, so an object of one loader's `X` is not an `X` to another: "X cannot be cast to X". It is
an error when the object can be followed to the cast, or comes by reflection from a context loader that has its own
`X`. Otherwise there are two signs: the only objects of that name that the program makes are of the other class; and code
uses another loader's member whose generic type names it, such as a `List<X>`. Either is a warning. Both are an error
if the object is taken out of that member. `Class.cast`, `asSubclass` and a test whose failure throws count as casts.

**Example.** A framework asks the context loader for a factory by name. The job bundles the same library and is loaded
child-first, so the factory implements the job's copy of the interface.

**Remedy.** Let both loaders see one copy: remove the child's, or delegate its package to the parent.
)";

void word(const Fault& fault, Finding& finding, const Catalog& catalog) {
  const Copy wanted = catalog.copyOf(*fault.target);
  const Copy actual = catalog.copyOf(*fault.other);
  finding.subject = subjectOf(fault);
  finding.message =
      format("{0} of {1} cannot be cast to {0} of {2}", fault.type.dotted(), actual.loader, wanted.loader);
  finding.cause = format("objects of {0} in {1} are cast to the classes of {2} in {3}", actual.archive, actual.loader,
                         wanted.archive, wanted.loader);
  finding.copies = {wanted, actual};
  if (fault.detail.empty()) return;
  finding.jvmError = dotted(fault.detail);
  finding.remarks.emplace_back("The code tests for the class, and throws this itself.");
}

void reportDoubtfulCast(const DoubtfulCast& cast, Audit& audit) {
  Finding finding;
  word({.type = cast.to->name, .target = cast.to, .other = cast.from}, finding, audit.catalog);
  weigh(finding, JvmError::ClassCast, Proof::Reachable, Exposure{cast.place, audit.analysis.nodeAt(cast.place)}, audit);
  if (cast.handover) {
    finding.remarks.push_back(
        format("The two meet in the generic type of what {0} uses.", audit.catalog.describe(*cast.handover)));
  }
  if (finding.severity == Severity::Error && !(cast.isHopeless && cast.isFed)) {
    finding.severity = Severity::Warning;
    finding.evidence = {};
    finding.reason = format("The object could not be followed here, {0}.",
                            cast.isHopeless ? "but the program makes objects of the other copy only"
                                            : "and the program makes objects of both copies");
  }
  audit.report(std::move(finding), StringRef(audit.catalog.archiveOf(*cast.place.owner)));
}

void check(Audit& audit) {
  reportFaults(audit, {FaultKind::CrossLoaderCast},
               [&](const Fault& fault, Finding& finding) { word(fault, finding, audit.catalog); });
  for (const DoubtfulCast& cast : findDoubtfulCasts(audit.analysis)) reportDoubtfulCast(cast, audit);
}

}  // namespace

Rule crossLoaderCast() {
  return {.name = "cross-loader-cast",
          .family = "Loaders",
          .summary = "An object is cast to another loader's class of the same name",
          .advice = "let both loaders see one copy",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
