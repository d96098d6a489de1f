#include "analyzer/initialization/passive_uses.h"
#include "rules/support/audit.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
A class literal, an array, a cast, a constant, an inherited static member and `loadClass` do not initialize a class.
This finds an initializer with an outside effect, such as registering a driver, setting a property or changing another
class's state, whose class reachable code uses only in such ways. Where code looks classes up by names that are not
known, only uses that cannot lead to reflection count.

**Example.** `Driver.class.getName()` is meant to register a driver, and the registry stays empty.

**Remedy.** Use the class actively: `Class.forName(Driver.class.getName())`, or a call of a static method that it
declares. Better, register it explicitly or as a service.
)";

void check(Audit& audit) {
  const Catalog& catalog = audit.catalog;
  for (const auto& [subject, effect, uses] : findIdleInitializers(audit.analysis)) {
    const std::string name = subject->name.dotted();
    const IdleInitializer::PassiveUse& first = uses.front();
    std::vector<Place> path = audit.analysis.reachability().chainTo(first.node, std::nullopt, Reach::Reachable).calls;
    path.push_back(first.place);
    Finding finding{
        .severity = Severity::Warning,
        .subject = {.className = name},
        .message = format("{0} is only used passively ({1}), so its initializer never {2} at {3}.", name,
                          describe(first.reason), effect.action, catalog.describe(effect.place)),
        .cause = format("nothing initializes {0}", name),
        .remarks = {format("Class.forName(\"{0}\") would run it, as would a call of a static method that it declares.",
                           name)},
        .path = catalog.sitesOf(path)};
    for (const IdleInitializer::PassiveUse& use : uses) {
      Site site = catalog.siteOf(use.place);
      if (!llvm::is_contained(finding.sites, site)) finding.sites.push_back(std::move(site));
    }
    audit.report(std::move(finding), {catalog.archiveOf(*subject)});
  }
}

}  // namespace

Rule passiveUse() {
  return {.name = "passive-use",
          .family = "Initialization",
          .summary = "An initializer with outside effects never runs, because its class is only used passively",
          .advice = "initialize the class with Class.forName",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
