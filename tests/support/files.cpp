#include "tests/support/files.h"

#include <gtest/gtest.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <zip.h>

namespace classlint::test {
namespace {

namespace fs = llvm::sys::fs;

void require(std::error_code error, const std::string& path) {
  if (error) throw std::system_error(error, path);
}

void createParent(const std::string& path) {
  require(fs::create_directories(llvm::sys::path::parent_path(path)), path);
}

}  // namespace

Files merge(Files first, const Files& second) {
  first.insert(second.begin(), second.end());
  return first;
}

std::string readFile(const std::string& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path);
  require(buffer.getError(), path);
  return (*buffer)->getBuffer().str();
}

Files readTree(const std::string& folder) {
  Files files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end && !error; entry.increment(error)) {
    if (fs::is_directory(entry->path())) continue;
    const StringRef relative = StringRef(entry->path()).drop_front(folder.size()).ltrim("/\\");
    files[llvm::sys::path::convert_to_slash(relative)] = readFile(entry->path());
  }
  require(error, folder);
  return files;
}

void writeFile(const std::string& path, StringRef contents) {
  createParent(path);
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  require(error, path);
  out << contents;
}

void writeTree(const std::string& folder, const Files& files) {
  require(fs::create_directories(folder), folder);
  for (const auto& [name, contents] : files) writeFile(format("{0}/{1}", folder, name), contents);
}

void writeJar(const std::string& path, const Files& files) {
  if (files.empty()) {  // libzip writes no file for an empty archive.
    writeFile(path, std::string("PK\5\6") + std::string(18, '\0'));
    return;
  }
  createParent(path);
  zip_t* const jar = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  if (jar == nullptr) throw std::runtime_error("cannot create " + path);
  bool written = true;
  for (const auto& [name, contents] : files) {
    zip_source_t* const source = zip_source_buffer(jar, contents.data(), contents.size(), 0);
    written &= zip_file_add(jar, name.c_str(), source, ZIP_FL_ENC_UTF_8) >= 0;
  }
  if (zip_close(jar) != 0 || !written) throw std::runtime_error("cannot write " + path);
}

std::string sourcePath(StringRef relative) { return CLASSLINT_SOURCE_DIR "/" + relative.str(); }

TempDir::TempDir() {
  llvm::SmallString<128> created;
  llvm::SmallString<128> real;
  require(fs::createUniqueDirectory("classlint-test", created), "a temporary folder");
  require(fs::real_path(created, real), created.c_str());
  path_ = real.str();
}

TempDir::~TempDir() { EXPECT_FALSE(fs::remove_directories(path_)) << path_; }

std::string TempDir::file(StringRef relative, StringRef contents) const {
  writeFile(*this / relative, contents);
  return *this / relative;
}

std::string TempDir::tree(StringRef relative, const Files& files) const {
  writeTree(*this / relative, files);
  return *this / relative;
}

std::string TempDir::jar(StringRef relative, const Files& files) const {
  writeJar(*this / relative, files);
  return *this / relative;
}

}  // namespace classlint::test
