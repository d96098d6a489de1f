// Severity from call chains. A rule that knows more than they show adjusts the result.
#pragma once

#include "rules/support/audit.h"

namespace classlint {

/// What it takes for a fault to be an error.
enum class Proof : uint8_t {
  Reachable,   ///< An unguarded chain. For faults that nobody means, such as version skew.
  HiddenCopy,  ///< The same; or with no entry points, nothing more.
  Certain,     ///< A chain that application code needs on every run. For an absent library, which is often optional.
  Invisible,   ///< The same, for a library in another loader. Short of that, an unguarded chain is still a warning.
  Probed,      ///< Likewise, for a class that its user also looks up by name, and so expects to be absent.
};

/// A place where the JVM would throw.
struct Exposure {
  Place place;  ///< May have no owner.
  NodeId node = CallGraph::kRoot;
  /// A handler in the same method catches it, which is known without a chain.
  bool isCaughtThere = false;
  bool mayComeOfContextLoader = false;
};

/// Fills in the finding's severity, evidence, sites and path from the surest of its exposures, and returns that one's
/// position.
size_t weigh(Finding& finding, JvmError error, Proof proof, ArrayRef<Exposure> exposures, const Audit& audit);

/// For a fault that throws in one order of events and not in another.
void doubtOrder(Finding& finding, StringRef reason);

}  // namespace classlint
