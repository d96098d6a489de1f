#include "cli/output_file.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Signals.h>

namespace classlint {
namespace {

namespace fs = llvm::sys::fs;

constexpr size_t kBuffer = 1 << 18;

std::error_code writeAndClose(llvm::raw_fd_ostream& out, llvm::function_ref<void(raw_ostream&)> write) {
  out.SetBufferSize(kBuffer);
  out.enable_colors(false);
  write(out);
  out.close();
  const std::error_code error = out.error();
  out.clear_error();
  return error;
}

/// A device or a pipe, such as /dev/stdout, cannot be replaced.
std::error_code writeInPlace(StringRef path, llvm::function_ref<void(raw_ostream&)> write) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  return error ? error : writeAndClose(out, write);
}

// llvm::writeToOutput would do, but it renames the file before it knows whether the writes succeeded.
std::error_code writeAndRename(StringRef path, const fs::file_status& old,
                               llvm::function_ref<void(raw_ostream&)> write) {
  llvm::SmallString<128> temporary;
  int descriptor = -1;
  if (const std::error_code error = fs::createUniqueFile(path + ".%%%%%%.tmp", descriptor, temporary)) return error;
  llvm::sys::RemoveFileOnSignal(temporary);
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
  std::error_code error = writeAndClose(out, write);
  if (!error && fs::exists(old)) error = fs::setPermissions(temporary, old.permissions());
  if (!error) error = fs::rename(temporary, path);
  if (error) std::ignore = fs::remove(temporary);
  llvm::sys::DontRemoveFileOnSignal(temporary);
  return error;
}

}  // namespace

Error replaceFile(StringRef path, llvm::function_ref<void(raw_ostream&)> write) {
  fs::file_status old;
  const bool exists = !fs::status(path, old);
  // A link stays, and the file that it names is replaced.
  llvm::SmallString<128> target;
  if (!exists || fs::real_path(path, target)) target = path;

  const std::error_code error =
      exists && !fs::is_regular_file(old) ? writeInPlace(path, write) : writeAndRename(target, old, write);
  return error ? failure("cannot write {0}: {1}", path, error.message()) : Error::success();
}

}  // namespace classlint
