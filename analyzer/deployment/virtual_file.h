#pragma once

#include <llvm/Support/FileSystem.h>

#include "analyzer/input/archive_store.h"

namespace classlint {

/// A file or folder, on disk or inside archives, so that one reader serves a packed layout and an exploded one.
/// It need not exist. What cannot be looked into is taken for absent, and noted in the store as a problem.
class VirtualFile {
 public:
  VirtualFile(ArchiveStore& archives, Location location) : archives_(&archives), location_(std::move(location)) {}
  /// From "lib/app.war!/WEB-INF/classes". A relative path is taken from `base`.
  static VirtualFile parse(ArchiveStore& archives, StringRef text, StringRef base = {});

  [[nodiscard]] const Location& location() const { return location_; }
  [[nodiscard]] std::string text() const { return location_.text(); }
  /// The last part of the path.
  [[nodiscard]] std::string name() const;
  /// One of these, which are separated by spaces, in any letter case.
  [[nodiscard]] bool hasSuffix(StringRef suffixes) const;

  [[nodiscard]] bool isFile() const;
  [[nodiscard]] bool isFolder() const;
  [[nodiscard]] bool exists() const { return isFile() || isFolder(); }

  /// What lies at `relative` inside this folder or archive.
  VirtualFile operator/(StringRef relative) const;
  /// The folder or archive that holds this.
  [[nodiscard]] VirtualFile parent() const;

  /// What is directly inside this folder or archive, in the order in which it is listed.
  [[nodiscard]] std::vector<VirtualFile> children() const;
  /// The children whose names end in `suffix`, in exactly that letter case, sorted by name.
  [[nodiscard]] std::vector<VirtualFile> sortedChildren(StringRef suffix = {}) const;
  /// The files at any depth below this folder or in this archive, sorted by path.
  [[nodiscard]] std::vector<VirtualFile> descendants() const;

  [[nodiscard]] Expected<std::string> readBytes() const;
  /// As UTF-8, without a byte-order mark.
  [[nodiscard]] Expected<std::string> readText() const;

  /// Null if it does not open as a jar or class folder.
  [[nodiscard]] const Archive* archive() const;
  /// A main attribute of its manifest, or empty.
  [[nodiscard]] std::string manifestAttribute(StringRef name) const;

 private:
  /// The archive whose entry this is. Null on disk.
  [[nodiscard]] const Archive* enclosing() const;
  [[nodiscard]] bool isNestedFolder() const;
  [[nodiscard]] llvm::sys::fs::file_status status() const;

  ArchiveStore* archives_;
  Location location_;
};

/// `path`, which is relative to the folder `base`, as it can be opened from the working directory.
std::string resolvePath(StringRef base, StringRef path);

inline bool hasArchiveName(const VirtualFile& file) { return file.hasSuffix(".jar .zip .war .ear .rar .sar"); }

/// The path in "file:/a" or "file://host/a". Any other text stays as it is.
StringRef withoutFileScheme(StringRef url);

std::string absolutePath(StringRef path);

/// The same file or entry, by whatever path.
bool sameLocation(const Location& a, const Location& b);

std::vector<Location> locationsOf(ArrayRef<VirtualFile> places);

}  // namespace classlint
