// Findings that are already there, so that only new ones fail. `diff` treats the old deployment as one.
#pragma once

#include "model/report.h"

namespace classlint {

/// Sorted.
using Baseline = std::vector<KnownFinding>;

/// The findings of at least this severity that the user has not ignored.
Baseline makeBaseline(const Report& report, Severity least);

/// Marks the findings that are known and no worse than they were, and lists those that have been mended.
void applyBaseline(Report& report, const Baseline& baseline, StringRef name);

}  // namespace classlint
