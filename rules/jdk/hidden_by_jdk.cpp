#include "rules/support/evidence.h"
#include "rules/support/hiding.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
The JDK's own class always wins in its loaders. From Java 9 a module owns its whole package, so a class on the class path
in that package is not found even if the module has none of its name. That is an error when code that runs needs it.

**Example.** An application patches `java.lang.Integer`, or ships an old `xml-apis` whose `org.w3c.dom` it expects to get.

**Remedy.** Remove the classes, which do nothing. To replace the JDK's, use `--patch-module`, or on Java 8
`-Xbootclasspath/p`.
)";

void check(Audit& audit) {
  const Catalog& catalog = audit.catalog;
  llvm::DenseMap<Name, std::vector<Exposure>> uses;
  for (const auto& [occurrence, node] : audit.analysis.incidents()) {
    if (occurrence.fault.kind == FaultKind::AbsentClass)
      uses[occurrence.fault.type].push_back({occurrence.place, node});
  }
  for (const auto& [winner, hidden, viewer] : audit.analysis.shadowing().shadows()) {
    if ((winner != nullptr && (!winner->jdk || winner->isAssumed())) || !isRealCopy(*hidden, audit.loaders)) continue;
    const JdkPackage* package = audit.loaders.modules().package(hidden->name.package().text());
    if (winner == nullptr && package == nullptr) continue;  // A container's filter, and not the JDK.
    const std::string name = hidden->name.dotted();
    Finding finding{
        .severity = Severity::Warning,
        .subject = {.className = name},
        .message = winner != nullptr
                       ? format("{0} never loads: the JDK has its own.", name)
                       : format("{0} never loads: the module {1} owns its package.", name, package->module),
        .cause = jdkHidingCause(*hidden, catalog),
        .copies = {{catalog.jdkName(), catalog.nameOf(winner != nullptr ? winner->loader : package->loader)},
                   catalog.copyOf(*hidden)}};
    if (const auto used = uses.find(hidden->name); used != uses.end()) {
      Finding thrown = finding;
      weigh(thrown, JvmError::NoClassDefFound, Proof::Reachable, used->second, audit);
      if (thrown.severity == Severity::Error) finding = std::move(thrown);
    }
    audit.report(std::move(finding), StringRef(catalog.archiveOf(*hidden)));
  }
}

}  // namespace

Rule hiddenByJdk() {
  return {.name = "hidden-by-jdk",
          .family = "The JDK",
          .summary = "A class can never load, because the JDK owns its name or its package",
          .advice = "remove those classes, which never load",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
