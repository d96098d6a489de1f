#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/Allocator.h>
#include <xxhash.h>

#include "analyzer/input/archive.h"

namespace classlint {

/// What every kind of archive shares: its entries, the index of their names, and the manifest.
class ListedArchive : public Archive {
 public:
  [[nodiscard]] const Location& location() const final { return location_; }
  [[nodiscard]] ArrayRef<Entry> entries() const final { return entries_; }
  [[nodiscard]] const Entry* find(StringRef name) const final;
  [[nodiscard]] const Manifest& manifest() const final { return manifest_; }

 protected:
  explicit ListedArchive(Location location) : location_(std::move(location)) {}

  /// A copy that lives as long as the archive.
  StringRef keep(StringRef name) { return name.copy(names_); }

  /// Takes the entries, and drops each whose name comes again later. Returns the old positions of those it dropped.
  std::vector<size_t> setEntries(std::vector<Entry> entries);
  /// Call once read() works.
  Error readManifest();

  [[nodiscard]] size_t positionOf(const Entry& entry) const { return &entry - entries_.data(); }

 private:
  struct ByName : llvm::DenseMapInfo<const Entry*> {
    static unsigned getHashValue(StringRef name) { return XXH3_64bits(name.data(), name.size()); }
    static unsigned getHashValue(const Entry* entry) { return getHashValue(entry->name); }
    static bool isEqual(const Entry* a, const Entry* b) { return a == b; }
    static bool isEqual(StringRef name, const Entry* entry) {
      return entry != getEmptyKey() && entry != getTombstoneKey() && entry->name == name;
    }
  };

  std::vector<size_t> indexNames();

  Location location_;
  llvm::BumpPtrAllocator names_;
  std::vector<Entry> entries_;
  llvm::DenseSet<const Entry*, ByName> index_;
  Manifest manifest_;
};

/// Removes the items at these positions, which are in descending order.
template <typename Item>
void eraseAt(std::vector<Item>& items, ArrayRef<size_t> positions) {
  size_t kept = 0;
  for (size_t position = 0; position < items.size(); ++position) {
    if (!positions.empty() && positions.back() == position)
      positions = positions.drop_back();
    else
      items[kept++] = items[position];
  }
  items.resize(kept);
}

}  // namespace classlint
