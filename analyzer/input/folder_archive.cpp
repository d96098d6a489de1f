#include "analyzer/input/folder_archive.h"

#include <map>

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Path.h>

#include "analyzer/input/limits.h"
#include "analyzer/input/listed_archive.h"
#include "analyzer/input/mapped_file.h"

namespace classlint {
namespace {

namespace fs = llvm::sys::fs;

class DiskFolder final : public ListedArchive {
 public:
  DiskFolder(Location location, const std::string& path) : ListedArchive(std::move(location)), path_(path + "/") {}

  Error open() {
    Walk walk;
    if (Error error = visit("", walk)) return error;
    // The names that lead through the fewest links come first.
    for (size_t next = 0; next < walk.links.size(); ++next) {
      const Link link = std::move(walk.links[next]);
      if (++walk.aliases[link.enclosing.back()] > limits::kLinksToFolder) continue;
      walk.enclosing = link.enclosing;
      if (Error error = visitChildren(link.name + "/", walk)) return error;
    }
    llvm::sort(walk.files, [](const Entry& a, const Entry& b) { return a.name < b.name; });
    setEntries(std::move(walk.files));
    return readManifest();
  }

  [[nodiscard]] bool isFolder() const override { return true; }
  void releasePages() const override {}

 private:
  Expected<StringRef> fetch(const Entry& entry, ReadBuffer& buffer) const override {
    Expected<fs::file_t> file = fs::openNativeFileForRead(path_ + entry.name);
    if (!file) return cannotOpen(llvm::errorToErrorCode(file.takeError()));
    const auto close = llvm::make_scope_exit([&] { fs::closeFile(*file); });

    // Asking for one byte more shows a file that has grown.
    char* const content = buffer.reserve(entry.size + 1);
    size_t size = 0;
    for (size_t before = 1; size != before && (size == 0 || size < entry.size);) {
      Expected<size_t> count = fs::readNativeFile(*file, {content + size, entry.size + 1 - size});
      if (!count) return cannotOpen(llvm::errorToErrorCode(count.takeError()));
      before = std::exchange(size, size + *count);
    }
    if (size != entry.size) return failure("changed while it was being read");
    return StringRef(content, size);
  }

  /// A symbolic link to a folder.
  struct Link {
    std::string name;
    std::vector<fs::UniqueID> enclosing;  ///< Down to that folder.
  };
  struct Walk {
    std::vector<Entry> files;
    std::vector<Link> links;
    std::map<fs::UniqueID, size_t> aliases;
    std::vector<fs::UniqueID> enclosing;
    size_t visited = 0;
  };

  /// The system's limit on the length of a path bounds the recursion.
  Error visit(const std::string& name, Walk& walk) {
    if (Error error = limits::checkEntryCount(++walk.visited)) return error;
    fs::file_status status;
    if (const std::error_code error = fs::status(path_ + name, status)) {
      const bool leadsNowhere = error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory ||
                                error == std::errc::too_many_symbolic_link_levels;
      return leadsNowhere ? Error::success() : unreadable(name, error);
    }
    if (fs::is_regular_file(status)) walk.files.push_back({keep(name), status.getSize()});
    if (!fs::is_directory(status) || llvm::is_contained(walk.enclosing, status.getUniqueID())) return Error::success();

    walk.enclosing.push_back(status.getUniqueID());
    const auto leave = llvm::make_scope_exit([&] { walk.enclosing.pop_back(); });
    if (name.empty() || !fs::is_symlink_file(path_ + name))
      return visitChildren(name.empty() ? name : name + "/", walk);
    walk.links.push_back({name, walk.enclosing});
    return Error::success();
  }

  Error visitChildren(const std::string& folder, Walk& walk) {
    // Listed first, so that a deep tree does not hold a descriptor for each level.
    std::vector<std::string> children;
    std::error_code error;
    for (fs::directory_iterator child(path_ + folder, error), end; !error && child != end; child.increment(error))
      children.push_back(folder + llvm::sys::path::filename(child->path()).str());
    if (error) return unreadable(folder, error);
    llvm::sort(children);
    for (const std::string& child : children)
      if (Error failed = visit(child, walk)) return failed;
    return Error::success();
  }

  static Error unreadable(StringRef name, std::error_code error) {
    return name.empty() ? cannotOpen(error) : failure("holds {0}, which {1}", name, toString(cannotOpen(error)));
  }

  std::string path_;
};

class InnerFolder final : public ListedArchive {
 public:
  InnerFolder(Location location, const Archive& parent) : ListedArchive(std::move(location)), parent_(parent) {}

  Error open(StringRef prefix) {
    std::vector<Entry> files;
    for (const Entry& entry : parent_.entries()) {
      if (!startsWith(entry.name, prefix)) continue;
      files.push_back({entry.name.drop_front(prefix.size()), entry.size});
      originals_.push_back(&entry);
    }
    if (files.empty()) return failure("does not exist");
    setEntries(std::move(files));
    return readManifest();
  }

  [[nodiscard]] bool isFolder() const override { return true; }
  void releasePages() const override { parent_.releasePages(); }

 private:
  Expected<StringRef> fetch(const Entry& entry, ReadBuffer& buffer) const override {
    return fetchFrom(parent_, *originals_[positionOf(entry)], buffer);
  }

  const Archive& parent_;
  std::vector<const Entry*> originals_;
};

}  // namespace

Expected<std::unique_ptr<Archive>> openFolder(Location location, const std::string& path) {
  auto folder = std::make_unique<DiskFolder>(std::move(location), path);
  if (Error error = folder->open()) return error;
  return folder;
}

Expected<std::unique_ptr<Archive>> openFolderInside(Location location, const Archive& parent, StringRef prefix) {
  auto folder = std::make_unique<InnerFolder>(std::move(location), parent);
  if (Error error = folder->open(prefix)) return error;
  return folder;
}

}  // namespace classlint
