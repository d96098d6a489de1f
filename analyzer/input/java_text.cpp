#include "analyzer/input/java_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace classlint {
namespace {

/// Joins continued lines, and drops comments and blank lines.
std::vector<std::string> logicalLines(StringRef text) {
  std::vector<std::string> lines;
  bool continued = false;
  while (!text.empty()) {
    StringRef line = text.take_until([](char next) { return next == '\n' || next == '\r'; });
    text = text.drop_front(line.size());
    if (!text.consume_front("\r\n")) text = text.substr(1);
    line = line.ltrim();
    if (!continued && (line.empty() || line.front() == '#' || line.front() == '!')) continue;
    if (!continued) lines.emplace_back();
    continued = (line.size() - line.rtrim('\\').size()) % 2 == 1;
    lines.back() += line.drop_back(continued ? 1 : 0);
  }
  return lines;
}

/// Reads up to the first of `stops` that is not escaped.
std::string takeUnescaped(StringRef& line, StringRef stops) {
  std::string value;
  while (!line.empty() && !stops.contains(line.front())) {
    const bool escaped = line.size() > 1 && line.consume_front("\\");
    const size_t control = escaped ? StringRef("nrtf").find(line.front()) : StringRef::npos;
    llvm::UTF16 unit = 0;
    if (std::string letter; escaped && line.front() == 'u' && !line.substr(1, 4).getAsInteger(16, unit) &&
                            llvm::convertUTF16ToUTF8String(ArrayRef<llvm::UTF16>(unit), letter)) {
      value += letter;
      line = line.substr(5);
      continue;
    }
    value += control == StringRef::npos ? line.front() : "\n\r\t\f"[control];
    line = line.drop_front();
  }
  return value;
}

}  // namespace

std::map<std::string, std::string> parseProperties(StringRef text) {
  std::map<std::string, std::string> properties;
  for (StringRef line : logicalLines(text)) {
    const std::string key = takeUnescaped(line, "=: \t\f");
    line = line.ltrim();
    if (line.consume_front("=") || line.consume_front(":")) line = line.ltrim();
    properties[key] = takeUnescaped(line, "");
  }
  return properties;
}

SmallVector<StringRef, 8> parseServiceFile(StringRef text) {
  SmallVector<StringRef, 8> names;
  llvm::SplitString(text, names, "\r\n");
  // String.trim drops control characters too.
  const auto isBlank = [](char character) { return static_cast<uint8_t>(character) <= ' '; };
  for (StringRef& name : names) {
    name = name.split('#').first.drop_while(isBlank);
    while (!name.empty() && isBlank(name.back())) name = name.drop_back();
  }
  llvm::erase_if(names, [](StringRef name) { return name.empty(); });
  return names;
}

}  // namespace classlint
