#include "reports/terminal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace classlint {
namespace {

bool isUnsafe(llvm::UTF32 code) {
  const bool control = code < 0x20 || (code >= 0x7f && code <= 0x9f);
  const bool separatorOrBidi = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return control || separatorOrBidi || code == 0xfffe || code == 0xffff;
}

}  // namespace

std::string printable(StringRef text) {
  if (llvm::all_of(text, [](char c) { return llvm::isPrint(c); })) return text.str();
  std::string safe;
  for (const llvm::UTF8* at = text.bytes_begin(); at != text.bytes_end();) {
    const llvm::UTF8* next = at;
    llvm::UTF32 code = 0;
    if (llvm::convertUTF8Sequence(&next, text.bytes_end(), &code, llvm::strictConversion) != llvm::conversionOK) {
      safe += format("\\x{0:x-2}", static_cast<unsigned>(*at++));
      continue;
    }
    safe += isUnsafe(code) ? format("\\u{0:x-4}", code) : std::string(at, next);
    at = next;
  }
  return safe;
}

std::string shortened(StringRef text, size_t most) {
  if (text.size() <= most) return text.str();
  size_t end = most - 3;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;
  return text.take_front(end).str() + "...";
}

Style styleOf(Severity severity) {
  switch (severity) {
    case Severity::Note: return Style::Note;
    case Severity::Warning: return Style::Warning;
    case Severity::Error: break;
  }
  return Style::Error;
}

raw_ostream& operator<<(raw_ostream& out, const Styled& styled) {
  switch (styled.style) {
    case Style::Plain: return out << printable(styled.text);
    case Style::Strong: out.changeColor(raw_ostream::SAVEDCOLOR, true); break;
    case Style::Faint: out.changeColor(raw_ostream::CYAN); break;
    case Style::Good: out.changeColor(raw_ostream::GREEN, true); break;
    case Style::Note: out.changeColor(raw_ostream::BLUE, true); break;
    case Style::Warning: out.changeColor(raw_ostream::YELLOW, true); break;
    case Style::Error: out.changeColor(raw_ostream::RED, true); break;
  }
  return (out << printable(styled.text)).resetColor();
}

}  // namespace classlint
