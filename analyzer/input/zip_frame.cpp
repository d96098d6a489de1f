// The offsets of the fields are those of PKWARE's APPNOTE, section 4.3.
#include "analyzer/input/zip_frame.h"

#include <llvm/Support/Endian.h>

namespace classlint {
namespace {

constexpr StringRef kLocalHeader = "PK\3\4";
constexpr StringRef kCentralHeader = "PK\1\2";
constexpr StringRef kEnd = "PK\5\6";
constexpr StringRef kEnd64 = "PK\6\6";
constexpr StringRef kEnd64Locator = "PK\6\7";
constexpr size_t kLocalHeaderSize = 30;
constexpr size_t kCentralHeaderSize = 46;
constexpr size_t kEndSize = 22;
constexpr size_t kEnd64Size = 56;
constexpr size_t kEnd64LocatorSize = 20;
constexpr uint16_t kZip64Field = 1;
constexpr char kEncryptedFlag = 1;

uint64_t u2(StringRef bytes, size_t at) { return llvm::support::endian::read16le(bytes.data() + at); }
uint64_t u4(StringRef bytes, size_t at) { return llvm::support::endian::read32le(bytes.data() + at); }
uint64_t u8(StringRef bytes, size_t at) { return llvm::support::endian::read64le(bytes.data() + at); }

void append(std::string& out, uint64_t value, size_t size) {
  for (size_t byte = 0; byte < size; ++byte) out += static_cast<char>(value >> (8 * byte));
}

bool hasRecord(StringRef bytes, uint64_t at, StringRef signature, size_t size) {
  return at <= bytes.size() && bytes.size() - at >= size && startsWith(bytes.substr(at), signature);
}

struct EndRecord {
  uint64_t position, count, directorySize, directoryOffset;

