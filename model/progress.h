#pragma once

#include <chrono>

#include "model/basics.h"

namespace classlint {

/// Hears how a run is going. This one ignores it all. Calls come from any thread.
class Progress {
 public:
  virtual ~Progress() = default;
  /// `done` of `total` class files have been scanned.
  virtual void scanned(size_t /*done*/, size_t /*total*/) {}
  /// Phases may overlap.
  virtual void finished(StringRef /*phase*/, std::chrono::nanoseconds /*took*/) {}
};

/// Times a phase for as long as it lives.
class Phase {
 public:
  Phase(Progress& progress, StringRef name) : progress_(progress), name_(name) {}
  ~Phase() { progress_.finished(name_, std::chrono::steady_clock::now() - start_); }
  Phase(const Phase&) = delete;
  Phase& operator=(const Phase&) = delete;

 private:
  Progress& progress_;
  StringRef name_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace classlint
