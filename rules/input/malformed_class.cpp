#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
The JVM throws `ClassFormatError` for it, and classlint cannot say what it refers to. So it is an error whether or not a
chain reaches it. A malformed copy that another one hides is a warning.

**Example.** A build filters resources as text, and rewrites the bytes of a class file among them.

**Remedy.** Build or fetch the archive again.
)";

void check(Audit& audit) {
  const Catalog& catalog = audit.catalog;
  const auto word = [&](const ClassSource& source, const PathElement& element, StringRef reason, Finding& finding) {
    finding.subject = {.className = source.name.dotted()};
    finding.message = format("{0} in {1} of {2}", reason, source.entry->name, element.root->location.text());
    finding.cause = format("{0} has malformed class files", catalog.nameOf(element));
    finding.copies = {catalog.copyOf(element)};
  };
  reportFaults(audit, {FaultKind::Malformed}, [&](const Fault& fault, Finding& finding) {
    finding.severity = Severity::Error;
    word(*fault.target->source, *fault.target->element, fault.detail, finding);
  });
  for (const PathElement& element : audit.loaders.elements()) {
    if (element.root->partOfJdk || !audit.loaders.workspace().hasIrregularClass(element.archive())) continue;
    for (const ClassSource& source : element.index->classes) {
      const ClassModel& model = audit.loaders.workspace().model(source);
      // What a newer format holds is the rule class-version's to say.
      if (model.defect != ClassModel::Defect::Malformed || model.major > ClassFile::kNewestMajor) continue;
      Finding finding{.severity = Severity::Warning};
      word(source, element, model.defectReason, finding);
      audit.report(std::move(finding), StringRef(catalog.nameOf(element)));
    }
  }
}

}  // namespace

Rule malformedClass() {
  return {.name = "malformed-class",
          .family = "Input",
          .summary = "A class file cannot be parsed",
          .advice = "fetch or build the archive again",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
