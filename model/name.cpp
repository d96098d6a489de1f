#include "model/name.h"

#include <algorithm>
#include <bit>
#include <thread>

#include "model/hash.h"

namespace classlint {
namespace {

uint32_t lowBits(char byte, unsigned count) { return static_cast<uint8_t>(byte) & ((1U << count) - 1); }
char continuation(uint32_t bits) { return static_cast<char>(0x80 | (bits & 0x3F)); }

}  // namespace

std::string Name::dotted() const { return classlint::dotted(text()); }

// A third full at most. The JDK's names come on top of those that a small class path has.
NameTable::NameTable(size_t expected) : firstMask_(std::bit_ceil(3 * (expected + 8192)) - 1), first_(slotsOf(0)) {}

NameTable::Slot* NameTable::slotsOf(size_t level) {
  std::call_once(allocated_.at(level),
                 [&] { levels_[level] = arena_.local().array<Slot>((firstMask_ + 1) << 2 * level).data(); });
  return levels_[level];
}

Name NameTable::intern(StringRef text) { return intern(text, hashOf(text)); }

const Name::Record* NameTable::search(StringRef text, uint64_t hash) {
  constexpr size_t kNeighbours = 40;
  const uint64_t mark = std::max<uint64_t>(hash, 1);
  const Name::Record* made = nullptr;
  for (size_t level = 0;; ++level) {
    Slot* const slots = level == 0 ? first_ : slotsOf(level);
    for (size_t step = 0; step < kNeighbours; ++step) {
      Slot& slot = slots[(hash + step) & (((firstMask_ + 1) << 2 * level) - 1)];
      uint64_t present = slot.hash().load(std::memory_order_relaxed);
      if (present == 0) {
        if (made == nullptr) made = makeRecord(text);
        if (slot.hash().compare_exchange_strong(present, mark)) {
          slot.record().store(made, std::memory_order_release);
          return made;
        }
      }
      if (present != mark) continue;
      while (slot.record().load(std::memory_order_acquire) == nullptr) std::this_thread::yield();
      return slot.record().load(std::memory_order_relaxed);
    }
  }
}

const Name::Record* NameTable::makeRecord(StringRef text) {
  // Interning a package interns the one above it, so a name of endless segments is cut off from its package.
  constexpr size_t kMostSegments = 256;
  const bool hasPackage = text.size() < kMostSegments || text.count('/') < kMostSegments;
  const size_t slash = hasPackage ? text.rfind('/') : StringRef::npos;
  const Name package = text.empty() ? Name() : intern(text.take_front(slash == StringRef::npos ? 0 : slash));
  Name::Record* record = arena_.local().array<Name::Record>(2 + text.size() / sizeof(Name::Record)).data();
  *record = {text.empty() ? record : package.record_, text.size()};
  std::copy(text.begin(), text.end(), reinterpret_cast<char*>(record + 1));
  return record;
}

std::string dotted(StringRef internalName) {
  std::string text = fromModifiedUtf8(internalName);
  std::replace(text.begin(), text.end(), '/', '.');
  return text;
}

std::string slashed(StringRef dottedName) {
  std::string text = toModifiedUtf8(dottedName);
  std::replace(text.begin(), text.end(), '.', '/');
  return text;
}

std::string fromModifiedUtf8(StringRef text) {
  if (!text.contains('\xED')) return text.str();
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    const StringRef pair = text.substr(at, 6);
    if (pair.size() < 6 || pair[0] != '\xED' || (pair[1] & 0xF0) != 0xA0 || pair[3] != '\xED') {
      result += text[at];
      continue;
    }
    const uint32_t point = 0x10000 + (lowBits(pair[1], 4) << 16 | lowBits(pair[2], 6) << 10 | lowBits(pair[4], 4) << 6 |
                                      lowBits(pair[5], 6));
    result += {static_cast<char>(0xF0 | point >> 18), continuation(point >> 12), continuation(point >> 6),
               continuation(point)};
    at += 5;
  }
  return result;
}

std::string toModifiedUtf8(StringRef text) {
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    if ((text[at] & 0xF8) != 0xF0 || at + 4 > text.size()) {
      result += text[at];
      continue;
    }
    const uint32_t point = (lowBits(text[at], 3) << 18 | lowBits(text[at + 1], 6) << 12 |
                            lowBits(text[at + 2], 6) << 6 | lowBits(text[at + 3], 6)) -
                           0x10000;
    for (const uint32_t unit : {0xD800 | point >> 10, 0xDC00 | (point & 0x3FF)}) {
      result += {'\xED', continuation(unit >> 6), continuation(unit)};
    }
    at += 3;
  }
  return result;
}

}  // namespace classlint
