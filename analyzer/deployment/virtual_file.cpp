#include "analyzer/deployment/virtual_file.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include "analyzer/deployment/text.h"
#include "analyzer/input/limits.h"

namespace classlint {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

bool hasEntryBelow(const Archive& archive, StringRef folder) {
  return llvm::any_of(archive.entries(), [&](const Entry& entry) { return startsWith(entry.name, folder); });
}

void sortByText(std::vector<VirtualFile>& places) {
  llvm::sort(places, [](const VirtualFile& a, const VirtualFile& b) { return a.location() < b.location(); });
}

}  // namespace

std::string resolvePath(StringRef base, StringRef relative) {
  llvm::SmallString<256> whole(path::is_absolute(relative) ? "" : base);
  path::append(whole, relative);
  // ".." stays: after a symbolic link it does not lead back.
  path::remove_dots(whole);
  return whole.empty() ? "." : whole.str().str();
}

StringRef withoutFileScheme(StringRef url) {
  if (url.take_front(5).equals_insensitive("file:")) {
    url = url.drop_front(5);
    if (url.consume_front("//")) url = url.drop_until([](char next) { return next == '/'; });
  }
  return url;
}

std::string absolutePath(StringRef given) {
  llvm::SmallString<256> whole(given);
  return fs::make_absolute(whole) ? given.str() : resolvePath({}, whole);
}

bool sameLocation(const Location& a, const Location& b) {
  return a.nested == b.nested && (a.path == b.path || fs::equivalent(a.path, b.path));
}

std::vector<Location> locationsOf(ArrayRef<VirtualFile> places) {
  std::vector<Location> locations;
  for (const VirtualFile& place : places) locations.push_back(place.location());
  return locations;
}

VirtualFile VirtualFile::parse(ArchiveStore& archives, StringRef text, StringRef base) {
  // A folder's own name may end in '!', so only a file starts the nesting.
  size_t mark = text.find("!/");
  while (mark != StringRef::npos && fs::is_directory(resolvePath(base, text.take_front(mark + 1)))) {
    mark = text.find("!/", mark + 1);
  }
  VirtualFile place(archives, {.path = resolvePath(base, text.take_front(mark))});
  if (mark == StringRef::npos) return place;
  SmallVector<StringRef, 2> entries;
  text.drop_front(mark + 2).split(entries, "!/", -1, false);
  for (const StringRef entry : entries) place = place / entry;
  return place;
}

std::string VirtualFile::name() const {
  if (!location_.nested.empty()) {
    return path::filename(StringRef(location_.nested.back()).rtrim('/'), path::Style::posix).str();
  }
  llvm::SmallString<256> whole(location_.path);
  if (endsWith(location_.path, ".") && !fs::make_absolute(whole)) path::remove_dots(whole, true);
  return path::filename(whole).str();
}

bool VirtualFile::hasSuffix(StringRef suffixes) const {
  const std::string lower = StringRef(name()).lower();
  return llvm::any_of(llvm::split(suffixes, ' '), [&](StringRef suffix) { return endsWith(lower, suffix); });
}

const Archive* VirtualFile::archive() const {
  auto opened = archives_->open(location_);
  if (opened) return &*opened;
  llvm::consumeError(opened.takeError());
  return nullptr;
}

const Archive* VirtualFile::enclosing() const {
  if (location_.nested.empty()) return nullptr;
  Location outer = location_;
  outer.nested.pop_back();
  return VirtualFile(*archives_, std::move(outer)).archive();
}

bool VirtualFile::isNestedFolder() const { return !location_.nested.empty() && endsWith(location_.nested.back(), "/"); }

fs::file_status VirtualFile::status() const {
  fs::file_status found;
  if (const std::error_code error = fs::status(location_.path, found); error == std::errc::permission_denied) {
    // The folder that bars the way is the innermost that can be seen.
    VirtualFile barred = parent();
    while (!fs::exists(barred.location_.path) && barred.parent().location_ != barred.location_)
      barred = barred.parent();
    archives_->noteProblem(barred.location_, "cannot be read: " + error.message());
  }
  return found;
}

bool VirtualFile::isFile() const {
  if (location_.nested.empty()) {
    const fs::file_status found = status();
    return fs::exists(found) && !fs::is_directory(found);
  }
  const Archive* outer = enclosing();
  return outer != nullptr && !isNestedFolder() && outer->find(location_.nested.back()) != nullptr;
}

bool VirtualFile::isFolder() const {
  if (location_.nested.empty()) return fs::is_directory(status());
  const Archive* outer = enclosing();
  return outer != nullptr && isNestedFolder() && hasEntryBelow(*outer, location_.nested.back());
}

