#include "cli/output_file.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Signals.h>

namespace classlint {
namespace {

namespace fs = llvm::sys::fs;

constexpr size_t kBuffer = 1 << 18;

Error cannotWrite(StringRef path, std::error_code error) {
  return error ? failure("cannot write {0}: {1}", path, error.message()) : Error::success();
}

std::error_code takeError(llvm::raw_fd_ostream& out) {
  const std::error_code error = out.error();
  out.clear_error();
  return error;
}

std::error_code writeAndFlush(llvm::raw_fd_ostream& out, llvm::function_ref<void(raw_ostream&)> write) {
  out.SetBufferSize(kBuffer);
  out.enable_colors(false);
  write(out);
  out.flush();
  return takeError(out);
}

std::error_code writeAndClose(llvm::raw_fd_ostream& out, llvm::function_ref<void(raw_ostream&)> write) {
  const std::error_code writing = writeAndFlush(out, write);
  out.close();
  const std::error_code closing = takeError(out);
  return writing ? writing : closing;
}

/// A device or a pipe cannot be replaced.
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
  // Replacing the file that a standard stream goes to would lose what is in it, and all that is still to come.
  for (const int stream : {1, 2}) {
    if (fs::file_status its; !exists || fs::status(stream, its) || !fs::equivalent(old, its)) continue;
    llvm::raw_fd_ostream out(stream, /*shouldClose=*/false);
    return cannotWrite(path, writeAndFlush(out, write));
  }
  // A link stays, and the file that it names is replaced.
  llvm::SmallString<128> target;
  if (!exists || fs::real_path(path, target)) target = path;

  return cannotWrite(
      path, exists && !fs::is_regular_file(old) ? writeInPlace(path, write) : writeAndRename(target, old, write));
}

}  // namespace classlint
