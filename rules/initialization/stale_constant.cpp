#include "analyzer/initialization/stale_constants.h"
#include "rules/support/hiding.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
A compiler copies the value of a `static final` string or primitive into each class that uses it. This finds a constant
that differs between the copy of a class that loads and a hidden one, where a class that names it holds the hidden
copy's value. Nothing is thrown: two parts of the program just disagree.

**Example.** A client was compiled against `Protocol.VERSION = 2`, and runs with an older jar in which it is 1.

**Remedy.** Keep only the version that the user was compiled against, or compile the user again.
)";

void check(Audit& audit) {
  const Catalog& catalog = audit.catalog;
  for (const StaleConstant& constant : findStaleConstants(audit.analysis)) {
    const Class& winner = *constant.shadow.winner;
    const Class& hidden = *constant.shadow.hidden;
    Finding finding{
        .severity = Severity::Warning,
        .subject = {.className = winner.name.dotted(),
                    .member = constant.name.str(),
                    .descriptor = constant.descriptor.str()},
        .message = format("{0} holds {1} for {2}.{3}, which is {4} in the copy that loads.",
                          constant.uses.front().owner->name.dotted(), constant.inlined, winner.name.dotted(),
                          constant.name, constant.loaded.empty() ? "set by the initializer" : constant.loaded),
        .cause = hidingCause(*winner.element, *hidden.element, catalog),
        .sites = catalog.sitesOf(constant.uses),
        .copies = {catalog.copyOf(winner), catalog.copyOf(hidden)}};
    finding.sites.erase(std::unique(finding.sites.begin(), finding.sites.end()), finding.sites.end());
    audit.report(std::move(finding), {catalog.archiveOf(winner), catalog.archiveOf(hidden)});
  }
}

}  // namespace

Rule staleConstant() {
  return {.name = "stale-constant",
          .family = "Initialization",
          .summary = "A class holds a constant's value from a hidden copy, and the copy that loads has another",
          .advice = "keep only the version that the code was compiled against",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
