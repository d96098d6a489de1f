#include "model/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace classlint {

uint64_t hashOf(StringRef bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace classlint
