#include "rules/support/hiding.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
A loader defines the first class file that it finds, and never looks at the others. Each hidden copy is graded:
`identical` (a note), `same-api` (other code behind the same members) or `different-api` (warnings). For the last, the
finding lists the members that only one copy has.

**Example.** `codec-1.0.jar` comes before `codec-2.0.jar`. Everything runs on 1.0, and code that calls a method of 2.0
fails.

**Remedy.** Keep one version. If a library bundles the other, use its unbundled artifact, or put the version that you
want first.
)";

std::string describe(const Difference& difference) {
  if (difference.grade == "identical") return "an identical copy";
  if (difference.grade == "same-api") return "a copy with the same API and other code";
  if (!difference.onlyInHidden.empty()) return "a copy that has " + listed(difference.onlyInHidden, 2);
  return "a copy that lacks " + listed(difference.onlyInWinner, 2);
}

void check(Audit& audit) {
  const Catalog& catalog = audit.catalog;
  for (const auto& [winner, hidden, viewer] : audit.analysis.shadowing().shadows()) {
    if (winner == nullptr || (winner->jdk && !winner->isAssumed()) || !isRealCopy(*hidden, audit.loaders)) continue;
    Finding finding{.subject = {.className = hidden->name.dotted()},
                    .copies = {catalog.copyOf(*winner), catalog.copyOf(*hidden)}};
    if (winner->isAssumed()) {
      finding.cause = format("the container hides {0}", catalog.archiveOf(*hidden));
      finding.message = format("The container provides its own {0}.", finding.subject.className);
    } else {
      const Difference& difference = finding.difference.emplace(differenceBetween(*winner, *hidden, audit.loaders));
      const bool isHarmless = difference.grade == "identical" || isPackageInfo(*hidden);
      finding.severity = isHarmless ? Severity::Note : Severity::Warning;
      finding.cause = hidingCause(*winner->element, *hidden->element, catalog);
      finding.message = format("{0} hides {1}.", finding.subject.className, describe(difference));
    }
    audit.report(std::move(finding), {catalog.archiveOf(*winner), catalog.archiveOf(*hidden)});
  }
}

}  // namespace

Rule shadowedClass() {
  return {.name = "shadowed-class",
          .family = "Shadowing",
          .summary = "A class is in two archives, and a loader only ever gets the first",
          .advice = "keep only one of these archives",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
