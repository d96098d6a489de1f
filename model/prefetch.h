// A large run mostly waits for memory, so its hot loops ask ahead for what they will read. No result depends on this.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include "model/basics.h"

namespace classlint {

/// Starts to bring memory into the cache. An address that is not mapped, such as null, does no harm but is slow.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  asm volatile("");  // Or GCC takes a function that only prefetches for one without effect, and drops its calls.
#endif
}

/// The same for every line of memory that some items lie in.
template <typename T>
void prefetchAll(ArrayRef<T> items) {
  constexpr size_t kLine = 64;
  const auto* bytes = reinterpret_cast<const char*>(items.data());
  const size_t size = items.size() * sizeof(T);
  for (size_t at = 0; at < size; at += kLine) prefetch(bytes + at);
  if (size != 0) prefetch(bytes + size - 1);
}

/// The same for the place where a map first looks for a key.
template <typename Key, typename Value>
void prefetchBucket(const llvm::DenseMap<Key, Value>& map, const Key& key) {
  using Bucket = typename llvm::DenseMap<Key, Value>::value_type;
  if (const size_t count = map.getMemorySize() / sizeof(Bucket); count != 0) {
    prefetch(static_cast<const Bucket*>(map.getPointerIntoBucketsArray()) +
             (llvm::DenseMapInfo<Key>::getHashValue(key) & (count - 1)));
  }
}

/// Passes each item through the stages in order, each stage some items behind the one before. So what one stage
/// prefetches has arrived when the next reads it.
template <size_t kLead = 4, typename Items, typename... Stages>
void pipeline(const Items& items, Stages&&... stages) {
  const size_t count = items.size();
  for (size_t front = 0; front < count + (sizeof...(stages) - 1) * kLead; ++front) {
    size_t position = front + kLead;  // Before the first item, it wraps round to past the last.
    (((position -= kLead) < count ? stages(items[position]) : void()), ...);
  }
}

}  // namespace classlint
