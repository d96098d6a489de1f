#pragma once

#include <gmock/gmock.h>

#include "analyzer/input/archive_store.h"
#include "tests/support/java.h"

namespace classlint::test {

/// A test that runs once for each JDK that is at hand, given its release.
using OnEachJdk = testing::TestWithParam<unsigned>;
inline const auto kEachJdk = testing::Values(8, 11, 17, 21, 25);

/// Writes `files`, and expects `predict` to give for each path the line that Probe.java prints for `question`.
inline void expectAsTheJvm(const JdkHome& jdk, const std::string& question, const Files& files,
                           llvm::function_ref<std::string(const std::string&)> predict) {
  const TempDir dir;
  dir.tree("classes", compile({.sources = {{"Probe.java", readFile(sourcePath("tests/input/Probe.java"))}},
                               .options = {"--release", "8"}}));
  std::vector<std::string> arguments = {"-cp", dir / "classes", "Probe", question};
  for (const auto& [name, content] : files) arguments.push_back(dir.file(name, content));
  const Outcome outcome = runJava(arguments, {}, jdk);
  ASSERT_EQ(outcome.status, 0) << outcome;

  StringRef answers = outcome.out;
  for (const auto& [name, content] : files) {
    const auto [answer, rest] = answers.split('\n');
    EXPECT_EQ(predict(dir / name), answer.rtrim('\r').str()) << name;
    answers = rest;
  }
}

inline const Archive& mustOpen(ArchiveStore& store, const Location& location) {
  Expected<const Archive&> archive = store.open(location);
  if (!archive) throw std::runtime_error(location.text() + " " + llvm::toString(archive.takeError()));
  return *archive;
}

/// The content of an entry, or why it cannot be read.
inline std::string contentOf(const Archive& archive, StringRef name) {
  const Entry* entry = archive.find(name);
  if (entry == nullptr) return "(absent)";
  ReadBuffer buffer;
  Expected<StringRef> content = archive.read(*entry, buffer);
  return content ? content->str() : llvm::toString(content.takeError());
}

}  // namespace classlint::test
