// Phrases that messages in every layer are built from.
#pragma once

#include "model/basics.h"

namespace classlint {

/// "1 class", "2,300 classes". Without `plural`, an s is added.
std::string counted(size_t count, StringRef singular, StringRef plural = {});

/// "a, b and c"; past `limit` items, "a, b and 4 more".
std::string listed(ArrayRef<std::string> items, size_t limit = 3);

/// "; did you mean 'x'?" for the known word nearest to `typed`, or nothing when none is near.
std::string suggestion(StringRef typed, ArrayRef<std::string> known);

/// The suggestion; or, when no known word is near, "; known: a, b and c".
std::string nearestOrAll(StringRef typed, ArrayRef<std::string> known);

}  // namespace classlint
