// How much input is accepted. Each limit is far above real use, and docs/limits.md states it.
#pragma once

#include "model/basics.h"

namespace classlint::limits {

inline constexpr uint64_t kMiB = uint64_t{1} << 20;

/// One class or resource that has to be read. Larger ones may be there, as long as nothing needs their content.
inline constexpr uint64_t kEntrySize = 256 * kMiB;
/// A compressed archive inside another, which is held in memory. A stored one is used in place.
inline constexpr uint64_t kNestedArchiveSize = 2048 * kMiB;
/// The classes and compressed archives in one file, at any depth, once inflated.
inline constexpr uint64_t kInflatedSize = 16384 * kMiB;
/// A configuration, an argument file or a container's descriptor.
inline constexpr uint64_t kTextSize = 64 * kMiB;
/// Archives around an archive. A jar in a WAR in an EAR has two.
inline constexpr size_t kNesting = 8;
/// Files and folders in one archive or class folder.
inline constexpr size_t kEntryCount = 4'000'000;
/// Names for one folder, besides its own. Folders that all link to each other have more than could ever be listed.
inline constexpr size_t kLinksToFolder = 64;

inline Error tooLarge(uint64_t size, StringRef limitName, uint64_t limit) {
  return failure("holds {0:N} bytes, past the limit on {1} ({2:N} MiB)", size, limitName, limit / kMiB);
}

inline Error checkEntrySize(uint64_t size) {
  return size > kEntrySize ? tooLarge(size, "entry size", kEntrySize) : Error::success();
}

inline Error checkEntryCount(uint64_t count) {
  return count > kEntryCount ? failure("is past the limit on entries ({0:N})", kEntryCount) : Error::success();
}

}  // namespace classlint::limits
