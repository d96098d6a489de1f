#include "tests/support/process.h"

#include <cstdlib>

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include "tests/support/files.h"

namespace classlint::test {
namespace {

void setVariable(const std::string& name, const std::optional<std::string>& value) {
#ifdef _WIN32
  _putenv_s(name.c_str(), value.value_or("").c_str());
#else
  value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
#endif
}

}  // namespace

ScopedEnvironment::ScopedEnvironment(const Environment& changes) {
  for (const auto& [name, value] : changes) {
    const char* const old = std::getenv(name.c_str());
    saved_[name] = old != nullptr ? std::optional<std::string>(old) : std::nullopt;
    setVariable(name, value);
  }
}

ScopedEnvironment::~ScopedEnvironment() {
  for (const auto& [name, value] : saved_) setVariable(name, value);
}

ScopedDirectory::ScopedDirectory(const std::string& path) {
  if (path.empty()) return;
  llvm::SmallString<128> current;
  if (llvm::sys::fs::current_path(current) || llvm::sys::fs::set_current_path(path)) {
    throw std::runtime_error("cannot enter " + path);
  }
  saved_ = current.str();
}

ScopedDirectory::~ScopedDirectory() { EXPECT_FALSE(!saved_.empty() && llvm::sys::fs::set_current_path(saved_)); }

llvm::json::Object Outcome::json() const {
  Expected<llvm::json::Value> value = llvm::json::parse(out);
  if (value && value->getAsObject() != nullptr) return std::move(*value->getAsObject());
  llvm::consumeError(value.takeError());
  throw std::runtime_error("no JSON object on standard output: " + ::testing::PrintToString(*this));
}

std::ostream& operator<<(std::ostream& out, const Outcome& outcome) {
  return out << "status " << outcome.status << "\n--- out\n" << outcome.out << "--- err\n" << outcome.err;
}

Outcome run(const std::vector<std::string>& command, const RunOptions& options) {
  const TempDir streams;
  const std::string in = streams.file("in", options.input);
  const std::string out = streams.file("out", "");
  const std::string err = streams.file("err", "");
  const std::vector<StringRef> arguments(command.begin(), command.end());
  const ScopedEnvironment environment(options.environment);
  const ScopedDirectory directory(options.directory);
  std::string problem;
  const int status =
      llvm::sys::ExecuteAndWait(command.front(), arguments, {}, {StringRef(in), StringRef(out), StringRef(err)},
                                options.timeoutSeconds, 0, &problem);
  return {status, readFile(out), readFile(err) + (status < 0 ? problem : "")};
}

Outcome mustRun(const std::vector<std::string>& command, const RunOptions& options) {
  Outcome outcome = run(command, options);
  if (outcome.status != 0)
    throw std::runtime_error(llvm::join(command, " ") + ": " + ::testing::PrintToString(outcome));
  return outcome;
}

std::string joinPaths(const std::vector<std::string>& paths) {
  return llvm::join(paths, std::string(1, llvm::sys::EnvPathSeparator));
}

}  // namespace classlint::test
