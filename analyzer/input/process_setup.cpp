#include "analyzer/input/process_setup.h"

#include <cstdlib>

#include "analyzer/input/mapped_file.h"

namespace classlint {

void prepareProcessForArchives(int failureStatus) {
  MappedFile::exitOnTruncation(failureStatus);
#ifdef __GLIBC__
  // libzip converts every entry's time, and without TZ glibc looks at /etc/localtime for each. No time is ever shown.
  setenv("TZ", "UTC0", /*replace=*/1);
#endif
}

}  // namespace classlint
