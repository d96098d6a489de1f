#include "rules/support/faults.h"
#include "rules/support/split_packages.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
All classes that a loader defines in one package must have the same signers, where unsigned counts as one. And a signed
jar must still match its signature files. Either fault is a `SecurityException` when a class loads.

**Example.** A signed servlet API comes before a newer, unsigned one, which supplies the classes that the first lacks.
Or shading copies a library's `.SF` and `.RSA` files into a jar with a new manifest.

**Remedy.** Keep one archive for the package. When shading, leave out `META-INF/*.SF`, `*.RSA`, `*.DSA` and `*.EC`.
)";

const JarSignature::Signers& signersOf(const Class& subject) {
  return subject.element->signature.signersOf(*subject.source->entry);
}

void check(Audit& audit) {
  const Catalog& catalog = audit.catalog;
  reportFaults(audit, {FaultKind::BrokenSignature}, [&](const Fault& fault, Finding& finding) {
    finding.subject = {.archive = catalog.archiveOf(*fault.target)};
    finding.message = fault.detail;
    finding.cause = format("{0} no longer matches its signature", finding.subject.archive);
    finding.copies = {catalog.copyOf(*fault.target)};
  });

  const auto describe = [&](const Class& subject) {
    return format("{0} ({1})", catalog.archiveOf(subject),
                  signersOf(subject).identity.empty() ? "unsigned" : "signed by " + signersOf(subject).names);
  };
  reportSplitPackages(
      audit, [](const PathElement& element, Name) { return element.signature.isSigned(); },
      [](const Class& subject) { return signersOf(subject).identity; },
      [&](const Class& first, const Class& second, Finding& finding) {
        const bool inOrder = first.element <= second.element;
        finding.message = format(
            "class \"{0}\"'s signer information does not match signer information of other classes in the same package",
            second.name.dotted());
        finding.cause = format("{0} and {1} share a package", describe(inOrder ? first : second),
                               describe(inOrder ? second : first));
      });
}

}  // namespace

Rule signerMismatch() {
  return {.name = "signer-mismatch",
          .family = "Loaders",
          .summary = "A package mixes signers, or a jar's signature no longer matches it",
          .advice = "keep the package in one archive, and leave signature files out of repacked jars",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
