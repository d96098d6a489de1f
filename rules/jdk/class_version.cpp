#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
A JVM refuses a class file of a later version than its own, and one that uses preview features unless it is the same
release and has `--enable-preview`. A version that is newer than classlint knows is read as far as it can be, and noted.

**Example.** A dependency's new major version is compiled for Java 17, and the service runs on 11.

**Remedy.** Run a later JDK, or use the last version of the library that supports yours.
)";

void reportUnknownVersions(Audit& audit) {
  const auto isIrregular = [&](const PathElement& element) {
    return audit.loaders.workspace().hasIrregularClass(element.archive());
  };
  if (llvm::none_of(audit.loaders.elements(), isIrregular)) return;
  const PathElement* reported = nullptr;
  for (const Class* subject : audit.analysis.shadowing().visible()) {
    if (subject->model().major <= ClassFile::kNewestMajor ||
        std::exchange(reported, subject->element) == subject->element)
      continue;
    const std::string& archive = audit.catalog.archiveOf(*subject);
    audit.report({.subject = {.archive = archive},
                  .message = format("{0} has class file version {1}. The newest that classlint knows is {2}, so it was "
                                    "read as far as it could be.",
                                    subject->name.dotted(), subject->model().major, ClassFile::kNewestMajor),
                  .cause = format("{0} is newer than classlint", archive)});
  }
}

void check(Audit& audit) {
  reportFaults(audit, {FaultKind::ClassVersion}, [&](const Fault& fault, Finding& finding) {
    const ClassModel& model = fault.target->model();
    const unsigned newest = majorOf(audit.loaders.release());
    const std::string& archive = audit.catalog.archiveOf(*fault.target);
    finding.subject = subjectOf(fault);
    if (model.major > newest) {
      finding.message = format("{0} has class file version {1}.{2}, and this JVM reads up to {3}.0",
                               fault.type.dotted(), model.major, model.minor, newest);
      finding.cause =
          format("{0} needs Java {1}, and runs on {2}", archive, model.major - majorOf(0), audit.catalog.jdkName());
    } else {
      finding.message = format("{0} has class file version {1}.{2}, which this JVM does not enable",
                               fault.type.dotted(), model.major, model.minor);
      finding.cause = format("{0} has preview or unknown class file versions", archive);
    }
  });
  reportUnknownVersions(audit);
}

}  // namespace

Rule classVersion() {
  return {.name = "class-version",
          .family = "The JDK",
          .summary = "A class was compiled for a later Java release than the one that runs it",
          .advice = "run a later JDK, or use a version of the library that supports this one",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
