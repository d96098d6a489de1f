#include "analyzer/initialization/early_reads.h"
#include "rules/support/audit.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
A thread that comes back to a class which it is initializing does not wait, and sees `null`, `0` or `false` in the
fields that are not yet assigned, even final ones. The finding names the field, the class that must be used first for
this to happen, and the value that is seen. Code that tests the field for null first is taken to expect this.

**Example.** The interface `Types` has a default method and a constant `DATE = DateType.INSTANCE`, and `DateType`
implements it. A program that uses `DateType` first leaves `Types.DATE` null for good.

**Remedy.** Within one class, declare the field before the one whose value needs it. Between classes, move the fields
to a class that the others do not need, or read the field in a method, when it is wanted.
)";

StringRef defaultOf(StringRef type) {
  if (isReferenceType(type)) return "null";
  return type == "Z" ? "false" : type == "F" || type == "D" ? "0.0" : "0";
}

void check(Audit& audit) {
  const Catalog& catalog = audit.catalog;
  for (const EarlyRead& read : findEarlyReads(audit.shared.get<InitializerCycles>(), audit.analysis)) {
    const Class& owner = *read.field.owner;
    const ClassBody& body = audit.loaders.body(owner);
    const MemberInfo& field = body.file.fields[read.field.index];
    const std::string first = read.classes.front()->name.dotted();
    Finding finding{.severity = Severity::Warning,
                    .subject = {.className = owner.name.dotted(),
                                .member = body.nameOf(field).str(),
                                .descriptor = body.descriptorOf(field).str()},
                    .cause = format("fields of {0} are read before its initializer assigns them", owner.name.dotted()),
                    .sites = {catalog.siteOf(read.frames.front())},
                    .path = catalog.sitesOf(Frames(read.frames.rbegin(), read.frames.rend()))};
    Subject& subject = finding.subject;
    for (const Class* running : read.classes) subject.classes.push_back(running->name.dotted());
    llvm::sort(subject.classes);
    finding.message =
        format("If {0} is used first, {1} reads {2}.{3} as {4}.", first, catalog.describe(read.frames.front()),
               subject.className, subject.member, defaultOf(subject.descriptor));
    finding.remarks.push_back(format("It is assigned later, at {0}.", catalog.describe(read.assignment)));
    audit.report(std::move(finding), {catalog.archiveOf(owner)});
  }
}

}  // namespace

Rule initCycle() {
  return {.name = "init-cycle",
          .family = "Initialization",
          .summary = "A static field is read before its initializer has assigned it",
          .advice = "assign the field before the code that reads it runs, or move it to a class outside the cycle",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
