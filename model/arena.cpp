#include "model/arena.h"

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace classlint {

void* SlabSource::Allocate(size_t size, size_t alignment) {
  void* slab = ::operator new(size, alignmentOf(size, alignment));
#ifdef MADV_HUGEPAGE
  if (size >= kHugePage) madvise(slab, size, MADV_HUGEPAGE);
#endif
  return slab;
}

void SlabSource::Deallocate(const void* slab, size_t size, size_t alignment) {
  ::operator delete(const_cast<void*>(slab), alignmentOf(size, alignment));
}

}  // namespace classlint
