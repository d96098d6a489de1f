#pragma once

#include "model/policy.h"
#include "model/report.h"

namespace classlint {

/// Marks the findings that an `[[ignore]]` covers, and adds a notice for each entry that has expired or covers none.
/// `today` is YYYY-MM-DD.
void applyIgnores(Report& report, ArrayRef<Ignore> ignores, StringRef today);

/// In UTC, so that every machine lets an entry expire at the same moment.
std::string currentDate();

}  // namespace classlint
