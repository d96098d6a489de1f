#include <set>

#include "rules/support/audit.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
The JVM looks in `META-INF/versions` only if the jar's manifest says `Multi-Release: true`, and never in a folder or on
the boot path. Otherwise it runs the classes that were written for Java 8. It is a warning if the application loads
one of them, or there is no entry point to tell, and a note if not.

**Example.** Shading writes a new manifest. On Java 11 a logging library then uses its Java 8 way to find its caller,
which no longer exists.

**Remedy.** Add `Multi-Release: true` to the manifest of the shaded jar.
)";

void check(Audit& audit) {
  const Analysis& analysis = audit.analysis;
  std::set<StringRef> absentProviders;
  for (const auto& [fault, node] : analysis.graph().failures) {
    if (fault.kind == FaultKind::ProviderAbsent) absentProviders.insert(fault.member);
  }
  for (const PathElement& element : audit.loaders.elements()) {
    if (element.multiRelease || element.root->partOfJdk) continue;
    std::set<std::string> ignored;
    bool isUsed = !analysis.hasEntryPoints();
    for (const ClassSource& source : element.index->classes) {
      if (source.release <= 8 || source.release > audit.loaders.release()) continue;
      ignored.insert(source.name.dotted());
      const Class* base = audit.loaders.onPath(element.loader, source.name);
      isUsed |= base == nullptr ? absentProviders.contains(source.name.text())
                                : base->element == &element && analysis.graph().nodesOf(*base).load != CallGraph::kRoot;
    }
    if (ignored.empty()) continue;
    const std::string& name = audit.catalog.nameOf(element);
    const StringRef why = element.archive().isFolder()         ? "is a folder"
                          : !element.root->honoursMultiRelease ? "is on a path that ignores Multi-Release"
                                                               : "does not say Multi-Release: true";
    audit.report({.severity = isUsed ? Severity::Warning : Severity::Note,
                  .subject = {.archive = name},
                  .message = format("{0} ignores its own version of {1}.", audit.catalog.jdkName(),
                                    listed(std::vector<std::string>(ignored.begin(), ignored.end()), 2)),
                  .cause = format("{0} has classes for later releases, but {1}", name, why),
                  .copies = {audit.catalog.copyOf(element)}});
  }
}

}  // namespace

Rule ignoredVersionedClasses() {
  return {.name = "ignored-versioned-classes",
          .family = "Shadowing",
          .summary = "An archive has classes for this Java release that the JVM will not use",
          .advice = "add Multi-Release: true to its manifest",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
