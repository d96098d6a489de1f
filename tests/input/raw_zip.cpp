#include "tests/input/raw_zip.h"

#include <libdeflate.h>

namespace classlint::test {
namespace {

std::string little(uint64_t value, size_t size) {
  std::string bytes;
  for (size_t byte = 0; byte < size; ++byte) bytes += static_cast<char>(value >> (8 * byte));
  return bytes;
}

std::string deflated(const std::string& content) {
  libdeflate_compressor* const compressor = libdeflate_alloc_compressor(1);
  std::string out(libdeflate_deflate_compress_bound(compressor, content.size()), '\0');
  out.resize(libdeflate_deflate_compress(compressor, content.data(), content.size(), out.data(), out.size()));
  libdeflate_free_compressor(compressor);
  return out;
}

}  // namespace

std::string RawZip::bytes() const {
  const uint64_t start = offsetsCountPrefix ? prefix.size() : 0;
  const auto narrow = [&](uint64_t value, size_t size) { return little(zip64 ? UINT64_MAX : value, size); };
  std::string body;
  std::string directory;
  for (const RawEntry& entry : entries) {
    const std::string data = entry.method == 8 ? deflated(entry.content) : entry.content;
    const uint64_t size = entry.size.value_or(entry.content.size());
    const uint64_t offset = start + body.size();
    const std::string shared = little(45, 2) + little(entry.flags, 2) + little(entry.method, 2) + little(0x210000, 8);
    const std::string wide =
        little(1, 2) + little(24, 2) + little(size, 8) + little(data.size(), 8) + little(offset, 8);
    const std::string extra = (zip64 ? wide : "") + entry.extra;
    body += "PK\3\4" + shared + little(data.size(), 4) + little(size, 4) + little(entry.name.size(), 4);
    body += entry.name + data;
    directory += "PK\1\2" + little(45, 2) + shared + narrow(data.size(), 4) + narrow(size, 4);
    directory += little(entry.name.size(), 2) + little(extra.size(), 2) + std::string(10, '\0') + narrow(offset, 4);
    directory += entry.name + extra;
  }

  const uint64_t total = count ? *count : entries.size();
  const uint64_t offset = start + body.size();
  std::string end;
  if (zip64) {
    end = "PK\6\6" + little(44, 8) + little(0x2d002d, 4) + little(0, 8) + little(total, 8) + little(total, 8) +
          little(directory.size(), 8) + little(offset, 8);
    end += "PK\6\7" + little(0, 4) + little(offset + directory.size(), 8) + little(1, 4);
  }
  end +=
      "PK\5\6" + little(0, 4) + narrow(total, 2) + narrow(total, 2) + narrow(directory.size(), 4) + narrow(offset, 4);
  return prefix + body + directory + end + little(comment.size(), 2) + comment;
}

}  // namespace classlint::test
