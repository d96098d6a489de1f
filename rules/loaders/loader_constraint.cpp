#include <llvm/ADT/MapVector.h>

#include "analyzer/violations.h"
#include "rules/support/evidence.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
When a class calls, overrides or implements a method of another loader, or uses its field, the JVM requires both loaders
to agree on every class in the signature (JVMS 5.3.4). If each then loads its own copy, it throws `LinkageError`. Two
copies that never meet in a signature are no violation. It is an error when code that runs both meets at the signature
and loads both copies, and a warning otherwise.

**Example.** A web application bundles `slf4j-api`, and the server has it too, with the only binding. The application's
`LoggerFactory` calls the server's binder, which returns the server's `ILoggerFactory`.

**Remedy.** Let both loaders see one copy: remove the child's, or delegate its package to the parent.
)";

StringRef nameOf(Constraint::Form form) {
  return std::array{"method", "field", "vtable", "itable"}[static_cast<size_t>(form)];
}

Finding describe(const Violation& violation, const Audit& audit) {
  const Constraint& constraint = *violation.constraint;
  const Catalog& catalog = audit.catalog;
  const Class& declarer = *constraint.declared.owner;
  const ClassBody& body = audit.loaders.body(declarer);
  const MemberInfo& member =
      (constraint.form == Constraint::Form::Field ? body.file.fields : body.file.methods)[constraint.declared.index];
  const std::string signature = javaMember(declarer.name.text(), body.nameOf(member), body.descriptorOf(member));
  const StringRef action = std::array{"resolving method", "resolving field", "overriding method",
                                      "implementing method"}[static_cast<size_t>(constraint.form)];
  const Copy near = catalog.copyOf(*violation.near);
  const Copy far = catalog.copyOf(*violation.far);
  return {
      .subject = {.className = constraint.type.dotted()},
      .message = format("loader constraint violation: when {0} '{1}', {2} has the {3} of {4} and {5} has that of {6}",
                        action, signature, catalog.nameOf(constraint.user->loader), constraint.type.dotted(),
                        near.archive, violation.isIndirect ? far.loader : catalog.nameOf(declarer.loader), far.archive),
      .cause =
          format("{0} in {1} and {2} in {3} meet in signatures", near.archive, near.loader, far.archive, far.loader),
      .copies = {near, far},
      .meeting = std::make_shared<Meeting>(Meeting{nameOf(constraint.form).str(), signature,
                                                   catalog.siteOf(constraint.place), catalog.siteOf({&declarer})})};
}

void check(Audit& audit) {
  llvm::MapVector<std::pair<const Class*, const Class*>, std::vector<Violation>> byCopies;
  for (const Violation& violation : findViolations(audit.analysis))
    byCopies[{violation.near, violation.far}].push_back(violation);
  const Reachability& reachability = audit.analysis.reachability();
  for (const auto& [copies, violations] : byCopies) {
    const auto sureness = [&](const Violation& violation) {
      return std::pair(violation.bothLoad,
                       reachability.surenessOf(violation.node, JvmError::Linkage, Reach::Reachable));
    };
    const Violation& surest =
        *std::max_element(violations.begin(), violations.end(),
                          [&](const Violation& a, const Violation& b) { return sureness(a) < sureness(b); });
    std::vector<Exposure> exposures;
    for (const Violation& violation : violations) {
      exposures.push_back(
          {violation.constraint->place, violation.bothLoad == surest.bothLoad ? violation.node : CallGraph::kRoot});
    }
    Finding finding = describe(surest, audit);
    weigh(finding, JvmError::Linkage, Proof::Reachable, exposures, audit);
    if (finding.severity == Severity::Error && !surest.bothLoad) {
      finding.severity = Severity::Warning;
      finding.evidence = "unreachable";
      finding.reason = "It throws once both loaders load their copy, and no chain from an entry point loads both.";
    } else if (surest.laterLoad != CallGraph::kRoot) {
      const bool isOpen = reachability.reaches(surest.laterLoad, JvmError::Linkage);
      if (finding.severity == (isOpen ? Severity::Note : Severity::Error))
        doubtOrder(finding,
                   "Of the meeting and the loading of the copies the last throws, and a handler is around only one.");
    }
    audit.report(std::move(finding), {audit.catalog.archiveOf(*copies.first), audit.catalog.archiveOf(*copies.second)});
  }
}

}  // namespace

Rule loaderConstraint() {
  return {.name = "loader-constraint",
          .family = "Loaders",
          .summary = "Two loaders meet at one signature with different classes of the same name",
          .advice = "let both loaders see one copy",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
