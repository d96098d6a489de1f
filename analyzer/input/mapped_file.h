#pragma once

#include <memory>

#include <llvm/Support/FileSystem.h>

#include "model/basics.h"

namespace classlint {

/// Why a file or folder could not be opened, to follow its name: "does not exist".
Error cannotOpen(std::error_code error);

/// A whole file in memory, paged in as it is read. It holds no file descriptor.
class MappedFile {
 public:
  static Expected<std::unique_ptr<MappedFile>> open(const std::string& path);
  ~MappedFile();

  [[nodiscard]] StringRef bytes() const { return region_ ? StringRef(region_.const_data(), region_.size()) : ""; }
  void releasePages();

  /// Fails if the path no longer leads to the file as it was mapped.
  Error checkUnchanged() const;

  /// Touching the pages of a file that has been truncated raises a signal. After this call, that ends the process with
  /// a message that names the file, and with `exitStatus`.
  static void exitOnTruncation(int exitStatus);

 private:
  MappedFile() = default;

  std::string changedMessage_;  ///< Ready-made, since a signal handler cannot allocate.
  std::string path_;
  llvm::sys::fs::file_status status_;
  llvm::sys::fs::mapped_file_region region_;
};

}  // namespace classlint
