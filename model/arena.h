#pragma once

#include <memory>
#include <new>
#include <type_traits>

#include <llvm/Support/Allocator.h>
#include <tbb/enumerable_thread_specific.h>

#include "model/basics.h"

namespace classlint {

/// Where an arena's slabs come from. Large ones ask for huge pages where the system has them, which saves page
/// faults and TLB misses.
class SlabSource : public llvm::AllocatorBase<SlabSource> {
 public:
  // NOLINTBEGIN(readability-identifier-naming): LLVM's allocator interface.
  static void* Allocate(size_t size, size_t alignment);
  static void Deallocate(const void* slab, size_t size, size_t alignment);
  // NOLINTEND(readability-identifier-naming)

 private:
  static constexpr size_t kHugePage = size_t{1} << 21;
  static std::align_val_t alignmentOf(size_t size, size_t least) {
    return std::align_val_t{size >= kHugePage ? kHugePage : least};
  }
};

/// Memory for objects that need no destructor, all freed at once.
class Arena {
 public:
  template <typename T>
  llvm::MutableArrayRef<T> array(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (count == 0) return {};
    T* items = allocator_.Allocate<T>(count);
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  template <typename T>
  ArrayRef<T> copy(ArrayRef<T> items) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (items.empty()) return {};
    T* copied = allocator_.Allocate<T>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), copied);
    return {copied, items.size()};
  }

  StringRef copy(StringRef text) { return {copy(ArrayRef<char>(text.data(), text.size())).data(), text.size()}; }

  template <typename T, typename... Arguments>
  T& make(Arguments&&... arguments) {
    static_assert(std::is_trivially_destructible_v<T>);
    return *new (allocator_.Allocate<T>()) T(std::forward<Arguments>(arguments)...);
  }

 private:
  /// Slabs start small, for a small class path, and double each time.
  static constexpr size_t kFirstSlab = size_t{1} << 18;
  llvm::BumpPtrAllocatorImpl<SlabSource, kFirstSlab, kFirstSlab, 1> allocator_;
};

/// One arena for each thread, from `local()`.
using SharedArena = tbb::enumerable_thread_specific<Arena>;

}  // namespace classlint
