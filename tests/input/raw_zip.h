// Writes zips field by field, so that tests can make the odd and broken ones that no library would.
#pragma once

#include "model/basics.h"

namespace classlint::test {

struct RawEntry {
  std::string name;
  std::string content;
  uint16_t method = 8;  ///< Only 8 compresses.
  uint16_t flags = 0;
  std::string extra;             ///< In the central directory.
  std::optional<uint64_t> size;  ///< The size to claim.
};

struct RawZip {
  std::vector<RawEntry> entries;
  std::string prefix;
  bool offsetsCountPrefix = false;
  bool zip64 = false;
  std::string comment;
  std::optional<uint16_t> count;  ///< The number of entries to claim.

  /// Every CRC in it is wrong.
  [[nodiscard]] std::string bytes() const;
};

}  // namespace classlint::test
