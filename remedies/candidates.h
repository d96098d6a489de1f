#pragma once

#include "remedies/change.h"

namespace classlint {

bool holdsClass(ArchiveStore& archives, const ArchiveInfo& archive, StringRef className);

/// The changes that might mend a finding, the simplest first. Only a simulation tells whether one does.
std::vector<Change> candidatesFor(const Finding& finding, const Report& report, const Deployment& deployment,
                                  ArchiveStore& archives);

}  // namespace classlint
