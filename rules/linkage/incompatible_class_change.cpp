#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
A class became an interface, abstract, final or sealed; a method became final; a member changed between static and
instance; a class lost an interface; or supertypes form a circle. The JVM throws `IncompatibleClassChangeError` or one of
its relatives. For a final class or method that is `VerifyError` before Java 16.

**Example.** `ClassVisitor` is an interface in ASM 3 and a class from ASM 4 on. cglib extends it, and ASM 3 comes first.

**Remedy.** Use the version that the caller was built against, or upgrade the caller.
)";

std::string messageOf(const Fault& fault) {
  std::string type = fault.type.dotted();
  const std::string target = fault.target->name.dotted();
  const StringRef kind = startsWith(fault.descriptor, "(") ? "method" : "field";
  switch (fault.kind) {
    case FaultKind::SuperclassIsInterface: return format("class {0} has interface {1} as super class", type, target);
    case FaultKind::SuperinterfaceIsClass:
      return format("class {0} can not implement {1}, because it is not an interface", type, target);
    case FaultKind::FinalSuperclass: return format("class {0} cannot inherit from final class {1}", type, target);
    case FaultKind::SealedSupertype: return format("class {0} cannot inherit from sealed type {1}", type, target);
    case FaultKind::OverridesFinalMethod:
      return format("class {0} overrides final method '{1}'", type,
                    javaMember(fault.target->name.text(), fault.member, fault.descriptor));
    case FaultKind::ExpectedInterface: return format("Found class {0}, but interface was expected", type);
    case FaultKind::ExpectedClass: return format("Found interface {0}, but class was expected", type);
    case FaultKind::ExpectedStatic: return format("Expected static {0} '{1}'", kind, memberOf(fault));
    case FaultKind::ExpectedInstance: return format("Expected non-static {0} '{1}'", kind, memberOf(fault));
    case FaultKind::LacksInterface:
      return format("Class {0} does not implement the requested interface {1}", type, target);
    default: return type;
  }
}

void check(Audit& audit) {
  reportFaults(audit,
               {FaultKind::Circularity, FaultKind::SuperclassIsInterface, FaultKind::SuperinterfaceIsClass,
                FaultKind::FinalSuperclass, FaultKind::SealedSupertype, FaultKind::OverridesFinalMethod,
                FaultKind::ExpectedInterface, FaultKind::ExpectedClass, FaultKind::ExpectedStatic,
                FaultKind::ExpectedInstance, FaultKind::InstantiatesAbstract, FaultKind::LacksInterface},
               [](const Fault& fault, Finding& finding) {
                 finding.subject = subjectOf(fault);
                 finding.message = messageOf(fault);
                 if (fault.kind == FaultKind::LacksInterface)
                   finding.subject.classes = {fault.type.dotted(), fault.target->name.dotted()};
               });
}

}  // namespace

Rule incompatibleClassChange() {
  return {.name = "incompatible-class-change",
          .family = "Linkage",
          .summary = "A class or member is no longer the kind of thing that its users were compiled against",
          .advice = "use the version of the library that the caller was built against",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
