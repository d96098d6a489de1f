#pragma once

#include "rules/support/audit.h"

namespace classlint {

/// An absent library is not optional if its user's own POM requires it. Then the finding becomes a warning.
void warnIfRequired(Finding& finding, const PathElement& user, const Audit& audit);

}  // namespace classlint
