// What the rules about hidden copies share.
#pragma once

#include "analyzer/loading/comparison.h"
#include "analyzer/loading/resource_shadowing.h"
#include "rules/support/audit.h"

namespace classlint {

/// "a.jar hides b.jar".
std::string hidingCause(const PathElement& winner, const PathElement& hidden, const Catalog& catalog);

/// "Java 17 hides classes of a.jar".
inline std::string jdkHidingCause(const Class& hidden, const Catalog& catalog) {
  return format("{0} hides classes of {1}", catalog.jdkName(), catalog.archiveOf(hidden));
}

/// A class file in the wrong folder, or one that cannot be parsed, is no copy of anything.
bool isRealCopy(const Class& subject, const Loaders& loaders);

/// A package-info holds only annotations (JLS 7.4.1), so it does not matter which copy loads.
inline bool isPackageInfo(const Class& subject) { return endsWith(subject.name.text(), "package-info"); }

Difference differenceBetween(const Class& winner, const Class& hidden, const Loaders& loaders);

/// The hidden resources that a program might have wanted.
struct HiddenResources {
  explicit HiddenResources(const Analysis& analysis);
  std::vector<ResourceShadow> shadows;
};

/// Many archives having a file of one name means that each describes itself in it.
inline bool isPerArchive(const ResourceShadow& shadow) { return shadow.copies >= 4; }

}  // namespace classlint
