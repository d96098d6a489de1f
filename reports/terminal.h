// Names come from jars, and may hold anything. This keeps them text.
#pragma once

#include <llvm/Support/raw_ostream.h>

#include "model/severity.h"

namespace classlint {

using llvm::raw_ostream;

/// Valid UTF-8 on one line. Control characters, and those that reorder text or that XML forbids, become `\u001b`.
std::string printable(StringRef text);

/// At most `most` bytes of valid UTF-8, ending in "..." if some were cut.
std::string shortened(StringRef text, size_t most);

enum class Style : uint8_t { Plain, Strong, Faint, Good, Note, Warning, Error };

Style styleOf(Severity severity);

/// `out << Styled{name, Style::Strong}` writes printable(name), in colour if the stream has colours enabled.
struct Styled {
  StringRef text;
  Style style = Style::Plain;
};
raw_ostream& operator<<(raw_ostream& out, const Styled& styled);

}  // namespace classlint
