#pragma once

#include <memory>
#include <mutex>

#include "analyzer/input/manifest.h"
#include "model/location.h"

namespace classlint {

/// Scratch memory for reading entries. Reuse one for many reads, on one thread at a time.
class ReadBuffer {
 public:
  ReadBuffer();
  ~ReadBuffer();
  ReadBuffer(ReadBuffer&&) noexcept;
  ReadBuffer& operator=(ReadBuffer&&) noexcept;

  /// Room for `size` bytes, in place of whatever the buffer held.
  char* reserve(size_t size);

  enum class Stream : uint8_t { Deflate, Zlib };
  /// Inflates data that should give exactly `size` bytes, and must not lie in this buffer.
  Expected<StringRef> inflate(StringRef compressed, size_t size, Stream stream = Stream::Deflate);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct Entry {
  StringRef name;  ///< With '/' between folders, and relative to the archive.
  uint64_t size = 0;
  uint32_t checksum = 0;  ///< The CRC-32 that a zip declares; 0 in a folder.

  /// False if the two are known to differ without reading them.
  [[nodiscard]] bool mayEqual(const Entry& other) const {
    return size == other.size && (checksum == other.checksum || checksum == 0 || other.checksum == 0);
  }
};

/// A jar, a folder, or either inside another archive, as the JVM would read it. Safe to use from many threads.
class Archive {
 public:
  virtual ~Archive() = default;

  [[nodiscard]] virtual const Location& location() const = 0;
  [[nodiscard]] virtual bool isFolder() const = 0;

  /// The files, in directory order for a zip and by name for a folder. Of repeated names, the last.
  [[nodiscard]] virtual ArrayRef<Entry> entries() const = 0;
  [[nodiscard]] virtual const Entry* find(StringRef name) const = 0;

  /// The content of one of entries(), valid until `buffer` is used again. The error reads well after the entry's name.
  Expected<StringRef> read(const Entry& entry, ReadBuffer& buffer) const;
  /// A copy of it; empty if it cannot be read.
  [[nodiscard]] std::string content(const Entry& entry) const;

  struct Damage {
    const Entry* entry;
    std::string reason;
  };
  /// The first of entries() that was wanted so far, and could not be read.
  [[nodiscard]] std::optional<Damage> damage() const;

  /// The content as it is deflated, if it is. Comparing that is quicker than inflating it.
  [[nodiscard]] virtual StringRef deflated(const Entry& /*entry*/) const { return {}; }

  /// Empty if there is none. A folder's is read too, although the JDK's loaders ignore it.
  [[nodiscard]] virtual const Manifest& manifest() const = 0;
  /// Why the JVM would reject its manifest; or empty. It never reads that of a folder.
  [[nodiscard]] StringRef manifestFault() const { return isFolder() ? StringRef() : manifest().malformed(); }

  /// Why the JVM of this release would skip the whole archive, although an older one reads it; or empty.
  [[nodiscard]] virtual StringRef refusedBy(unsigned /*release*/) const { return {}; }

  /// Gives back the memory that reading has paged in. Entries can still be read.
  virtual void releasePages() const = 0;

 protected:
  /// For an archive that is a view of `other`, so that damage is recorded only once.
  static Expected<StringRef> fetchFrom(const Archive& other, const Entry& entry, ReadBuffer& buffer) {
    return other.fetch(entry, buffer);
  }

 private:
  virtual Expected<StringRef> fetch(const Entry& entry, ReadBuffer& buffer) const = 0;

  mutable std::mutex damageMutex_;
  mutable std::optional<Damage> damage_;
};

}  // namespace classlint
