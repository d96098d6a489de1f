#pragma once

#include <map>
#include <mutex>
#include <typeindex>

#include "analyzer/analysis.h"

namespace classlint {

/// What several rules derive from an analysis, made once by whichever asks first. Safe for many threads.
class SharedFacts {
 public:
  explicit SharedFacts(const Analysis& analysis) : analysis_(analysis) {}

  /// `Fact` is made from the analysis.
  template <typename Fact>
  const Fact& get() {
    Slot& slot = slotOf(typeid(Fact));
    std::call_once(slot.made, [&] { slot.fact = std::make_shared<Fact>(analysis_); });
    return *static_cast<const Fact*>(slot.fact.get());
  }

 private:
  struct Slot {
    std::once_flag made;
    std::shared_ptr<const void> fact;
  };
  Slot& slotOf(std::type_index type) {
    const std::scoped_lock lock(mutex_);
    return slots_[type];
  }

  const Analysis& analysis_;
  std::mutex mutex_;
  std::map<std::type_index, Slot> slots_;
};

}  // namespace classlint
