#include "model/arena.h"

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

#include <llvm/Support/Process.h>

namespace classlint {

void* Arena::SlabSource::Allocate(size_t size, size_t alignment) {
  void* slab = MallocAllocator::Allocate(size, alignment);
#ifdef MADV_POPULATE_WRITE
  const size_t pageSize = llvm::sys::Process::getPageSizeEstimate();
  if (void* pages = slab; std::align(pageSize, pageSize, pages, size) != nullptr)
    madvise(pages, size - size % pageSize, MADV_POPULATE_WRITE);
#endif
  return slab;
}

}  // namespace classlint
