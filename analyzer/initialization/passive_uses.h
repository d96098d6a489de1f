#pragma once

#include "analyzer/analysis.h"
#include "analyzer/initialization/effects.h"

namespace classlint {

/// A class whose initializer has an outside effect and never runs, though reachable code uses the class.
struct IdleInitializer {
  const Class* subject = nullptr;
  Effect effect;
  struct PassiveUse {
    Place place;
    UseReason reason = UseReason::Literal;
    NodeId node = CallGraph::kRoot;  ///< Of the code that makes it.
  };
  std::vector<PassiveUse> uses;
};

std::vector<IdleInitializer> findIdleInitializers(const Analysis& analysis);

}  // namespace classlint
