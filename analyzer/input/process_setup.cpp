#include "analyzer/input/process_setup.h"

#include <chrono>
#include <ctime>

#include "analyzer/input/mapped_file.h"

#ifdef __GLIBC__
#include <malloc.h>

/// Stands in for glibc's, and keeps to UTC. libzip converts the time of every entry, though none is ever shown, and
/// glibc's takes a lock and looks up the time zone for each.
extern "C" time_t mktime(tm* time) noexcept {
  namespace chrono = std::chrono;
  const chrono::year_month month = chrono::year(1900 + time->tm_year) / 1 + chrono::months(time->tm_mon);
  return (chrono::sys_days(month / 1) + chrono::days(time->tm_mday - 1) + chrono::hours(time->tm_hour) +
          chrono::minutes(time->tm_min) + chrono::seconds(time->tm_sec))
      .time_since_epoch()
      .count();
}
#endif

namespace classlint {

void prepareProcessForArchives(int failureStatus) {
  MappedFile::exitOnTruncation(failureStatus);
#ifdef __GLIBC__
  // libzip's memory for one directory is freed before the next is read. Giving it back each time costs page faults.
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TOP_PAD, 4 << 20);
  mallopt(M_MXFAST, 0);
#endif
}

}  // namespace classlint
