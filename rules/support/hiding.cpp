#include "rules/support/hiding.h"

namespace classlint {
namespace {

/// Text for people, by the conventions that name such files.
bool isDocument(StringRef path) {
  const std::string lower = path.lower();
  const StringRef name = StringRef(lower).substr(lower.rfind('/') + 1);
  const auto isNamed = [&](StringRef word) { return name.contains(word) || startsWith(lower, word); };
  const auto hasSuffix = [&](StringRef suffix) { return endsWith(name, suffix); };
  return startsWith(name, ".") || name == "package.html" || name == "overview.html" || startsWith(lower, "about") ||
         llvm::any_of(std::array{"license", "licence", "notice", "readme", "copying", "copyright", "changelog",
                                 "changes", "authors", "dependencies", "third-party", "thirdparty"},
                      isNamed) ||
         llvm::any_of(std::array{".md", ".java", ".class"}, hasSuffix);
}

/// Files in META-INF and OSGI-INF describe their own archive, and whoever reads them reads every copy.
bool matters(StringRef name) {
  if (startsWith(name, "META-INF/resources/")) return true;
  return !startsWith(name, "META-INF/") && !startsWith(name, "OSGI-") && !isDocument(name);
}

}  // namespace

std::string hidingCause(const PathElement& winner, const PathElement& hidden, const Catalog& catalog) {
  return format("{0} hides {1}", catalog.placeOf(winner, hidden), catalog.placeOf(hidden, winner));
}

bool isRealCopy(const Class& subject, const Loaders& loaders) { return loaders.modelOf(subject).name == subject.name; }

Difference differenceBetween(const Class& winner, const Class& hidden, const Loaders& loaders) {
  switch (compareCopies(winner, hidden, loaders)) {
    case Likeness::Identical: return {.grade = "identical"};
    case Likeness::SameApi: return {.grade = "same-api"};
    case Likeness::DifferentApi: break;
  }
  return {"different-api", declarationsOnlyIn(winner, hidden, loaders), declarationsOnlyIn(hidden, winner, loaders)};
}

HiddenResources::HiddenResources(const Analysis& analysis)
    : shadows(findResourceShadows(analysis.loaders(), matters)) {}

}  // namespace classlint
