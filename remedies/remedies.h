// From finding to fix: a change that was tried on the model, or else advice.
#pragma once

#include "remedies/advice.h"
#include "remedies/simulator.h"

namespace classlint {

class Remedies {
 public:
  /// The findings of `report` must already be grouped by cause.
  Remedies(const Report& report, const Deployment& deployment, ArchiveStore& archives, Recheck recheck)
      : report_(report),
        deployment_(deployment),
        archives_(archives),
        simulator_(report, deployment, std::move(recheck)),
        adviser_(report, archives, deployment.buildTool) {}

  enum class Effort : uint8_t { Advise, Simulate };
  /// Sets the cause's fix and provenance. The causes that come first get the simulations.
  void propose(Cause& cause, Effort effort);

 private:
  [[nodiscard]] Fix fixOf(const Simulator::Trial& trial) const;
  std::optional<Fix> advise(const Finding& lead);

  const Report& report_;
  const Deployment& deployment_;
  ArchiveStore& archives_;
  Simulator simulator_;
  Adviser adviser_;
};

}  // namespace classlint
