#pragma once

#include "analyzer/input/archive.h"
#include "model/deployment.h"

namespace classlint {

/// Opens each archive once, however many loaders or deployments name it and by whatever path, and keeps it for as
/// long as the store lives. It holds no file descriptor. Safe to use from many threads.
class ArchiveStore {
 public:
  ArchiveStore();
  ~ArchiveStore();

  /// The error is a reason that reads well after the location: "does not exist".
  Expected<const Archive&> open(const Location& location);

  /// Opens these on all cores, so that open() then answers at once.
  void prefetch(ArrayRef<Location> locations);

  /// Adds a file that was read as text to filesRead().
  void noteRead(const std::string& path);
  /// The paths of what was asked for on disk, whether or not it opened.
  [[nodiscard]] std::vector<std::string> filesRead() const;

  /// For what could not be looked into while a layout was being found, and so may have been taken for empty.
  void noteProblem(const Location& location, std::string reason);
  std::vector<InputProblem> takeProblems();

  /// Of all that have been opened. No other thread may be opening one.
  [[nodiscard]] size_t entryCount() const;

  /// Fails if a file that was opened has since been rewritten or replaced, so that what was read cannot be trusted.
  Error checkUnchanged() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace classlint
