#pragma once

#include <set>

#include "analyzer/analysis.h"

namespace classlint {

/// What the archives are, by the word of the build tool or else of their own Maven metadata. A shared fact.
struct Artifacts {
  explicit Artifacts(const Analysis& analysis);

  std::map<const PathElement*, std::optional<Artifact>> byElement;
  std::set<std::string> names;  ///< Also of those that are shaded into others.
};

}  // namespace classlint
