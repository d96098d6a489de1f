#include "rules/support/split_packages.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
A manifest can seal a package, and a loader then takes that package from that jar alone. Whichever class comes second
fails with `SecurityException`. It is an error when code that runs loads a class from each side. On Java 8 a
package that a loader has defined also binds the loaders below it, even against their own copy of the same jar. That is a
warning, since a child that comes first is free.

**Example.** An application puts a class of its own into a package of a database driver to reach its internals, and a
new release of the driver seals the package.

**Remedy.** Move the class to another package, remove the second archive, or repack the jar without `Sealed`.
)";

bool seals(const PathElement& element, Name package) {
  return !package.text().empty() && !element.archive().isFolder() && element.archive().manifest().seals(package.text());
}

void check(Audit& audit) {
  const Catalog& catalog = audit.catalog;
  const auto isSealed = [](const Class& subject) { return seals(*subject.element, subject.name.package()); };
  reportSplitPackages(
      audit,
      [&](const PathElement& element, Name package) {
        return audit.analysis.deployment().loaders[element.loader].checksSealing &&
               audit.analysis.shadowing().holdersOf(package).size() > 1 && seals(element, package);
      },
      [&](const Class& subject) {
        return isSealed(subject) ? subject.element->archive().location().text() : std::string();
      },
      [&](const Class& first, const Class& second, Finding& finding) {
        const Class& sealed = isSealed(first) ? first : second;
        finding.message = format("sealing violation: package {0} is sealed", finding.subject.package);
        finding.cause = format("{0} seals a package that {1} adds to", catalog.archiveOf(sealed),
                               catalog.archiveOf(&sealed == &first ? second : first));
      },
      audit.loaders.release() == 8);
}

}  // namespace

Rule sealingViolation() {
  return {.name = "sealing-violation",
          .family = "Loaders",
          .summary = "A package that one jar seals also has classes in another archive",
          .advice = "keep the package in one archive",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
