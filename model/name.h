#pragma once

#include <array>
#include <atomic>
#include <mutex>

#include <llvm/ADT/DenseMapInfo.h>

#include "model/arena.h"
#include "model/prefetch.h"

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
  void prefetchText() const { prefetch(record_); }
  // For hash tables within one run.
  [[nodiscard]] uint64_t bits() const { return reinterpret_cast<uintptr_t>(record_); }
  [[nodiscard]] unsigned bucket() const { return (bits() * 0x9E3779B97F4A7C15) >> 32; }

 private:
  friend class NameTable;
  friend struct llvm::DenseMapInfo<Name>;

  /// The text follows it in memory.
  struct Record {
    const Record* package;
    size_t size;
    [[nodiscard]] StringRef text() const { return {reinterpret_cast<const char*>(this + 1), size}; }
  };
  explicit Name(const Record* record) : record_(record) {}

  const Record* record_ = nullptr;
};

/// Safe to use from many threads. Finding a known name, as nearly every call does, reads one line of memory and writes
/// to none: a name is known by its 64-bit hash alone.
class NameTable {
 public:
  /// It takes any number of names, and is quickest with no more than `expected`.
  explicit NameTable(size_t expected = 0);

  Name intern(StringRef text);
  /// `hash` is hashOf(text).
  Name intern(StringRef text, uint64_t hash) {
    Slot& home = first_[hash & firstMask_];
    const Name::Record* record = home.record().load(std::memory_order_acquire);
    return Name(record != nullptr && home.hash().load(std::memory_order_relaxed) == hash ? record : search(text, hash));
  }
  void prefetchFor(uint64_t hash) const { prefetch(&first_[hash & firstMask_]); }

 private:
  /// Zeros make an empty one.
  struct Slot {
    uint64_t hashBits;
    const Name::Record* recordBits;
    std::atomic_ref<uint64_t> hash() { return std::atomic_ref(hashBits); }
    std::atomic_ref<const Name::Record*> record() { return std::atomic_ref(recordBits); }
  };
  /// No name ever moves. Those that find their neighbourhood in one level full go to the next, which is larger.
  static constexpr size_t kLevels = 8;

  const Name::Record* search(StringRef text, uint64_t hash);
  const Name::Record* makeRecord(StringRef text);
  Slot* slotsOf(size_t level);

  SharedArena arena_;
  std::array<std::once_flag, kLevels> allocated_;
  std::array<Slot*, kLevels> levels_{};
  size_t firstMask_;
  Slot* first_;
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
