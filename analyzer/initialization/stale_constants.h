#pragma once

#include "analyzer/analysis.h"

namespace classlint {

/// A constant that classes have inlined from a hidden copy of its class, where the copy that loads has another value.
struct StaleConstant {
  Shadow shadow;
  StringRef name;
  StringRef descriptor;
  std::string inlined;  ///< As Java would write it.
  std::string loaded;   ///< Empty if the field is no constant there.
  std::vector<Place> uses;
};

std::vector<StaleConstant> findStaleConstants(const Analysis& analysis);

}  // namespace classlint
