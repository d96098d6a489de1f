#include "analyzer/input/listed_archive.h"

namespace classlint {

const Entry* ListedArchive::find(StringRef name) const {
  const auto found = index_.find_as(name);
  return found == index_.end() ? nullptr : *found;
}

std::vector<size_t> ListedArchive::setEntries(std::vector<Entry> entries) {
  entries_ = std::move(entries);
  std::vector<size_t> repeated = indexNames();
  if (!repeated.empty()) {
    eraseAt(entries_, repeated);
    indexNames();
  }
  return repeated;
}

std::vector<size_t> ListedArchive::indexNames() {
  index_.clear();
  index_.reserve(entries_.size());
  std::vector<size_t> repeated;
  for (const Entry& entry : llvm::reverse(entries_))
    if (!index_.insert_as(&entry, entry.name).second) repeated.push_back(positionOf(entry));
  return repeated;
}

Error ListedArchive::readManifest() {
  // JarFile ignores the letter case of this name.
  const auto lastFirst = llvm::reverse(entries_);
  const auto entry = llvm::find_if(lastFirst, [](const Entry& candidate) {
    constexpr StringRef kName = "META-INF/MANIFEST.MF";
    return candidate.name.size() == kName.size() && candidate.name.equals_insensitive(kName);
  });
  if (entry == lastFirst.end()) return Error::success();
  ReadBuffer buffer;
  Expected<StringRef> text = read(*entry, buffer);
  if (!text) return failure("has a manifest that {0}", toString(text.takeError()));
  manifest_ = Manifest(text->str());
  return Error::success();
}

}  // namespace classlint
