#include "rules/support/hiding.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
The first version hides the classes that both have, and the second still supplies those that only it has. The result is
a version that nobody built or tested.

**Example.** `guava-19.0.jar` comes before `guava-27.0-jre.jar`. `ImmutableList` is from 19 and `Streams` from 27, and
`Streams` calls methods that 19 lacks.

**Remedy.** Remove one of the two. Reordering only changes which classes are left over.
)";

struct Pair {
  LoaderId viewer = 0;
  size_t hidden = 0;
  llvm::DenseSet<Name> differingPackages;
};

void check(Audit& audit) {
  const Loaders& loaders = audit.loaders;
  std::map<std::pair<const PathElement*, const PathElement*>, Pair> pairs;  // Elements lie in path order.
  for (const auto& [winner, hidden, viewer] : audit.analysis.shadowing().shadows()) {
    if (winner == nullptr || winner->jdk || !isRealCopy(*hidden, loaders) || isPackageInfo(*hidden)) continue;
    Pair& pair = pairs[{winner->element, hidden->element}];
    pair.viewer = viewer;
    ++pair.hidden;
    if (compareCopies(*winner, *hidden, loaders) != Likeness::Identical)
      pair.differingPackages.insert(hidden->name.package());
  }
  for (const auto& [elements, pair] : pairs) {
    const auto [first, second] = elements;
    std::vector<std::string> leftOver;
    Name package;
    for (const ClassSource& source :
         pair.differingPackages.empty() ? ArrayRef<ClassSource>() : second->index->classes) {
      if (!pair.differingPackages.contains(source.name.package())) continue;
      const Class* served = loaders.locate(pair.viewer, source.name);
      if (served == nullptr || served->source != &source) continue;
      leftOver.push_back(source.name.dotted());
      if (!package || source.name.package() < package) package = source.name.package();
    }
    if (leftOver.empty()) continue;
    llvm::sort(leftOver);
    const Catalog& catalog = audit.catalog;
    audit.report(
        {.severity = Severity::Warning,
         .subject = {.package = package.dotted(), .archive = catalog.nameOf(*second)},
         .message = format("{0} supplies {1} that both have, and {2} still supplies {3}.", catalog.nameOf(*first),
                           counted(pair.hidden, "class", "classes"), catalog.nameOf(*second), listed(leftOver, 2)),
         .cause = hidingCause(*first, *second, catalog),
         .copies = {catalog.copyOf(*first), catalog.copyOf(*second)}},
        StringRef(catalog.nameOf(*first)));
  }
}

}  // namespace

Rule mixedVersions() {
  return {.name = "mixed-versions",
          .family = "Shadowing",
          .summary = "One library is served partly by each of two versions",
          .advice = "keep only one of these versions",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
