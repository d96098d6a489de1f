#pragma once

#include <atomic>

#include "analyzer/input/listed_archive.h"
#include "analyzer/input/mapped_file.h"

namespace classlint {

class ZipDirectory;

/// What a zip shares with the zips inside it.
struct ZipOrigin {
  std::unique_ptr<MappedFile> file;  ///< Null for bytes that were in memory already.
  std::atomic<uint64_t> inflatedSize = 0;
};

/// It asks libzip where every entry is when it opens, so reading needs neither a lock nor libzip's memory.
class ZipArchive final : public ListedArchive {
 public:
  /// `bytes` and `origin` must outlive it.
  static Expected<std::unique_ptr<ZipArchive>> open(Location location, StringRef bytes, ZipOrigin& origin);

  /// The zip that is one of entries(). This archive must outlive it.
  [[nodiscard]] Expected<std::unique_ptr<ZipArchive>> openNested(Location location, const Entry& entry) const;

  [[nodiscard]] bool isFolder() const override { return false; }
  [[nodiscard]] StringRef deflated(const Entry& entry) const override;
  [[nodiscard]] StringRef refusedBy(unsigned release) const override;
  void releasePages() const override;

 private:
  /// How and where an entry's content is kept.
  struct Storage {
    uint64_t localHeader = 0;
    uint64_t compressedSize = 0;
    bool deflated = false;
  };

  ZipArchive(Location location, StringRef body, ZipOrigin& origin);
  Error list(ZipDirectory& directory);
  Error charge(uint64_t inflatedSize) const;
  void noteFlaw(const std::string& flaw);

  Expected<StringRef> dataOf(const Storage& storage) const;
  Expected<StringRef> fetch(const Entry& entry, ReadBuffer& buffer) const override;

  ZipOrigin& origin_;
  StringRef body_;
  std::optional<ReadBuffer> inflatedBytes_;  ///< What body_ lies in, if this zip was compressed inside another.
  std::vector<Storage> storage_;             ///< By position in entries().
  std::string refusal_;
};

}  // namespace classlint
