#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "model/basics.h"

namespace classlint {

/// The same on every machine and in every release: fingerprints in baselines depend on it.
inline uint64_t hashOf(StringRef bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace classlint
