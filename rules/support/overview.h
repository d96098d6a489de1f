#pragma once

#include "rules/support/audit.h"

namespace classlint {

/// Fills in all of a report but its findings and rules: loaders, entry points, overlaps and initialization.
void describeDeployment(const Analysis& analysis, const Catalog& catalog, Report& report);

}  // namespace classlint
