#pragma once

#include <functional>
#include <map>

#include "remedies/change.h"

namespace classlint {

/// Checks a variant of the deployment, without scanning again.
using Recheck = std::function<Expected<Report>(const Deployment& variant)>;

/// Tries changes on the model, each once, and no more of them than the deployment's size allows.
class Simulator {
 public:
  Simulator(const Report& report, const Deployment& deployment, Recheck recheck);

  struct Trial {
    Change change;
    std::string action;
    Fix::Simulation result;
    size_t mended = 0;  ///< How many of the cause's worst findings go.
  };
  /// The change that does most for the cause, among those that mend its first finding. It may bring errors of its own.
  /// With `onlyKnown`, it looks only at the changes that were tried for other causes.
  std::optional<Trial> best(const Cause& cause, ArrayRef<Change> candidates, bool onlyKnown);

  [[nodiscard]] bool hasTriedAny() const { return !tried_.empty(); }

 private:
  /// A change may give a fault another cause, and it is then still the same fault.
  using Identity = std::pair<std::string, Subject>;
  /// The worst severity of each fault.
  using Faults = std::map<Identity, Severity>;
  static Faults faultsOf(const Report& report);

  struct Outcome {
    Faults faults;
    Fix::Simulation result;

    /// A fault that sinks to a note has gone, unless it was one before. An error that sinks to a warning has not.
    [[nodiscard]] bool stillHas(const Finding& finding) const;
  };
  const Outcome* simulate(const Change& change, const std::string& action);
  [[nodiscard]] Outcome compare(const Report& after) const;

  const Report& report_;
  const Deployment& deployment_;
  Recheck recheck_;
  size_t budget_;
  std::map<std::string, std::optional<Outcome>> tried_;
};

}  // namespace classlint
