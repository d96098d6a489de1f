#pragma once

#include <llvm/Support/Endian.h>

#include "model/basics.h"

namespace classlint {

inline uint16_t readU2(const uint8_t* at) { return llvm::support::endian::read16be(at); }
inline uint32_t readU4(const uint8_t* at) { return llvm::support::endian::read32be(at); }

/// Reads big-endian values. Past the end it gives zeros and remembers, so a caller checks once.
class ByteReader {
 public:
  explicit ByteReader(ArrayRef<uint8_t> bytes) : at_(bytes.begin()), end_(bytes.end()) {}

  uint8_t u1() { return has(1) ? *at_++ : 0; }
  uint16_t u2() { return has(2) ? readU2(std::exchange(at_, at_ + 2)) : 0; }
  uint32_t u4() { return has(4) ? readU4(std::exchange(at_, at_ + 4)) : 0; }
  ArrayRef<uint8_t> take(size_t size) {
    return has(size) ? ArrayRef<uint8_t>(std::exchange(at_, at_ + size), size) : ArrayRef<uint8_t>();
  }

  void skip(size_t size) { (void)take(size); }

  [[nodiscard]] ArrayRef<uint8_t> rest() const { return {at_, end_}; }
  [[nodiscard]] bool truncated() const { return truncated_; }

 private:
  bool has(size_t size) {
    if (static_cast<size_t>(end_ - at_) >= size) [[likely]]
      return true;
    truncated_ = true;
    at_ = end_;
    return false;
  }

  const uint8_t* at_;
  const uint8_t* end_;
  bool truncated_ = false;
};

inline Error truncatedFile() { return failure("Truncated class file"); }

}  // namespace classlint
