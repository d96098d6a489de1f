#include "analyzer/input/zip_directory.h"

#include <cstring>

#include <llvm/ADT/ScopeExit.h>

namespace classlint {

Expected<std::unique_ptr<ZipDirectory>> ZipDirectory::open(const ZipFrame& frame) {
  auto directory = std::make_unique<ZipDirectory>();
  if (!llvm::errorToBool(directory->read(frame))) return directory;

  Expected<PlainDirectory> plain = PlainDirectory::of(frame.directory);
  if (!plain) return plain.takeError();
  directory->plain_ = std::move(*plain);
  if (Error error = directory->read({frame.body, directory->plain_.bytes, directory->plain_.count})) return error;
  return directory;
}

Error ZipDirectory::read(const ZipFrame& frame) {
  frame_ = frame;
  narrowOffsets_ = frame.narrowOffsets();
  end_ = frame.endRecords();
  zip_error_t error;
  zip_error_init(&error);
  const auto release = llvm::make_scope_exit([&] { zip_error_fini(&error); });
  zip_source_t* const source = zip_source_function_create(serve, this, &error);
  if (source != nullptr) zip_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
  if (zip_) return Error::success();
  zip_source_free(source);
  return failure("is a damaged zip archive: {0}", zip_error_strerror(&error));
}

zip_stat_t ZipDirectory::entry(uint64_t index) const {
  zip_stat_t stat;
  if (zip_stat_index(zip_.get(), index, ZIP_FL_ENC_RAW, &stat) != 0) stat = {.name = ""};
  return stat;
}

/// libzip has no call that says where an entry is. Opening its raw data starts with a seek to its header, but costs
/// as much as reading the whole directory, so that is kept for entries past 4 GiB.
uint64_t ZipDirectory::localHeaderOffset(uint64_t index) {
  if (index < narrowOffsets_.size() && narrowOffsets_[index] != UINT32_MAX) return narrowOffsets_[index];
  firstSeek_.reset();
  if (zip_file_t* const raw = zip_fopen_index(zip_.get(), index, ZIP_FL_COMPRESSED)) zip_fclose(raw);
  return firstSeek_.value_or(frame_.body.size());
}

/// The body reads as zeros. That keeps libzip from paging it in, and from taking the end record of a jar stored there
/// for this zip's own.
size_t ZipDirectory::copyTo(char* out, size_t size) {
  const uint64_t start = position_;
  const uint64_t stop = start + std::min<uint64_t>(size, fileSize() - start);
  if (position_ < frame_.body.size()) {
    position_ = std::min<uint64_t>(stop, frame_.body.size());
    std::memset(out, 0, position_ - start);
  }
  uint64_t partStart = frame_.body.size();
  for (const StringRef part : {frame_.directory, StringRef(end_)}) {
    if (position_ == stop) break;
    const StringRef piece = part.substr(position_ - partStart, stop - position_);
    llvm::copy(piece, out + (position_ - start));
    position_ += piece.size();
    partStart += part.size();
  }
  return stop - start;
}

zip_int64_t ZipDirectory::seek(void* arguments, zip_uint64_t size) {
  const zip_int64_t target = zip_source_seek_compute_offset(position_, fileSize(), arguments, size, &error_);
  if (target < 0) return -1;
  position_ = target;
  if (!firstSeek_) firstSeek_ = position_;
  return 0;
}

zip_int64_t ZipDirectory::serve(void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
  ZipDirectory& directory = *static_cast<ZipDirectory*>(self);
  switch (command) {
    case ZIP_SOURCE_READ: return static_cast<zip_int64_t>(directory.copyTo(static_cast<char*>(data), size));
    case ZIP_SOURCE_SEEK: return directory.seek(data, size);
    case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(directory.position_);
    case ZIP_SOURCE_ERROR: return zip_error_to_data(&directory.error_, data, size);
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_OPEN: directory.position_ = 0; return 0;
    case ZIP_SOURCE_STAT:
      *static_cast<zip_stat_t*>(data) = {.valid = ZIP_STAT_SIZE, .size = directory.fileSize()};
      return sizeof(zip_stat_t);
    default: return 0;
  }
}

}  // namespace classlint
