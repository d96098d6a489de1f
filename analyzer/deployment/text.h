#pragma once

#include "model/basics.h"

namespace classlint {

/// The trimmed, non-empty parts of `text` between any of `separators`.
std::vector<std::string> splitList(StringRef text, StringRef separators);
std::string replaced(StringRef text, char from, char to);

}  // namespace classlint
