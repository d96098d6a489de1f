// Where the JVM and libzip differ on what a zip is. The JVM reads one behind a launch script, before trailing bytes,
// with a wrong entry count or with broken extra fields, so libzip is shown the plain zip that those amount to.
#pragma once

#include "model/basics.h"

namespace classlint {

struct ZipFrame {
  StringRef body;       ///< From the place that the directory's offsets count from, up to the directory.
  StringRef directory;  ///< The central directory.
  uint64_t count = 0;   ///< Of entries, as the file claims.

  /// As java.util.zip.ZipFile finds it.
  static Expected<ZipFrame> find(StringRef file);

  /// Where each entry's local header is in the body, or UINT32_MAX where only a zip64 field says.
  [[nodiscard]] std::vector<uint32_t> narrowOffsets() const;

  /// The end records that complete body and directory to a zip.
  [[nodiscard]] std::string endRecords() const;
};

/// A central directory without the comments, flags and extra fields that loading a class does not need.
struct PlainDirectory {
  std::string bytes;
  uint64_t count = 0;
  std::string overrunningEntry;  ///< The first whose extra field claims more bytes than it has; or empty.

  static Expected<PlainDirectory> of(StringRef directory);
};

/// What follows the local header at `offset` of a zip's body.
Expected<StringRef> dataAfterLocalHeader(StringRef body, uint64_t offset);

}  // namespace classlint
