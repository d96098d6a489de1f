#pragma once

#include <cstring>
#include <memory>
#include <type_traits>

#include <llvm/Support/Allocator.h>
#include <tbb/enumerable_thread_specific.h>

#include "model/basics.h"

namespace classlint {

/// Memory for objects that need no destructor, all freed at once.
class Arena {
 public:
  template <typename T>
  llvm::MutableArrayRef<T> array(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (count == 0) return {};
    T* items = allocator_.Allocate<T>(count);
    if constexpr (std::is_trivial_v<T>) {
      std::memset(items, 0, count * sizeof(T));
    } else {
      std::uninitialized_value_construct_n(items, count);
    }
    return {items, count};
  }

  template <typename T>
  ArrayRef<T> copy(ArrayRef<T> items) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (items.empty()) return {};
    T* copied = allocator_.Allocate<T>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), copied);
    return ArrayRef<T>(copied, items.size());
  }

  StringRef copy(StringRef text) { return {copy(ArrayRef<char>(text.data(), text.size())).data(), text.size()}; }

  template <typename T, typename... Arguments>
  T& make(Arguments&&... arguments) {
    static_assert(std::is_trivially_destructible_v<T>);
    return *new (allocator_.Allocate<T>()) T(std::forward<Arguments>(arguments)...);
  }

 private:
  /// Slabs whose pages are all there at once, which is cheaper than a fault for each.
  struct SlabSource : llvm::MallocAllocator {
    void* Allocate(size_t size, size_t alignment);  // NOLINT(readability-identifier-naming): LLVM's interface.
  };

  llvm::BumpPtrAllocatorImpl<SlabSource, size_t{1} << 19> allocator_;
};

/// One arena for each thread, from `local()`. A leak checker cannot see into the memory of oneTBB's own allocator.
using SharedArena = tbb::enumerable_thread_specific<Arena, std::allocator<Arena>>;

}  // namespace classlint
