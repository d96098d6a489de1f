#include "cli/console_progress.h"

#include <llvm/Support/Process.h>

namespace classlint {
namespace {

/// Also the delay before the first drawing, so that a short scan draws nothing.
constexpr std::chrono::milliseconds kRedraw(100);
constexpr size_t kBarWidth = 30;

}  // namespace

bool isInteractive(const raw_ostream& stream) {
  const auto terminal = llvm::sys::Process::GetEnv("TERM");
  return stream.is_displayed() && (!terminal || *terminal != "dumb");
}

ConsoleProgress::ConsoleProgress(raw_ostream& err) : err_(err), interactive_(isInteractive(err)) {}

void ConsoleProgress::scanned(size_t done, size_t total) {
  if (!interactive_) return;
  if (done >= total) {
    clear();
    return;
  }
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return;
  if (!std::exchange(scanning_, true)) nextDraw_ = Clock::now() + kRedraw;
  if (Clock::now() < nextDraw_) return;
  nextDraw_ = Clock::now() + kRedraw;
  const size_t filled = kBarWidth * done / total;
  const std::string bar = format("[{0}{1}] {2:N} of {3:N} classes", std::string(filled, '='),
                                 std::string(kBarWidth - filled, ' '), done, total);
  drawnWidth_ = std::max(drawnWidth_, bar.size());
  err_ << "\r" + bar;
}

void ConsoleProgress::finished(StringRef phase, std::chrono::nanoseconds took) {
  const std::scoped_lock lock(mutex_);
  const auto known = llvm::find_if(phases_, [&](const auto& each) { return each.first == phase; });
  if (known == phases_.end()) {
    phases_.emplace_back(phase, took);
  } else {
    known->second += took;
  }
}

void ConsoleProgress::clear() {
  const std::scoped_lock lock(mutex_);
  if (drawnWidth_ != 0) err_ << "\r" + std::string(drawnWidth_, ' ') + "\r";
  drawnWidth_ = 0;
  scanning_ = false;
}

void ConsoleProgress::writeTimings() {
  finished("total", Clock::now() - start_);
  for (const auto& [phase, took] : phases_) {
    err_ << format("{0,9:f1} ms  {1}\n", std::chrono::duration<double, std::milli>(took).count(), phase);
  }
}

}  // namespace classlint
