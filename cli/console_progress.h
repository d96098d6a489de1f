#pragma once

#include <mutex>

#include "model/progress.h"
#include "reports/terminal.h"

namespace classlint {

/// Draws a bar while classes are scanned, if its stream is a terminal, and remembers each phase's time.
class ConsoleProgress : public Progress {
 public:
  explicit ConsoleProgress(raw_ostream& err);

  void scanned(size_t done, size_t total) override;
  void finished(StringRef phase, std::chrono::nanoseconds took) override;

  /// Takes the bar off the screen.
  void clear();
  void writeTimings();

 private:
  using Clock = std::chrono::steady_clock;

  raw_ostream& err_;
  bool interactive_;
  std::mutex mutex_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point nextDraw_;
  size_t drawnWidth_ = 0;
  bool scanning_ = false;
  std::vector<std::pair<std::string, std::chrono::nanoseconds>> phases_;
};

/// Whether a person is watching this stream, on a terminal that can move the cursor and show colour.
bool isInteractive(const raw_ostream& stream);

}  // namespace classlint
