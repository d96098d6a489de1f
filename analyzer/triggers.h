#pragma once

#include "analyzer/analysis.h"

namespace classlint {

/// One use of a class, which initializes it or does not (JVMS 5.5).
struct Trigger {
  Place place;
  UseReason reason = UseReason::New;
};

/// Every use of `subject` by another class, whether or not an entry point reaches it. Active ones come first.
std::vector<Trigger> findTriggers(const Analysis& analysis, const Class& subject);

}  // namespace classlint
