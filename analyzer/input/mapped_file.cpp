#include "analyzer/input/mapped_file.h"

#include <csignal>
#include <map>
#include <mutex>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

#include <llvm/ADT/ScopeExit.h>

namespace classlint {
namespace {

namespace fs = llvm::sys::fs;

/// What the signal handler needs, and can only find in a global. No mapped page is touched under the mutex, so the
/// thread that faults never holds it.
struct Mappings {
  std::mutex mutex;
  std::map<const char*, StringRef> messageByEnd;
  int exitStatus = 0;
};

Mappings& mappings() {
  static Mappings instance;
  return instance;
}

#ifdef SIGBUS
void onBusError(int /*signal*/, siginfo_t* info, void* /*context*/) {
  const std::lock_guard lock(mappings().mutex);
  const auto mapping = mappings().messageByEnd.upper_bound(static_cast<const char*>(info->si_addr));
  if (info->si_code != BUS_ADRERR || mapping == mappings().messageByEnd.end()) std::abort();
  llvm::errs() << "classlint: " << mapping->second << "\n";
  std::_Exit(mappings().exitStatus);
}
#endif

}  // namespace

Error cannotOpen(std::error_code error) {
  if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory)
    return failure("does not exist");
  return failure("cannot be read: {0}", error.message());
}

Expected<std::unique_ptr<MappedFile>> MappedFile::open(const std::string& path) {
  // Opening a pipe would wait for a writer.
  if (bool special = false; !fs::is_other(path, special) && special) return failure("is neither a file nor a folder");
  Expected<fs::file_t> handle = fs::openNativeFileForRead(path);
  if (!handle) return cannotOpen(llvm::errorToErrorCode(handle.takeError()));
  const auto close = llvm::make_scope_exit([&] { fs::closeFile(*handle); });

  std::unique_ptr<MappedFile> file(new MappedFile);
  file->path_ = path;
  file->changedMessage_ = path + " changed while it was being read; run again once nothing is writing to it";
  std::error_code error = fs::status(*handle, file->status_);
  if (!error && file->status_.getSize() > 0)
    file->region_ = {*handle, fs::mapped_file_region::readonly, file->status_.getSize(), 0, error};
  if (error) return cannotOpen(error);

  const std::lock_guard lock(mappings().mutex);
  if (file->region_) mappings().messageByEnd[file->bytes().end()] = file->changedMessage_;
  return file;
}

MappedFile::~MappedFile() {
  const std::lock_guard lock(mappings().mutex);
  mappings().messageByEnd.erase(bytes().end());
}

/// Later releases of LLVM ask through posix_madvise, which glibc ignores.
void MappedFile::releasePages() {
#ifdef MADV_DONTNEED
  if (region_) madvise(const_cast<char*>(region_.const_data()), region_.size(), MADV_DONTNEED);
#endif
}

Error MappedFile::checkUnchanged() const {
  fs::file_status now;
  const bool same = !fs::status(path_, now) && fs::equivalent(now, status_) && now.getSize() == status_.getSize() &&
                    now.getLastModificationTime() == status_.getLastModificationTime();
  return same ? Error::success() : failure("{0}", changedMessage_);
}

void MappedFile::exitOnTruncation(int exitStatus) {
  mappings().exitStatus = exitStatus;
#ifdef SIGBUS  // Windows does not let a mapped file shrink.
  struct sigaction action = {};
  action.sa_sigaction = onBusError;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGBUS, &action, nullptr);
#endif
}

}  // namespace classlint
