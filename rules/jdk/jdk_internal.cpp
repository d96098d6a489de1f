#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
From Java 16, code on the class path cannot link against a package that its module does not export. Java 9 to 15 still
allow the packages that Java 8 had. `--add-exports`, `--add-opens` and `--add-modules` in `jvm-options`, and the first two
in the main jar's manifest, are honoured.

**Example.** A library makes certificates with `sun.security.x509`, and fails on Java 17 with `IllegalAccessError`.

**Remedy.** Upgrade the library, or start the JVM with the `--add-exports` option that the finding gives, and tell
classlint in `jvm-options`.
)";

void check(Audit& audit) {
  reportFaults(audit, {FaultKind::NotExported}, [&](const Fault& fault, Finding& finding) {
    const StringRef module = audit.loaders.modules().package(fault.type.package().text())->module;
    const std::string package = fault.type.package().dotted();
    finding.subject = subjectOf(fault);
    finding.message =
        format("class {0} cannot access class {1} because module {2} does not export {3} to unnamed module",
               fault.user->name.dotted(), fault.type.dotted(), module, package);
    finding.cause = format("{0} uses internals that {1} does not export", audit.catalog.archiveOf(*fault.user),
                           audit.catalog.jdkName());
    finding.remarks = {format("The JVM allows it with --add-exports {0}/{1}=ALL-UNNAMED.", module, package)};
  });
}

}  // namespace

Rule jdkInternal() {
  return {.name = "jdk-internal",
          .family = "The JDK",
          .summary = "Code uses a package that the JDK does not export",
          .advice = "upgrade the library, or export the package in jvm-options and to the JVM",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
