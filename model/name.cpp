#include "model/name.h"

#include <algorithm>

#include "model/hash.h"

namespace classlint {
namespace {

uint32_t lowBits(char byte, unsigned count) { return static_cast<uint8_t>(byte) & ((1U << count) - 1); }
char continuation(uint32_t bits) { return static_cast<char>(0x80 | (bits & 0x3F)); }

}  // namespace

std::string Name::dotted() const { return classlint::dotted(text()); }

NameTable::NameTable() : buckets_(kBuckets) {}

Name RecentNames::intern(StringRef text) { return intern(text, hashOf(text)); }

Name NameTable::intern(StringRef text) { return intern(text, hashOf(text)); }

Name NameTable::intern(StringRef text, uint64_t hash) {
  const auto check = static_cast<uint32_t>(hash >> 32);
  std::atomic<const Name::Record*>& bucket = buckets_[hash % kBuckets];
  const Name::Record* head = bucket.load(std::memory_order_acquire);
  Name::Record* added = nullptr;
  while (true) {
    for (const Name::Record* record = head; record != nullptr; record = record->next) {
      if (record->hash == check && record->text() == text) return Name(record);
    }
    if (added == nullptr) {
      // Interning a package interns the one above it, so a name of endless segments is cut off from its package.
      constexpr size_t kMostSegments = 256;
      const size_t slash = text.count('/') < kMostSegments ? text.rfind('/') : StringRef::npos;
      const Name package = text.empty() ? Name() : intern(text.take_front(slash == StringRef::npos ? 0 : slash));
      added = arena_.local().array<Name::Record>(2 + text.size() / sizeof(Name::Record)).data();
      *added = {nullptr, text.empty() ? added : package.record_, check, static_cast<uint32_t>(text.size())};
      std::copy(text.begin(), text.end(), reinterpret_cast<char*>(added + 1));
    }
    added->next = head;
    if (bucket.compare_exchange_strong(head, added, std::memory_order_acq_rel)) return Name(added);
  }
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
