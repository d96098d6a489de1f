#include "analyzer/deployment/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace classlint {

std::vector<std::string> splitList(StringRef text, StringRef separators) {
  SmallVector<StringRef, 8> parts;
  llvm::SplitString(text, parts, separators);
  std::vector<std::string> items;
  for (const StringRef part : parts) {
    if (!part.trim().empty()) items.push_back(part.trim().str());
  }
  return items;
}

std::string decodeText(StringRef bytes) {
  const ArrayRef<char> raw(bytes.data(), bytes.size());
  if (std::string decoded; llvm::hasUTF16ByteOrderMark(raw) && llvm::convertUTF16ToUTF8String(raw, decoded))
    return decoded;
  bytes.consume_front("\xEF\xBB\xBF");
  return bytes.str();
}

std::string replaced(StringRef text, char from, char to) {
  std::string result = text.str();
  std::replace(result.begin(), result.end(), from, to);
  return result;
}

}  // namespace classlint
