#pragma once

#include "model/basics.h"

namespace classlint {

/// XXH3. The same on every machine and in every release: fingerprints in baselines depend on it.
uint64_t hashOf(StringRef bytes);

}  // namespace classlint
