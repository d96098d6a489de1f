#include "rules/support/hiding.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
`getResource` returns the first file of a name. A hidden copy with other content is a warning. It is a note if the
content is the same, or if four or more archives have the name, which means that each describes itself in it. Licences,
other documents and the files in `META-INF`, but for `META-INF/resources`, are not reported.

**Example.** A library ships its own `log4j.properties`, and comes before the application's.

**Remedy.** Put the archive with the copy that you want first, or remove the other copy.
)";

void check(Audit& audit) {
  const Catalog& catalog = audit.catalog;
  for (const ResourceShadow& shadow : audit.shared.get<HiddenResources>().shadows) {
    const PathElement& winner = *shadow.winner.element;
    const PathElement& hidden = *shadow.hidden.element;
    const StringRef name = shadow.hidden.entry->name;
    audit.report({.severity = shadow.isIdentical || isPerArchive(shadow) ? Severity::Note : Severity::Warning,
                  .subject = {.resource = name.str()},
                  .message = format("{0} hides {1}.", name,
                                    shadow.isIdentical ? "an identical copy" : "a copy with other content"),
                  .cause = hidingCause(winner, hidden, catalog),
                  .copies = {catalog.copyOf(winner), catalog.copyOf(hidden)}},
                 {catalog.nameOf(winner), catalog.nameOf(hidden)});
  }
}

}  // namespace

Rule shadowedResource() {
  return {.name = "shadowed-resource",
          .family = "Shadowing",
          .summary = "A resource is in two archives, and getResource only ever returns the first",
          .advice = "put the archive with the copy that you want first",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
