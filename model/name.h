#pragma once

#include <atomic>

#include <llvm/ADT/DenseMapInfo.h>

#include "model/arena.h"

namespace classlint {

/// An interned class or package name in internal form: "java/lang/Object". Equal names are equal handles.
class Name {
 public:
  Name() = default;

  explicit operator bool() const { return record_ != nullptr; }
  bool operator==(const Name&) const = default;
  /// By text, so that no order depends on which thread came first.
  bool operator<(Name other) const { return text() < other.text(); }

  [[nodiscard]] StringRef text() const { return record_ != nullptr ? record_->text() : StringRef(); }
  /// The unnamed package has the empty name.
  [[nodiscard]] Name package() const { return Name(record_->package); }
  [[nodiscard]] std::string dotted() const;
  /// For hash tables within one run.
  [[nodiscard]] unsigned bucket() const { return (reinterpret_cast<uintptr_t>(record_) * 0x9E3779B97F4A7C15) >> 32; }

 private:
  friend class NameTable;
  friend struct llvm::DenseMapInfo<Name>;

  /// The text follows it in memory.
  struct Record {
    const Record* next;
    const Record* package;
    uint32_t hash;
    uint32_t size;
    [[nodiscard]] StringRef text() const { return {reinterpret_cast<const char*>(this + 1), size}; }
  };
  explicit Name(const Record* record) : record_(record) {}

  const Record* record_ = nullptr;
};

/// Safe to use from many threads. Finding a known name, as nearly every call does, writes to no shared memory.
class NameTable {
 public:
  NameTable();
  Name intern(StringRef text);
  /// `hash` is hashOf(text).
  Name intern(StringRef text, uint64_t hash);

  /// Finding a name takes two trips to memory. These start them early: the second some time after the first.
  void prefetchBucket(uint64_t hash) const { prefetch(&buckets_[hash % kBuckets]); }
  void prefetchRecord(uint64_t hash) const { prefetch(buckets_[hash % kBuckets].load(std::memory_order_relaxed)); }

 private:
  // Chains stay short up to a few million names, and the table is quick to clear for a small class path.
  static constexpr size_t kBuckets = size_t{1} << 19;

  std::vector<std::atomic<const Name::Record*>> buckets_;
  SharedArena arena_;
};

/// One thread's way to a NameTable. Classes use the names that their neighbours use, so most are found here, in the
/// processor's cache, by their 64-bit hash alone.
class RecentNames {
 public:
  explicit RecentNames(NameTable& table) : table_(table), recent_(kSize) {}

  [[nodiscard]] NameTable& table() const { return table_; }
  [[nodiscard]] bool has(uint64_t hash) const { return recent_[hash % kSize].first == hash; }

  Name intern(StringRef text);
  Name intern(StringRef text, uint64_t hash) {
    std::pair<uint64_t, Name>& recent = recent_[hash % kSize];
    if (recent.first != hash || !recent.second) recent = {hash, table_.intern(text, hash)};
    return recent.second;
  }

 private:
  static constexpr size_t kSize = 8192;
  NameTable& table_;
  std::vector<std::pair<uint64_t, Name>> recent_;
};

/// "java/lang/Object" to "java.lang.Object", and from modified UTF-8 (JVMS 4.4.7) to UTF-8.
std::string dotted(StringRef internalName);
std::string slashed(StringRef dottedName);

/// Between the encoding of class files and that of file names. They differ only past U+FFFF and in U+0000.
std::string fromModifiedUtf8(StringRef text);
std::string toModifiedUtf8(StringRef text);

}  // namespace classlint

template <>
struct llvm::DenseMapInfo<classlint::Name> {
  using Name = classlint::Name;
  static Name getEmptyKey() { return Name(static_cast<const Name::Record*>(DenseMapInfo<void*>::getEmptyKey())); }
  static Name getTombstoneKey() {
    return Name(static_cast<const Name::Record*>(DenseMapInfo<void*>::getTombstoneKey()));
  }
  static unsigned getHashValue(Name name) { return name.bucket(); }
  static bool isEqual(Name a, Name b) { return a == b; }
};
