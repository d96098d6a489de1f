#pragma once

#include "analyzer/analysis.h"

namespace classlint {

/// A line of -Xlog:class+load,class+init.
struct TraceEvent {
  /// A class loads after its supertypes do. It initializes where its own initializer starts, or would.
  enum class Kind : uint8_t { Load, Initialize };
  struct Cause {
    StringRef reason;  ///< Static text.
    /// The instruction; or the class whose supertype this is, or whose verification needs it; or nothing.
    Place place;
  };

  Kind kind = Kind::Load;
  const Class* subject = nullptr;
  Cause cause;
  unsigned depth = 0;  ///< How many initializers are running.
  bool isCertain = false;
};

/// What loads and initializes from the entry points on, in order and each once. Of the JDK's classes, it can show
/// those that other code uses.
std::vector<TraceEvent> predictTrace(const Analysis& analysis, bool withJdk);

}  // namespace classlint
