#include "analyzer/input/archive_store.h"

#include <map>

#include <llvm/ADT/SmallString.h>
#include <tbb/parallel_for.h>

#include "analyzer/input/folder_archive.h"
#include "analyzer/input/limits.h"
#include "analyzer/input/zip_archive.h"

namespace classlint {
namespace {

namespace fs = llvm::sys::fs;

/// One archive, opened by the first thread that asks for it.
class Slot {
 public:
  /// `parent` is the archive around it, or null if it is on disk at `path`.
  Slot(Location location, std::string path, Slot* parent)
      : location_(std::move(location)), path_(std::move(path)), parent_(parent) {}

  Expected<const Archive&> get() {
    std::call_once(opened_, [&] {
      if (Error error = parent_ != nullptr ? openNested() : openFromDisk()) problem_ = toString(std::move(error));
    });
    if (!archive_) return failure("{0}", problem_);
    return *archive_;
  }

  [[nodiscard]] size_t entryCount() const { return archive_ ? archive_->entries().size() : 0; }

  [[nodiscard]] Error checkUnchanged() const {
    return origin_.file ? origin_.file->checkUnchanged() : Error::success();
  }

 private:
  Error openFromDisk() {
    if (fs::is_directory(path_)) return openFolder(location_, path_).moveInto(archive_);
    if (Error error = MappedFile::open(path_).moveInto(origin_.file)) return error;
    return takeZip(ZipArchive::open(location_, origin_.file->bytes(), origin_));
  }

  Error openNested() {
    if (location_.nested.size() > limits::kNesting)
      return failure("is past the limit on nesting ({0} archives deep)", limits::kNesting);
    Expected<const Archive&> outer = parent_->get();
    if (!outer) return failure("is inside an archive that {0}", toString(outer.takeError()));
    const StringRef name = location_.nested.back();
    if (endsWith(name, "/")) return openFolderInside(location_, *outer, name).moveInto(archive_);
    const Entry* entry = outer->find(name);
    if (entry == nullptr || parent_->zip_ == nullptr) return failure("does not exist");
    return takeZip(parent_->zip_->openNested(location_, *entry));
  }

  Error takeZip(Expected<std::unique_ptr<ZipArchive>> zip) {
    if (!zip) return zip.takeError();
    zip_ = zip->get();
    archive_ = std::move(*zip);
    return Error::success();
  }

  Location location_;
  std::string path_;
  Slot* parent_;
  std::once_flag opened_;
  ZipOrigin origin_;
  std::unique_ptr<Archive> archive_;
  const ZipArchive* zip_ = nullptr;
  std::string problem_;
};

/// The same archive, with each step through a folder joined to the step after it.
Location withoutFolderSteps(const Location& location) {
  Location plain{location.path};
  for (const std::string& name : location.nested) {
    if (plain.nested.empty() && fs::is_directory(plain.path))
      plain.path += "/" + name;
    else if (!plain.nested.empty() && endsWith(plain.nested.back(), "/"))
      plain.nested.back() += name;
    else
      plain.nested.push_back(name);
  }
  return plain;
}

}  // namespace

struct ArchiveStore::State {
  std::mutex mutex;
  std::map<Location, Slot> byRealPath;
  std::map<Location, Slot*> bySpelling;
  std::vector<std::string> texts;
  std::vector<InputProblem> problems;

  Slot& slotOf(const Location& location) {
    const std::lock_guard lock(mutex);
    return findOrAdd(location);
  }

  Slot& findOrAdd(const Location& location) {
    Slot*& known = bySpelling[location];
    if (known != nullptr) return *known;

    const Location plain = withoutFolderSteps(location);
    Slot* parent = nullptr;
    if (!plain.nested.empty()) parent = &findOrAdd({plain.path, {plain.nested.begin(), plain.nested.end() - 1}});
    llvm::SmallString<256> realPath;
    if (fs::real_path(plain.path, realPath)) realPath = plain.path;
    const Location key{realPath.str().str(), plain.nested};
    known = &byRealPath.try_emplace(key, parent != nullptr ? plain : location, plain.path, parent).first->second;
    return *known;
  }
};

ArchiveStore::ArchiveStore() : state_(std::make_unique<State>()) {}
ArchiveStore::~ArchiveStore() = default;

Expected<const Archive&> ArchiveStore::open(const Location& location) { return state_->slotOf(location).get(); }

void ArchiveStore::prefetch(ArrayRef<Location> locations) {
  // In order, because an archive keeps the first of its spellings.
  std::vector<Slot*> slots;
  for (const Location& location : locations) slots.push_back(&state_->slotOf(location));
  tbb::parallel_for(size_t{0}, slots.size(),
                    [&](size_t index) { llvm::consumeError(slots[index]->get().takeError()); });
}

void ArchiveStore::noteRead(const std::string& path) {
  const std::lock_guard lock(state_->mutex);
  state_->texts.push_back(path);
}

std::vector<std::string> ArchiveStore::filesRead() const {
  const std::lock_guard lock(state_->mutex);
  std::vector<std::string> paths = state_->texts;
  for (const auto& [location, slot] : state_->byRealPath) {
    if (location.nested.empty()) paths.push_back(location.path);
  }
  return paths;
}

void ArchiveStore::noteProblem(const Location& location, std::string reason) {
  const std::lock_guard lock(state_->mutex);
  state_->problems.push_back({location, std::move(reason)});
}

std::vector<InputProblem> ArchiveStore::takeProblems() {
  const std::lock_guard lock(state_->mutex);
  return std::exchange(state_->problems, {});
}

size_t ArchiveStore::entryCount() const {
  const std::lock_guard lock(state_->mutex);
  size_t count = 0;
  for (const auto& [location, slot] : state_->byRealPath) count += slot.entryCount();
  return count;
}

Error ArchiveStore::checkUnchanged() const {
  const std::lock_guard lock(state_->mutex);
  for (const auto& [location, slot] : state_->byRealPath)
    if (Error error = slot.checkUnchanged()) return error;
  return Error::success();
}

}  // namespace classlint
