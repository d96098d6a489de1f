#pragma once

#include "analyzer/analysis.h"

namespace classlint {

/// A loader constraint whose two sides have different classes.
struct Violation {
  const Constraint* constraint = nullptr;
  const Class* near = nullptr;
  const Class* far = nullptr;
  NodeId node = CallGraph::kRoot;  ///< Where the constraint is imposed.
  bool bothLoad = false;           ///< Code that runs loads both classes, without which nothing throws.
  bool isIndirect = false;         ///< `far` is a third loader's, which another constraint has tied the far side to.
  NodeId laterLoad =
      CallGraph::kRoot;  ///< Of one of the two, if it seems to come after `node`, and so to be what throws.
};

/// HotSpot keeps, for each name, sets of loaders that must agree, and each constraint merges two (JVMS 5.3.4).
std::vector<Violation> findViolations(const Analysis& analysis);

}  // namespace classlint
