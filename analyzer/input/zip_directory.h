#pragma once

#include <zip.h>

#include "analyzer/input/zip_frame.h"

namespace classlint {

/// libzip's reading of a zip that is in memory. For one thread at a time.
class ZipDirectory {
 public:
  static Expected<std::unique_ptr<ZipDirectory>> open(const ZipFrame& frame);

  [[nodiscard]] uint64_t size() const { return zip_get_num_entries(zip_.get(), 0); }
  /// The name is as stored, and lives as long as this directory.
  [[nodiscard]] zip_stat_t entry(uint64_t index) const;

  /// Where the entry's local header is in the frame's body, so that its data can be used in place.
  uint64_t localHeaderOffset(uint64_t index);

  /// See PlainDirectory.
  [[nodiscard]] StringRef overrunningEntry() const { return plain_.overrunningEntry; }

 private:
  Error read(const ZipFrame& frame);

  /// The zip_source_callback through which libzip sees the frame.
  static zip_int64_t serve(void* self, void* data, zip_uint64_t size, zip_source_cmd_t command);
  size_t copyTo(char* out, size_t size);
  zip_int64_t seek(void* arguments, zip_uint64_t size);
  [[nodiscard]] uint64_t fileSize() const { return frame_.body.size() + frame_.directory.size() + end_.size(); }

  ZipFrame frame_;
  PlainDirectory plain_;
  std::vector<uint32_t> narrowOffsets_;
  std::string end_;
  uint64_t position_ = 0;
  std::optional<uint64_t> firstSeek_;
  zip_error_t error_ = {};
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
};

}  // namespace classlint
