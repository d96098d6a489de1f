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

Expected<Exit> publish(Context& context, const Publication& publication, const Report& report);

}  // namespace classlint
