// Runs other programs. The working directory and the environment belong to the process, so use one thread.
#pragma once

#include <map>
#include <ostream>

#include <llvm/Support/JSON.h>

#include "model/basics.h"

namespace classlint::test {

/// Values by name; no value means unset.
using Environment = std::map<std::string, std::optional<std::string>>;

/// Changes environment variables for as long as it lives.
class ScopedEnvironment {
 public:
  explicit ScopedEnvironment(const Environment& changes);
  ~ScopedEnvironment();
  ScopedEnvironment(const ScopedEnvironment&) = delete;
  ScopedEnvironment& operator=(const ScopedEnvironment&) = delete;

 private:
  Environment saved_;
};

/// Changes the working directory for as long as it lives. An empty path changes nothing.
class ScopedDirectory {
 public:
  explicit ScopedDirectory(const std::string& path);
  ~ScopedDirectory();
  ScopedDirectory(const ScopedDirectory&) = delete;
  ScopedDirectory& operator=(const ScopedDirectory&) = delete;

 private:
  std::string saved_;
};

struct RunOptions {
  std::string directory;
  Environment environment;
  std::string input;
  unsigned timeoutSeconds = 600;
};

struct Outcome {
  int status = 0;  ///< Negative if it crashed or timed out.
  std::string out;
  std::string err;

  /// Standard output as a JSON object. Throws, with both streams, if it is none.
  [[nodiscard]] llvm::json::Object json() const;
};

std::ostream& operator<<(std::ostream& out, const Outcome& outcome);

/// `command` starts with the program's path.
Outcome run(const std::vector<std::string>& command, const RunOptions& options = {});

/// Like run, but throws unless the program succeeds.
Outcome mustRun(const std::vector<std::string>& command, const RunOptions& options = {});

/// Joins paths as a class path.
std::string joinPaths(const std::vector<std::string>& paths);

}  // namespace classlint::test