  [[nodiscard]] bool fits() const { return directorySize <= position && directoryOffset <= directoryStart(); }
  [[nodiscard]] uint64_t directoryStart() const { return position - directorySize; }
  [[nodiscard]] uint64_t bodyStart() const { return directoryStart() - directoryOffset; }
};

/// The last end record that either ends the file or points at real headers.
std::optional<EndRecord> findEnd(StringRef file) {
  if (file.size() < kEndSize) return std::nullopt;
  const size_t last = file.size() - kEndSize;
  for (size_t back = 0; back <= std::min<size_t>(last, UINT16_MAX); ++back) {
    const size_t at = last - back;
    if (!hasRecord(file, at, kEnd, kEndSize)) continue;
    const EndRecord end{at, u2(file, at + 10), u4(file, at + 12), u4(file, at + 16)};
    const uint64_t commentSize = u2(file, at + 20);
    if (commentSize == back ||
        (commentSize < back && end.fits() && hasRecord(file, end.directoryStart(), kCentralHeader, 4) &&
         hasRecord(file, end.bodyStart(), kLocalHeader, 4)))
      return end;
  }
  return std::nullopt;
}

/// The zip64 end record, if there is one that agrees with `end`.
EndRecord widened(StringRef file, const EndRecord& end) {
  const uint64_t locator = end.position - kEnd64LocatorSize;
  if (!hasRecord(file, locator, kEnd64Locator, kEnd64LocatorSize)) return end;
  const uint64_t at = u8(file, locator + 8);
  if (!hasRecord(file, at, kEnd64, kEnd64Size)) return end;
  const EndRecord wide{at, u8(file, at + 32), u8(file, at + 40), u8(file, at + 48)};
  const bool agrees = (end.count == wide.count || end.count == UINT16_MAX) &&
                      (end.directorySize == wide.directorySize || end.directorySize == UINT32_MAX) &&
                      (end.directoryOffset == wide.directoryOffset || end.directoryOffset == UINT32_MAX);
  return agrees ? wide : end;
}

/// Takes the first record off a central directory. Empty if it is invalid.
StringRef takeRecord(StringRef& directory) {
  if (!hasRecord(directory, 0, kCentralHeader, kCentralHeaderSize)) return {};
  const size_t size = kCentralHeaderSize + u2(directory, 28) + u2(directory, 30) + u2(directory, 32);
  return size <= directory.size() ? std::exchange(directory, directory.drop_front(size)).take_front(size) : StringRef();
}

struct ExtraFields {
  StringRef zip64;
  bool overrun = false;
};

ExtraFields readExtraFields(StringRef extra) {
  ExtraFields fields;
  while (extra.size() >= 4) {
    const size_t size = 4 + u2(extra, 2);
    fields.overrun = size > extra.size();
    if (u2(extra, 0) == kZip64Field && !fields.overrun) fields.zip64 = extra.take_front(size);
    extra = extra.substr(size);
  }
  return fields;
}

}  // namespace

Expected<ZipFrame> ZipFrame::find(StringRef file) {
  if (file.empty()) return failure("is not a zip archive: it is empty");
  const std::optional<EndRecord> narrow = findEnd(file);
  if (!narrow && startsWith(file, kLocalHeader))
    return failure("is a damaged zip archive: its end is missing, as after a download that was cut short");
  if (!narrow) return failure("is not a zip archive");

  const EndRecord end = widened(file, *narrow);
  if (end.fits() && (end.directorySize == 0 || hasRecord(file, end.directoryStart(), kCentralHeader, 4)))
    return ZipFrame{file.slice(end.bodyStart(), end.directoryStart()), file.slice(end.directoryStart(), end.position),
                    end.count};
  if (hasRecord(file, end.position - kEnd64LocatorSize, kEnd64Locator, kEnd64LocatorSize))
    return failure("is a zip64 archive with wrong offsets, as behind a launch script, which the JVM cannot read");
  return failure("is a damaged zip archive: its directory is not where its end record says");
}

std::string ZipFrame::endRecords() const {
  std::string out = kEnd64.str();
  append(out, kEnd64Size - 12, 8);
  out.append(12, '\0');  // Versions and disk numbers.
  for (const uint64_t value : {count, count, uint64_t{directory.size()}, uint64_t{body.size()}}) append(out, value, 8);

  out += kEnd64Locator;
  append(out, 0, 4);
  append(out, body.size() + directory.size(), 8);
  append(out, 1, 4);

  out += kEnd;
  out.append(4, '\0');
  out.append(12, '\xff');  // Each count and offset defers to the zip64 record.
  out.append(2, '\0');
  return out;
}

std::vector<uint32_t> ZipFrame::narrowOffsets() const {
  std::vector<uint32_t> offsets;
  StringRef rest = directory;
  for (StringRef record = takeRecord(rest); !record.empty(); record = takeRecord(rest))
    offsets.push_back(u4(record, 42));
  return offsets;
}

Expected<PlainDirectory> PlainDirectory::of(StringRef directory) {
  PlainDirectory plain;
  for (; !directory.empty(); ++plain.count) {
    const StringRef record = takeRecord(directory);
    if (record.empty()) return failure("is a damaged zip archive: directory entry {0} is invalid", plain.count + 1);

    const StringRef name = record.substr(kCentralHeaderSize, u2(record, 28));
    const ExtraFields extra = readExtraFields(record.substr(kCentralHeaderSize + name.size(), u2(record, 30)));
    if (extra.overrun && plain.overrunningEntry.empty()) plain.overrunningEntry = name;

    plain.bytes += record.take_front(8);
    append(plain.bytes, record[8] & kEncryptedFlag, 2);
    plain.bytes += record.slice(10, 30);
    append(plain.bytes, extra.zip64.size(), 2);
    append(plain.bytes, 0, 4);  // Comment size and disk number.
    plain.bytes += record.slice(36, kCentralHeaderSize + name.size());
    plain.bytes += extra.zip64;
  }
  return plain;
}

Expected<StringRef> dataAfterLocalHeader(StringRef body, uint64_t offset) {
  if (!hasRecord(body, offset, kLocalHeader, kLocalHeaderSize)) return failure("is damaged: its header is invalid");
  return body.substr(offset + kLocalHeaderSize + u2(body, offset + 26) + u2(body, offset + 28));
}

}  // namespace classlint
