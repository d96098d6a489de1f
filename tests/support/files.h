// Files, folders and jars for tests. A helper that cannot do its job throws, which fails the test.
#pragma once

#include <map>
#include <stdexcept>

#include "model/basics.h"

namespace classlint::test {

/// A tree of files in memory: contents by relative path, with forward slashes.
using Files = std::map<std::string, std::string>;

/// The files of both. Where both have a path, `first` wins.
Files merge(Files first, const Files& second);

std::string readFile(const std::string& path);
Files readTree(const std::string& folder);

/// These create the folders above what they write.
void writeFile(const std::string& path, StringRef contents);
void writeTree(const std::string& folder, const Files& files);
void writeJar(const std::string& path, const Files& files);

/// A path in the source tree, such as "fixtures/example".
std::string sourcePath(StringRef relative);

/// A new folder, removed with all that it holds. The writers return the absolute path of what they wrote.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  std::string operator/(StringRef relative) const { return path_ + "/" + relative.str(); }

  std::string file(StringRef relative, StringRef contents) const;
  std::string tree(StringRef relative, const Files& files) const;
  std::string jar(StringRef relative, const Files& files) const;

 private:
  std::string path_;
};

/// The value, or an exception with the error's message.
template <typename T>
T must(Expected<T> result) {
  if (!result) throw std::runtime_error(llvm::toString(result.takeError()));
  return std::move(*result);
}

/// The error's message, or "(no error)".
template <typename T>
std::string errorOf(Expected<T> result) {
  return result ? "(no error)" : llvm::toString(result.takeError());
}

}  // namespace classlint::test
