#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
A class is a name and a loader, so an object of one loader's `X` is not an `X` to another: "X cannot be cast to X". It is
an error when the object can be followed to the cast, or comes by reflection from a context loader that has its own
`X`. It is a warning when the only objects of that name that the program makes are of the other class.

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
}

/// Casts of objects that could not be followed, to a class of which only the other copy has any.
void reportHopelessCasts(Audit& audit) {
  const CallGraph& graph = audit.analysis.graph();
  for (const auto& [place, target] : graph.contestedCasts) {
    if (graph.nodesOf(*target).hasInstances || target->jdk) continue;
    for (const Class* other : audit.analysis.shadowing().copiesOf(target->name)) {
      const auto sees = [&](const Class& a, const Class& b) {
        return llvm::is_contained(audit.loaders.searchOrder(a.loader, a.name.text(), false), b.loader);
      };
      if (!graph.nodesOf(*other).hasInstances || (!sees(*target, *other) && !sees(*other, *target))) continue;
      Finding finding;
      word({.type = target->name, .target = target, .other = other}, finding, audit.catalog);
      weigh(finding, JvmError::ClassCast, Proof::Reachable, Exposure{place, audit.analysis.nodeAt(place)}, audit);
      if (finding.severity == Severity::Error) {
        finding.severity = Severity::Warning;
        finding.evidence = {};
        finding.reason = "The object could not be followed here, but the program makes objects of the other copy only.";
      }
      audit.report(std::move(finding), StringRef(audit.catalog.archiveOf(*place.owner)));
    }
  }
}

void check(Audit& audit) {
  reportFaults(audit, {FaultKind::CrossLoaderCast},
               [&](const Fault& fault, Finding& finding) { word(fault, finding, audit.catalog); });
  reportHopelessCasts(audit);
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
