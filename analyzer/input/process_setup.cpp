#include "analyzer/input/process_setup.h"

#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "analyzer/input/mapped_file.h"

namespace classlint {

void prepareProcessForArchives(int failureStatus) {
  MappedFile::exitOnTruncation(failureStatus);
#ifdef __GLIBC__
  // libzip converts every entry's time, and without TZ glibc looks at /etc/localtime for each. No time is ever shown.
  setenv("TZ", "UTC0", /*replace=*/1);
  // libzip's memory for one directory is freed before the next is read. Giving it back each time costs page faults.

  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TOP_PAD, 4 << 20);
#endif
}

}  // namespace classlint
