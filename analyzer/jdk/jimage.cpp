#include "analyzer/jdk/jimage.h"

#include <cstring>

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/SwapByteOrder.h>

#include "analyzer/input/limits.h"
#include "analyzer/jdk/shared_strings.h"

namespace classlint {
namespace {

constexpr uint32_t kMagic = 0xCAFEDADA;
constexpr size_t kHeaderSize = 28;
constexpr uint32_t kCompressedMagic = 0xCAFEFAFA;
constexpr size_t kCompressedHeaderSize = 29;
constexpr unsigned kMostCompressions = 4;
constexpr uint32_t kHashMultiplier = 0x01000193;

uint32_t hashOf(StringRef path, uint32_t seed) {
  for (const uint8_t byte : path.bytes()) seed = (seed * kHashMultiplier) ^ byte;
  return seed & INT32_MAX;
}

}  // namespace

template <typename Number>
Number JImage::number(StringRef bytes, size_t at) const {
  Number value = 0;
  if (at + sizeof value <= bytes.size()) std::memcpy(&value, bytes.data() + at, sizeof value);
  return swapped_ ? llvm::sys::getSwappedBytes(value) : value;
}

Expected<JImage> JImage::parse(StringRef bytes) {
  JImage image;
  const auto header = [&](size_t field) -> uint64_t { return image.number<uint32_t>(bytes, field * 4); };
  image.swapped_ = header(0) != kMagic;
  if (header(0) != kMagic) return failure("is not a run-time image");
  if (header(1) >> 16 != 1) return failure("is a run-time image of unknown format version {0}", header(1) >> 16);

  const uint64_t tableSize = header(4) * 4;
  if (tableSize == 0 || kHeaderSize + 2 * tableSize + header(5) + header(6) > bytes.size())
    return failure("is damaged: its index is cut short");
  StringRef rest = bytes.drop_front(kHeaderSize);
  const auto take = [&](uint64_t size) { return std::exchange(rest, rest.drop_front(size)).take_front(size); };
  image.redirects_ = take(tableSize);
  image.offsets_ = take(tableSize);
  image.locations_ = take(header(5));
  image.strings_ = take(header(6));
  image.content_ = rest;
  return image;
}

/// The resource /modules lists the location of each module's folder.
std::vector<StringRef> JImage::moduleNames() const {
  std::vector<StringRef> names;
  const Resource folder = find("/modules").value_or(Resource());
  const StringRef children = content_.substr(folder.offset, folder.size);
  for (size_t at = 0; at + 4 <= children.size(); at += 4)
    names.push_back(string(attributesAt(number<uint32_t>(children, at))[kBase]));
  return names;
}

std::optional<JImage::Resource> JImage::find(StringRef module, StringRef file) const {
  const llvm::SmallString<256> path{"/", module, "/", file};
  return find(path);
}

/// The index is a perfect hash: the first hash gives either the slot or the seed of a second hash.
std::optional<JImage::Resource> JImage::find(StringRef path) const {
  const auto slots = static_cast<uint32_t>(redirects_.size() / 4);
  const auto redirect = number<int32_t>(redirects_, size_t{hashOf(path, kHashMultiplier) % slots} * 4);
  if (redirect == 0) return std::nullopt;
  const size_t slot = redirect < 0 ? -1 - redirect : hashOf(path, redirect) % slots;
  const Attributes attributes = attributesAt(number<uint32_t>(offsets_, slot * 4));
  if (!isNamed(attributes, path)) return std::nullopt;
  return Resource{attributes[kOffset], attributes[kCompressedSize], attributes[kSize]};
}

JImage::Attributes JImage::attributesAt(uint64_t offset) const {
  Attributes attributes{};
  for (StringRef rest = locations_.substr(offset); !rest.empty();) {
    const uint8_t head = rest.front();
    const unsigned kind = head >> 3;
    if (kind == kEnd) break;
    const size_t length = (head & 7) + 1;
    uint64_t value = 0;
    for (const uint8_t byte : rest.substr(1, length).bytes()) value = value << 8 | byte;
    if (kind < kKinds) attributes[kind] = value;
    rest = rest.substr(1 + length);
  }
  return attributes;
}

/// A path is /module/parent/base.extension, without the parts that are empty.
bool JImage::isNamed(const Attributes& attributes, StringRef path) const {
  const auto consume = [&](StringRef before, Kind kind, StringRef after) {
    const StringRef part = string(attributes[kind]);
    return part.empty() || (path.consume_front(before) && path.consume_front(part) && path.consume_front(after));
  };
  return consume("/", kModule, "/") && consume("", kParent, "/") && consume("", kBase, "") &&
         consume(".", kExtension, "") && path.empty();
}

StringRef JImage::string(uint64_t offset) const { return strings_.substr(offset).split('\0').first; }

Expected<StringRef> JImage::read(const Resource& resource, ReadBuffer& buffer) const {
  const uint64_t storedSize = resource.compressedSize != 0 ? resource.compressedSize : resource.size;
  StringRef bytes = content_.substr(resource.offset, storedSize);
  if (bytes.size() != storedSize) return failure("is damaged: it is cut short");
  if (resource.compressedSize == 0) return bytes;

  // jlink can compress what it has compressed already.
  std::string previous;
  for (unsigned round = 0; number<uint32_t>(bytes, 0) == kCompressedMagic; ++round) {
    if (round == kMostCompressions) return failure("is damaged: it is compressed too many times");
    if (round > 0) bytes = previous = bytes.str();
    if (Error error = decompress(bytes, buffer).moveInto(bytes)) return error;
  }
  return bytes;
}

Expected<StringRef> JImage::decompress(StringRef bytes, ReadBuffer& buffer) const {
  const StringRef data = bytes.substr(kCompressedHeaderSize);
  const auto size = number<uint64_t>(bytes, 12);
  const StringRef method = string(number<uint32_t>(bytes, 20));
  if (Error error = limits::checkEntrySize(size)) return error;
  if (method == "zip") return buffer.inflate(data, size, ReadBuffer::Stream::Zlib);
  if (method != "compact-cp") return failure("is compressed by the unknown method '{0}'", method);

  Expected<std::string> expanded = expandSharedStrings(data, [&](uint32_t offset) { return string(offset); });
  if (!expanded) return expanded.takeError();
  char* const out = buffer.reserve(expanded->size());
  llvm::copy(*expanded, out);
  return StringRef(out, expanded->size());
}

}  // namespace classlint
