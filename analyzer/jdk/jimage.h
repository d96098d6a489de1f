#pragma once

#include "analyzer/input/archive.h"

namespace classlint {

/// The container format of lib/modules, as jdk.internal.jimage reads it. It copies nothing, so the bytes must outlive
/// it.
class JImage {
 public:
  struct Resource {
    uint64_t offset = 0;
    uint64_t compressedSize = 0;  ///< 0 if it is stored.
    uint64_t size = 0;
  };

  static Expected<JImage> parse(StringRef bytes);

  [[nodiscard]] std::vector<StringRef> moduleNames() const;
  [[nodiscard]] std::optional<Resource> find(StringRef module, StringRef file) const;
  /// Valid until `buffer` is used again.
  Expected<StringRef> read(const Resource& resource, ReadBuffer& buffer) const;

 private:
  /// The values of a location's attributes, by kind.
  enum Kind : uint8_t { kEnd, kModule, kParent, kBase, kExtension, kOffset, kCompressedSize, kSize, kKinds };
  using Attributes = std::array<uint64_t, kKinds>;

  [[nodiscard]] std::optional<Resource> find(StringRef path) const;
  [[nodiscard]] Attributes attributesAt(uint64_t offset) const;
  [[nodiscard]] bool isNamed(const Attributes& attributes, StringRef path) const;
  [[nodiscard]] StringRef string(uint64_t offset) const;
  /// A number in the image's byte order; 0 past the end.
  template <typename Number>
  [[nodiscard]] Number number(StringRef bytes, size_t at) const;
  Expected<StringRef> decompress(StringRef bytes, ReadBuffer& buffer) const;

  bool swapped_ = false;
  StringRef redirects_;
  StringRef offsets_;
  StringRef locations_;
  StringRef strings_;
  StringRef content_;
};

}  // namespace classlint
