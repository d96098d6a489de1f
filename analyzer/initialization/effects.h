#pragma once

#include "analyzer/linking/resolver.h"

namespace classlint {

/// Something that an initializer does which shows outside its class.
struct Effect {
  Place place;
  std::string action;  ///< "calls java.lang.System.setProperty".
};

/// The first that the static initializer of `subject` has, itself or through a few calls. It reads the code directly,
/// since an initializer that never runs is not in the call graph.
std::optional<Effect> findOutsideEffect(const Class& subject, Resolver& resolver);

}  // namespace classlint
