// The end of `check` and `diff`: one report, in every format that was asked for, and the verdict.
#pragma once

#include "cli/context.h"
#include "reports/format.h"

namespace classlint {

struct Publication {
  Format standardOutput;
  std::vector<std::pair<Format, std::string>> files;
  std::optional<Severity> failOn;
};

/// Reads reportOptions(), so that a mistake in them is found before the work.
Expected<Publication> planPublication(const Arguments& arguments);

/// Groups the findings by cause, proposes fixes, and writes the result.
Expected<Exit> publish(Context& context, const Publication& publication, const Context::Analyzed& analyzed,
                       Report& report);

/// The least severity that a baseline or a diff keeps track of. Notes are too many, unless they fail the gate.
Severity leastTracked(const Publication& publication);

}  // namespace classlint
