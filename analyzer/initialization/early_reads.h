#pragma once

#include "analyzer/initialization/ways_in.h"

namespace classlint {

/// A static field that is read while its class is initializing, before the initializer assigns it. The reader is not
/// made to wait, since it is the same thread (JVMS 5.5, step 3).
struct EarlyRead {
  Member field;
  std::vector<const Class*> classes;  ///< Those being initialized then. The first is the one to touch first.
  Frames frames;
  Place assignment;
};

/// At most one for each field and way into its cycle.
std::vector<EarlyRead> findEarlyReads(const InitializerCycles& cycles, const Analysis& analysis);

}  // namespace classlint
