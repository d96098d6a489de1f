// The whole analysis and every rule, over class files laid end to end and shared out between two loaders.
#include "analyzer/analysis.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "analyzer/deployment/describe.h"
#include "rules/rule.h"

namespace classlint {
namespace {

constexpr llvm::StringLiteral kMagic = "\xCA\xFE\xBA\xBE";
constexpr llvm::StringLiteral kConfiguration = R"(
classpath = ["parent"]
[[loader]]
name = "child"
delegation = "child-first"
classpath = ["child"]
[[entry]]
loader = "child"
classes = ["**"]
)";

void write(const std::string& path, StringRef content) {
  std::error_code error = llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path));
  llvm::raw_fd_ostream out(path, error);
  if (!error) out << content;
}

/// Each goes where its own name says: to the parent, the child, or both, by turns.
void layOut(StringRef input, const std::string& folder) {
  SmallVector<StringRef, 16> parts;
  input.split(parts, kMagic, 16, false);
  for (size_t n = 0; n < parts.size(); ++n) {
    const std::string bytes = kMagic.str() + parts[n].str();
    ClassFile file;
    const auto isPlain = [](char character) {
      return llvm::isAlnum(character) || character == '/' || character == '$';
    };
    if (llvm::errorToBool(file.parse(bytes)) || file.name().size() > 100 || !llvm::all_of(file.name(), isPlain))
      continue;
    if (n % 3 != 0) write(format("{0}/parent/{1}.class", folder, file.name()), bytes);
    if (n % 3 != 1) write(format("{0}/child/{1}.class", folder, file.name()), bytes);
  }
  write(folder + "/classlint.toml", kConfiguration);
}

void analyze(const std::string& folder) {
  Workspace workspace;
  Expected<Description> description =
      describeDeployment({.config = folder + "/classlint.toml"}, {}, workspace.archives());
  // No input bears on this: it fails where there is no JDK.
  if (!description) llvm::report_fatal_error(description.takeError());
  Progress progress;
  auto analysis = Analysis::run(workspace, description->deployment, *description->jdk, progress);
  if (llvm::errorToBool(analysis.takeError())) return;
  Report report = runRules(**analysis, {});
  groupByCause(report);
}

}  // namespace
}  // namespace classlint

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  llvm::SmallString<128> folder;
  if (llvm::sys::fs::createUniqueDirectory("classlint-fuzz", folder)) std::abort();
  classlint::layOut({data, size}, folder.str().str());
  classlint::analyze(folder.str().str());
  if (llvm::sys::fs::remove_directories(folder)) std::abort();
  return 0;
}
