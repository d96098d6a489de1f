#include "rules/support/hiding.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
`java` expands `lib/*` in the order in which the file system lists the folder, and several containers do the same with
`WEB-INF/lib`. That order differs between machines, and between two copies of one folder. If two of those jars have
different versions of a class or resource, no test says which one production gets.

**Example.** An application works for years, and fails with `NoSuchMethodError` on a new host with the same files.

**Remedy.** Remove one copy, or name the jar that should win before the wildcard.
)";

bool areListedTogether(const PathElement& a, const PathElement& b) {
  return a.loader == b.loader && a.root->listing != 0 && a.root->listing == b.root->listing;
}

void report(Audit& audit, Subject subject, const PathElement& winner, const PathElement& hidden) {
  const Catalog& catalog = audit.catalog;
  const auto [first, second] = std::minmax(catalog.nameOf(winner), catalog.nameOf(hidden));
  std::string message = format("{0} differs between them.", subjectName(subject));
  audit.report({.severity = Severity::Warning,
                .subject = std::move(subject),
                .message = std::move(message),
                .cause = format("the file system decides whether {0} or {1} comes first", first, second),
                .copies = {catalog.copyOf(winner), catalog.copyOf(hidden)}},
               {first, second});
}

void check(Audit& audit) {
  if (llvm::none_of(audit.loaders.elements(), [](const PathElement& element) { return element.root->listing != 0; }))
    return;
  for (const auto& [winner, hidden, viewer] : audit.analysis.shadowing().shadows()) {
    if (winner == nullptr || winner->jdk || !areListedTogether(*winner->element, *hidden->element)) continue;
    if (!isRealCopy(*hidden, audit.loaders) || isPackageInfo(*hidden)) continue;
    if (compareCopies(*winner, *hidden, audit.loaders) == Likeness::Identical) continue;
    report(audit, {.className = hidden->name.dotted()}, *winner->element, *hidden->element);
  }
  for (const ResourceShadow& shadow : audit.shared.get<HiddenResources>().shadows) {
    if (shadow.isIdentical || isPerArchive(shadow) ||
        !areListedTogether(*shadow.winner.element, *shadow.hidden.element))
      continue;
    report(audit, {.resource = shadow.hidden.entry->name.str()}, *shadow.winner.element, *shadow.hidden.element);
  }
}

}  // namespace

Rule orderDependent() {
  return {.name = "order-dependent",
          .family = "Shadowing",
          .summary = "Which copy wins depends on the order in which a folder is listed",
          .advice = "remove one of the two, or name the one that should win before the wildcard",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