VirtualFile VirtualFile::operator/(StringRef relative) const {
  VirtualFile inner = *this;
  if (location_.nested.empty() && !fs::is_regular_file(location_.path)) {
    inner.location_.path = resolvePath(location_.path, relative);
    return inner;
  }
  llvm::SmallString<128> entry;
  if (isNestedFolder()) {
    entry = location_.nested.back();
    inner.location_.nested.pop_back();
  }
  entry += relative.ltrim('/');
  path::remove_dots(entry, true, path::Style::posix);
  if (entry.empty()) return inner;
  std::string name = entry.str().rtrim('/').str();
  const Archive* outer = inner.archive();
  if (outer != nullptr && outer->find(name) == nullptr && hasEntryBelow(*outer, name + "/")) name += '/';
  inner.location_.nested.push_back(std::move(name));
  return inner;
}

VirtualFile VirtualFile::parent() const {
  VirtualFile outer = *this;
  if (location_.nested.empty()) {
    outer.location_.path = resolvePath(path::parent_path(location_.path), ".");
    return outer;
  }
  outer.location_.nested.pop_back();
  return outer / path::parent_path(StringRef(location_.nested.back()).rtrim('/'), path::Style::posix);
}

std::vector<VirtualFile> VirtualFile::children() const {
  std::vector<VirtualFile> found;
  if (location_.nested.empty() && isFolder()) {
    std::error_code error;
    for (fs::directory_iterator item(location_.path, error), end; !error && item != end; item.increment(error)) {
      found.emplace_back(*archives_, Location{.path = resolvePath({}, item->path())});
    }
    if (error) archives_->noteProblem(location_, "cannot be listed: " + error.message());
    return found;
  }
  const Archive* outer = isNestedFolder() ? enclosing() : archive();
  if (outer == nullptr) return found;
  const std::string prefix = isNestedFolder() ? location_.nested.back() : "";
  llvm::StringSet<> seen;
  for (const Entry& entry : outer->entries()) {
    if (!startsWith(entry.name, prefix)) continue;
    const size_t slash = entry.name.find('/', prefix.size());
    const StringRef name = slash == StringRef::npos ? entry.name : entry.name.take_front(slash + 1);
    if (!seen.insert(name).second) continue;
    Location child = location_;
    if (isNestedFolder()) child.nested.pop_back();
    child.nested.push_back(name.str());
    found.emplace_back(*archives_, std::move(child));
  }
  return found;
}

std::vector<VirtualFile> VirtualFile::sortedChildren(StringRef suffix) const {
  std::vector<VirtualFile> found = children();
  llvm::erase_if(found, [&](const VirtualFile& child) { return !endsWith(child.name(), suffix); });
  sortByText(found);
  return found;
}

std::vector<VirtualFile> VirtualFile::descendants() const {
  std::vector<VirtualFile> found;
  if (!exists()) return found;
  if (Expected<const Archive&> opened = archives_->open(location_)) {
    for (const Entry& entry : opened->entries()) found.push_back(*this / entry.name);
  } else {
    archives_->noteProblem(location_, toString(opened.takeError()));
  }
  sortByText(found);
  return found;
}

Expected<std::string> VirtualFile::readBytes() const {
  const auto tooLarge = [&] {
    return failure("{0}: is larger than the limit of {1} MiB", text(), limits::kTextSize / limits::kMiB);
  };
  if (location_.nested.empty()) {
    if (uint64_t size = 0; !fs::file_size(location_.path, size) && size > limits::kTextSize) return tooLarge();
    archives_->noteRead(location_.path);
    auto file = llvm::MemoryBuffer::getFile(location_.path);
    if (!file) return failure("{0}: {1}", text(), file.getError().message());
    return (*file)->getBuffer().str();
  }
  if (!isFile()) return failure("{0}: does not exist", text());
  const Archive& outer = *enclosing();
  const Entry& entry = *outer.find(location_.nested.back());
  if (entry.size > limits::kTextSize) return tooLarge();
  ReadBuffer buffer;
  auto content = outer.read(entry, buffer);
  if (!content) return failure("{0}: {1}", text(), llvm::toString(content.takeError()));
  return content->str();
}

Expected<std::string> VirtualFile::readText() const {
  auto bytes = readBytes();
  if (!bytes) return bytes;
  return decodeText(*bytes);
}

std::string VirtualFile::manifestAttribute(StringRef name) const {
  if (isFile()) {
    const Archive* jar = archive();
    return jar == nullptr ? "" : jar->manifest().attribute(name).trim().str();
  }
  auto content = (*this / "META-INF/MANIFEST.MF").readBytes();
  if (content) return Manifest(std::move(*content)).attribute(name).trim().str();
  llvm::consumeError(content.takeError());
  return "";
}

}  // namespace classlint
