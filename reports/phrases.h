// What every format says in the same words. The results are raw: each format escapes them its own way.
#pragma once

#include "model/report.h"

namespace classlint {

StringRef statusName(Finding::Status status);

/// The first line of the stack trace, or the finding's own sentence.
std::string symptomText(const Finding& finding);

/// "remove a.jar (simulated: 12 errors go, none appear)".
std::string fixText(const Fix& fix);

/// "2 errors, 1 warning and 30 notes", leaving out what is zero.
std::string tallyText(const Tally& counts);

/// "2 errors and 30 notes in 4 archives (3,400 classes), on Java 17."
std::string summaryText(const Report& report);

/// The entry points that were used, or how to name one.
std::string entriesText(const Report& report);

/// Sentences about the run as a whole.
std::vector<std::string> runRemarks(const Report& report);

/// The causes that the user has not accepted and that are at least this severe: a prefix of Report::causes.
ArrayRef<Cause> openCauses(const Report& report, Severity least);

/// Those that a format for CI lists: errors and warnings, and notes too when they fail the gate.
ArrayRef<Cause> causesToList(const Report& report);

}  // namespace classlint
