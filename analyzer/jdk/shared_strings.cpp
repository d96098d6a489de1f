#include "analyzer/jdk/shared_strings.h"

#include <llvm/ADT/StringExtras.h>

#include "analyzer/classfile/class_file.h"
#include "analyzer/input/limits.h"

namespace classlint {
namespace {

using StringTable = llvm::function_ref<StringRef(uint32_t)>;

constexpr uint8_t kSharedString = 23;
constexpr uint8_t kSharedDescriptor = 25;
/// By tag, for the entries that are copied as they are (JVMS 4.4).
constexpr std::array<uint8_t, 256> kCopiedSize = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

/// With the top bit set, the next two give the length in bytes; otherwise it is four.
uint32_t readVarint(ByteReader& reader) {
  const uint8_t head = reader.u1();
  const bool isShort = (head & 0x80) != 0;
  uint32_t value = isShort ? head & 0x1F : head;
  for (unsigned length = isShort ? (head >> 5) & 3 : 4; length > 1; --length) value = value << 8 | reader.u1();
  return value;
}

/// A descriptor without its class names, then the package and simple name of each.
std::string readDescriptor(ByteReader& reader, StringTable stringAt) {
  const StringRef skeleton = stringAt(readVarint(reader));
  ByteReader names(reader.take(readVarint(reader)));
  std::string descriptor;
  for (const char c : skeleton) {
    descriptor += c;
    if (descriptor.size() > UINT16_MAX) break;
    if (c != 'L') continue;
    if (const StringRef package = stringAt(readVarint(names)); !package.empty()) descriptor += package.str() + "/";
    descriptor += stringAt(readVarint(names));
  }
  return descriptor;
}

std::optional<std::string> readText(uint8_t tag, ByteReader& reader, StringTable stringAt) {
  if (tag == kSharedString) return stringAt(readVarint(reader)).str();
  if (tag == kSharedDescriptor) return readDescriptor(reader, stringAt);
  if (static_cast<Tag>(tag) == Tag::Utf8) return llvm::toStringRef(reader.take(reader.u2())).str();
  return std::nullopt;
}

}  // namespace

Expected<std::string> expandSharedStrings(StringRef compact, StringTable stringAt) {
  ByteReader reader(llvm::arrayRefFromStringRef(compact));
  std::string out = compact.take_front(10).str();
  reader.skip(8);
  const unsigned count = reader.u2();
  for (unsigned index = 1; index < count; ++index) {
    const uint8_t tag = reader.u1();
    const std::optional<std::string> text = readText(tag, reader, stringAt);
    const size_t size = text ? text->size() : kCopiedSize[tag];
    if (size > UINT16_MAX || (!text && size == 0)) return failure("is damaged: its constant pool is invalid");
    if (text) {
      out += {static_cast<char>(Tag::Utf8), static_cast<char>(size >> 8), static_cast<char>(size)};
      out += *text;
    } else {
      out += static_cast<char>(tag);
      out += llvm::toStringRef(reader.take(size));
      if (size == 8) ++index;  // JVMS 4.4.5
    }
    if (Error error = limits::checkEntrySize(out.size())) return error;
  }
  out += llvm::toStringRef(reader.rest());
  return out;
}

}  // namespace classlint
