#include <libdeflate.h>
#include <llvm/Support/MemAlloc.h>

#include "analyzer/input/archive.h"

namespace classlint {
namespace {

/// libdeflate leaves its fast loop when the end of the output is this near, so some spare room speeds up small files.
constexpr size_t kSpareRoom = 512;
constexpr size_t kInitialSize = size_t{64} * 1024;
/// Deflate cannot expand more than this, so a larger claim is refused before memory is taken for it.
constexpr size_t kHighestRatio = 1032;

}  // namespace

struct ReadBuffer::State {
  std::unique_ptr<void, decltype(&std::free)> memory{nullptr, std::free};
  size_t capacity = 0;
};

ReadBuffer::ReadBuffer() : state_(std::make_unique<State>()) {}
ReadBuffer::~ReadBuffer() = default;
ReadBuffer::ReadBuffer(ReadBuffer&&) noexcept = default;
ReadBuffer& ReadBuffer::operator=(ReadBuffer&&) noexcept = default;

char* ReadBuffer::reserve(size_t size) {
  if (size >= state_->capacity) {
    state_->capacity = size + kInitialSize;
    state_->memory.reset();
    state_->memory.reset(llvm::safe_malloc(state_->capacity));
  }
  return static_cast<char*>(state_->memory.get());
}

Expected<StringRef> ReadBuffer::inflate(StringRef compressed, size_t size, Stream stream) {
  if (size / kHighestRatio > compressed.size()) return failure("is damaged: its stated size is impossible");
  // One for all buffers of a thread, so that its tables stay in the cache.
  thread_local const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) llvm::report_bad_alloc_error("Allocation failed");

  char* const out = reserve(size + kSpareRoom);
  const auto decompress = stream == Stream::Zlib ? libdeflate_zlib_decompress : libdeflate_deflate_decompress;
  size_t produced = 0;
  const libdeflate_result result =
      decompress(decompressor.get(), compressed.data(), compressed.size(), out, size + kSpareRoom, &produced);
  if (result == LIBDEFLATE_BAD_DATA) return failure("is damaged: its compressed data is invalid");
  if (result != LIBDEFLATE_SUCCESS || produced != size) return failure("is damaged: it does not have its stated size");
  return StringRef(out, size);
}

}  // namespace classlint
