#pragma once

#include "model/basics.h"

namespace classlint {

/// The trimmed, non-empty parts of `text` between any of `separators`.
std::vector<std::string> splitList(StringRef text, StringRef separators);
/// A file as editors and shells save it, as UTF-8 without a byte-order mark.
std::string decodeText(StringRef bytes);
std::string replaced(StringRef text, char from, char to);

}  // namespace classlint
