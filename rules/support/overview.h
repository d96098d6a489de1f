#pragma once

#include "rules/support/audit.h"

namespace classlint {

/// Fills in a report's loaders, entry points and overlaps.
void addOverview(const Analysis& analysis, const Catalog& catalog, SharedFacts& shared, Report& report);

}  // namespace classlint
