#include "analyzer/input/zip_archive.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Endian.h>

#include "analyzer/input/limits.h"
#include "analyzer/input/zip_directory.h"

namespace classlint {
namespace {

/// Current updates of this release and later ones check names and extra fields.
constexpr unsigned kStrictSince = 11;

bool isUtf8(StringRef name) {
  // Nearly every name is ASCII, which a word at a time shows.
  uint64_t bits = 0;
  for (size_t at = 0; at + 8 <= name.size(); at += 8) bits |= llvm::support::endian::read64le(name.data() + at);
  for (const uint8_t byte : name.take_back(name.size() % 8).bytes()) bits |= byte;
  const uint8_t* begin = name.bytes_begin();
  return (bits & 0x8080808080808080) == 0 || llvm::isLegalUTF8String(&begin, name.bytes_end()) != 0;
}

Error checkSupported(const zip_stat_t& entry) {
  if (entry.encryption_method != ZIP_EM_NONE)
    return failure("has an encrypted entry, {0}, so the JVM skips all of it", entry.name);
  if (entry.comp_method != ZIP_CM_STORE && entry.comp_method != ZIP_CM_DEFLATE)
    return failure("has an entry, {0}, of compression method {1}, so the JVM skips all of it", entry.name,
                   entry.comp_method);
  return Error::success();
}

}  // namespace

ZipArchive::ZipArchive(Location location, StringRef body, ZipOrigin& origin)
    : ListedArchive(std::move(location)), origin_(origin), body_(body) {}

Expected<std::unique_ptr<ZipArchive>> ZipArchive::open(Location location, StringRef bytes, ZipOrigin& origin) {
  Expected<ZipFrame> frame = ZipFrame::find(bytes);
  if (!frame) return frame.takeError();
  if (Error error = limits::checkEntryCount(frame->count)) return error;
  Expected<std::unique_ptr<ZipDirectory>> directory = ZipDirectory::open(*frame);
  if (!directory) return directory.takeError();

  std::unique_ptr<ZipArchive> zip(new ZipArchive(std::move(location), frame->body, origin));
  if (Error error = zip->list(**directory)) return error;
  if (Error error = zip->readManifest()) return error;
  return zip;
}

Error ZipArchive::list(ZipDirectory& directory) {
  const uint64_t count = directory.size();
  if (Error error = limits::checkEntryCount(count)) return error;
  if (const StringRef name = directory.overrunningEntry(); !name.empty())
    noteFlaw(classlint::format("has an entry, {0}, with an invalid extra field", name));

  std::vector<Entry> files;
  files.reserve(count);
  storage_.reserve(count);
  uint64_t classBytes = 0;
  for (uint32_t index = 0; index < count; ++index) {
    const zip_stat_t entry = directory.entry(index);
    if (Error error = checkSupported(entry)) return error;
    const StringRef name = entry.name;
    if (!isUtf8(name)) noteFlaw(format("has a name that is not UTF-8 in entry {0}", index + 1));
    if (name.empty() || name.back() == '/') continue;
    if (endsWith(name, ".class")) classBytes += std::min<uint64_t>(entry.size, limits::kEntrySize);
    files.push_back({keep(name), entry.size, entry.crc});
    storage_.push_back({directory.localHeaderOffset(index), entry.comp_size, entry.comp_method == ZIP_CM_DEFLATE});
  }
  eraseAt(storage_, setEntries(std::move(files)));
  return charge(classBytes);
}

Error ZipArchive::charge(uint64_t inflatedSize) const {
  const uint64_t total = origin_.inflatedSize += inflatedSize;
  if (total <= limits::kInflatedSize) return Error::success();
  return failure("is past the limit on total inflated size ({0:N} MiB)", limits::kInflatedSize / limits::kMiB);
}

void ZipArchive::noteFlaw(const std::string& flaw) {
  if (refusal_.empty()) refusal_ = flaw + ", so the JVM skips all of it";
}

StringRef ZipArchive::refusedBy(unsigned release) const { return release >= kStrictSince ? refusal_ : StringRef(); }

Expected<std::unique_ptr<ZipArchive>> ZipArchive::openNested(Location location, const Entry& entry) const {
  if (storage_[positionOf(entry)].deflated) {
    if (entry.size > limits::kNestedArchiveSize)
      return limits::tooLarge(entry.size, "a compressed nested archive", limits::kNestedArchiveSize);
    if (Error error = charge(entry.size)) return error;
  }
  ReadBuffer buffer;
  Expected<StringRef> bytes = fetch(entry, buffer);
  if (!bytes) return bytes.takeError();
  if (storage_[positionOf(entry)].deflated) releasePages();
  Expected<std::unique_ptr<ZipArchive>> nested = open(std::move(location), *bytes, origin_);
  if (nested) (*nested)->inflatedBytes_ = std::move(buffer);
  return nested;
}

/// The JVM's loaders do not check the CRC.
Expected<StringRef> ZipArchive::fetch(const Entry& entry, ReadBuffer& buffer) const {
  const Storage& storage = storage_[positionOf(entry)];
  if (entry.size == 0) return StringRef("");
  Expected<StringRef> data = dataOf(storage);
  if (!data) return data.takeError();
  if (storage.deflated) return buffer.inflate(*data, entry.size);
  if (data->size() < entry.size) return failure("is damaged: it does not have its stated size");
  return data->take_front(entry.size);
}

StringRef ZipArchive::deflated(const Entry& entry) const {
  const Storage& storage = storage_[positionOf(entry)];
  Expected<StringRef> data = dataOf(storage);
  return llvm::errorToBool(data.takeError()) || !storage.deflated ? StringRef() : *data;
}

Expected<StringRef> ZipArchive::dataOf(const Storage& storage) const {
  Expected<StringRef> rest = dataAfterLocalHeader(body_, storage.localHeader);
  if (!rest) return rest.takeError();
  return rest->take_front(storage.compressedSize);
}

void ZipArchive::releasePages() const {
  if (origin_.file) origin_.file->releasePages();
}

}  // namespace classlint
