#include <llvm/Support/Path.h>

#include "rules/support/audit.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
The JVM skips a jar that it cannot open, and says nothing. A gate must not pass on input that it did not read, so a
named jar or wildcard folder that is absent, and any damaged archive, is an error. What build tools routinely leave on a
path is a note: an absent class folder, a `.pom`, an absent `Class-Path` entry of a manifest. No level in
`[rules]` lowers or removes an error of this rule; `"off"` removes its notes.

Of an archive's entries, every class is read, and each other file that the analysis needs, such as a service file.

**Example.** A download was cut short, and the jar has no central directory.

**Remedy.** Fetch or build the file again, or take it off the path.
)";

void reportProblems(Audit& audit) {
  for (const InputProblem& problem : audit.analysis.deployment().problems) {
    const std::string location = problem.location.text();
    const StringRef trimmed = StringRef(location).rtrim("/*");
    audit.report({.severity = problem.routine ? Severity::Note : Severity::Error,
                  .subject = {.archive = llvm::sys::path::filename(trimmed).str()},
                  .message = format("{0} {1}", location, problem.reason),
                  .cause = format("{0} was not read", location)});
  }
}

void reportDamage(Audit& audit, const PathElement& element) {
  const std::string& name = audit.catalog.nameOf(element);
  const auto report = [&](std::string message) {
    audit.report({.severity = Severity::Error,
                  .subject = {.archive = name},
                  .message = std::move(message),
                  .cause = format("{0} is damaged", name),
                  .copies = {audit.catalog.copyOf(element)}});
  };
  const StringRef manifestFault = element.archive().manifestFault();
  if (!manifestFault.empty() && element.loader != kBootstrapLoader) {
    report(format("The manifest of {0} is malformed, so the JVM loads none of its packages: {1}",
                  element.root->location.text(), manifestFault));
  }
  if (std::optional<std::string> damage = element.damage()) report(std::move(*damage));
}

void check(Audit& audit) {
  reportProblems(audit);
  for (const PathElement& element : audit.loaders.elements()) {
    if (!element.root->partOfJdk) reportDamage(audit, element);
  }
}

}  // namespace

Rule unreadableInput() {
  return {.name = "unreadable-input",
          .family = "Input",
          .summary = "Something on the path cannot be read",
          .advice = "fetch or build it again, or take it off the path",
          .manual = kManual,
          .check = check,
          .guardsInput = true};
}

}  // namespace classlint::rules
