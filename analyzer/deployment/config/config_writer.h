#pragma once

#include "analyzer/deployment/describe.h"

namespace classlint {

/// A classlint.toml that describes the same deployment and policy. Its paths are relative to `folder`, where the file
/// is to be kept; without a folder they are absolute.
std::string writeConfig(const Description& description, StringRef folder = {});

}  // namespace classlint
