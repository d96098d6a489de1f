// The options that commands share.
#pragma once

#include "cli/command.h"

namespace classlint {

using Options = std::vector<Option>;

Options joined(std::initializer_list<Options> groups);

/// Which archives, and in what loaders: --class-path and --config. The inputs themselves are a command's own.
Options pathOptions();
/// How they are run: --jdk, --main, --container and so on.
Options runtimeOptions();
/// --format with these choices, and --color.
Options outputOptions(std::vector<std::string> formats = {"text", "json"});
/// --jobs, --timings and --verbose.
Options effortOptions();
/// --format with every format of a report, --output and --fail-on.
Options reportOptions();

/// All that a command which asks about one deployment takes, after its `own`.
Options queryOptions(const Options& own);

Option configOption(std::string help);

}  // namespace classlint
