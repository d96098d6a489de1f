// The least that any analyzer must do: inflate each class of the given jars once. It shares no code with classlint and
// runs on one thread. Jars must be well formed and under 4 GiB.
#include <memory>
#include <string_view>
#include <vector>

#include <libdeflate.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

namespace {

size_t u2(const char* at) { return llvm::support::endian::read16le(at); }
size_t u4(const char* at) { return llvm::support::endian::read32le(at); }

class Inflater {
 public:
  size_t classes = 0;
  size_t bytes = 0;

  bool inflateJar(std::string_view jar) {
    const size_t end = jar.rfind("PK\5\6");
    if (end == std::string_view::npos) return false;
    for (const char* header = &jar[u4(&jar[end + 16])]; std::string_view(header, 4) == "PK\1\2";
         header += 46 + u2(header + 28) + u2(header + 30) + u2(header + 32)) {
      if (!std::string_view(header + 46, u2(header + 28)).ends_with(".class")) continue;
      const char* local = &jar[u4(header + 42)];
      const std::string_view data(local + 30 + u2(local + 26) + u2(local + 28), u4(header + 20));
      if (u2(header + 10) != 0 && !inflate(data, u4(header + 24))) return false;
      ++classes;
      bytes += u4(header + 24);
    }
    return true;
  }

 private:
  /// With room to spare, libdeflate stays in its fast loop for longer.
  bool inflate(std::string_view data, size_t size) {
    if (out_.size() < size + 512) out_.resize(size + 512);
    size_t produced = 0;
    return libdeflate_deflate_decompress(decompressor_.get(), data.data(), data.size(), out_.data(), out_.size(),
                                         &produced) == LIBDEFLATE_SUCCESS &&
           produced == size;
  }

  std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor_{
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
  std::vector<char> out_;
};

}  // namespace

int main(int argc, char** argv) {
  Inflater inflater;
  for (const char* path : std::vector<const char*>(argv + 1, argv + argc)) {
    const auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!file || !inflater.inflateJar((*file)->getBuffer())) {
      llvm::errs() << path << " cannot be read\n";
      return 2;
    }
  }
  llvm::outs() << inflater.classes << " classes, " << inflater.bytes << " bytes\n";
  return 0;
}
