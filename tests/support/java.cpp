#include "tests/support/java.h"

#include <array>
#include <cstdlib>

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MD5.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

namespace classlint::test {
namespace {

namespace fs = llvm::sys::fs;

constexpr std::array kQuickStart = {"-XX:TieredStopAtLevel=1", "-Xshare:auto", "-XX:+UseSerialGC", "-XX:-UsePerfData"};

std::string variable(const std::string& name) {
  const char* const value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

JdkHome openJdk(const std::string& path) {
  // Some builds have no `release` file. The launcher answers this without starting a JVM.
  JdkHome jdk{path};
  const Outcome outcome = mustRun({jdk.tool("java"), "-fullversion"});
  StringRef version = StringRef(outcome.err).split("full version \"").second;
  version.consume_front("1.");
  if (version.consumeInteger(10, jdk.release)) throw std::runtime_error("no version in: " + outcome.err);
  return jdk;
}

std::string homeOfCompilerOnPath() {
  const auto javac = llvm::sys::findProgramByName("javac");
  llvm::SmallString<128> real;
  if (!javac || fs::real_path(*javac, real)) throw std::runtime_error("the tests need a JDK: set JAVA_HOME");
  return llvm::sys::path::parent_path(llvm::sys::path::parent_path(real)).str();
}

/// The folder that holds, or will hold, the classes of a compilation.
std::string cacheFolder(const Compilation& compilation, const JdkHome& jdk) {
  llvm::MD5 hash;
  const auto add = [&](const std::string& text) { hash.update(std::to_string(text.size()) + ":" + text); };
  add(jdk.path);
  add(llvm::join(compilation.options, "\n"));
  for (const Files* files : {&compilation.sources, &compilation.against}) {
    add(std::to_string(files->size()));
    for (const auto& [name, contents] : *files) {
      add(name);
      add(contents);
    }
  }
  llvm::MD5::MD5Result digest;
  hash.final(digest);
  const std::string root = variable("CLASSLINT_TEST_CACHE");
  return format("{0}/{1}", root.empty() ? CLASSLINT_BINARY_DIR "/java-cache" : root, digest.digest());
}

/// Fills a folder beside its place in the cache and then renames it, since other test processes share the cache.
class PendingFolder {
 public:
  explicit PendingFolder(std::string target) : target_(std::move(target)) {
    llvm::SmallString<128> path;
    fs::createUniquePath(target_ + ".%%%%%%%%", path, /*MakeAbsolute=*/false);
    path_ = path.str();
    writeTree(path_, {});
  }
  ~PendingFolder() { EXPECT_FALSE(fs::remove_directories(path_)); }
  PendingFolder(const PendingFolder&) = delete;
  PendingFolder& operator=(const PendingFolder&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }

  void publish() const {
    if (fs::rename(path_, target_) && !fs::exists(target_)) throw std::runtime_error("cannot create " + target_);
  }

 private:
  std::string target_;
  std::string path_;
};

/// Lays out a compilation under `work`, and returns javac's arguments; none if there is nothing to compile.
std::vector<std::string> prepare(const Compilation& compilation, const std::string& work, const std::string& output) {
  std::vector<std::string> arguments;
  for (const auto& [name, contents] : compilation.sources) {
    const bool isSource = endsWith(name, ".java");
    const std::string path = format("{0}/{1}", isSource ? work + "/src" : output, name);
    writeFile(path, contents);
    if (isSource) arguments.push_back(path);
  }
  if (arguments.empty()) return {};
  writeTree(work + "/against", compilation.against);
  llvm::append_range(arguments, compilation.options);
  arguments.insert(arguments.end(),
                   {"-g", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-cp", work + "/against", "-d", output});
  return arguments;
}

}  // namespace

std::string JdkHome::tool(StringRef name) const {
  const std::string folder = path + "/bin";
  const auto program = llvm::sys::findProgramByName(name, {folder});
  if (!program) throw std::runtime_error(format("{0} has no {1}", folder, name));
  return *program;
}

const JdkHome& defaultJdk() {
  static const JdkHome kJdk = openJdk(variable("JAVA_HOME").empty() ? homeOfCompilerOnPath() : variable("JAVA_HOME"));
  return kJdk;
}

std::optional<JdkHome> findJdk(unsigned release) {
  if (const std::string path = variable(format("JDK{0}", release)); !path.empty()) return JdkHome{path, release};
  if (defaultJdk().release == release) return defaultJdk();
  return std::nullopt;
}

std::string compileProgram(StringRef source, const JdkHome& jdk) {
  const Compilation compilation{.sources = {{llvm::sys::path::filename(source).str(), readFile(sourcePath(source))}}};
  std::string folder = cacheFolder(compilation, jdk);
  if (fs::exists(folder)) return folder;
  const TempDir work;
  const PendingFolder output(folder);
  std::vector<std::string> command = {jdk.tool("javac")};
  for (const char* option : kQuickStart) command.push_back(format("-J{0}", option));
  llvm::append_range(command, prepare(compilation, work.path(), output.path()));
  mustRun(command);
  output.publish();
  return folder;
}

std::vector<Files> compileAll(const std::vector<Compilation>& compilations, const JdkHome& jdk) {
  const TempDir work;
  std::vector<std::string> folders;
  std::map<std::string, PendingFolder> pending;
  std::string jobs;
  for (const Compilation& compilation : compilations) {
    const std::string& folder = folders.emplace_back(cacheFolder(compilation, jdk));
    if (pending.contains(folder) || fs::exists(folder)) continue;
    const PendingFolder& output = pending.try_emplace(folder, folder).first->second;
    const auto arguments = prepare(compilation, work / std::to_string(pending.size()), output.path());
    if (!arguments.empty()) jobs += llvm::join(arguments, "\t") + "\n";
  }
  if (!jobs.empty()) {
    const std::string program = compileProgram("tests/support/java/CompileAll.java", jdk);
    const Outcome javac = runJava({"-cp", program, "CompileAll"}, {.input = jobs, .timeoutSeconds = 3600}, jdk);
    if (javac.status != 0) throw std::runtime_error("javac failed:\n" + javac.err);
  }
  for (const auto& [folder, output] : pending) output.publish();
  std::vector<Files> results;
  results.reserve(folders.size());
  for (const std::string& folder : folders) results.push_back(readTree(folder));
  return results;
}

Files compile(const Compilation& compilation, const JdkHome& jdk) { return compileAll({compilation}, jdk).front(); }

Outcome runJava(const std::vector<std::string>& arguments, const RunOptions& options, const JdkHome& jdk) {
  std::vector<std::string> command = {jdk.tool("java")};
  llvm::append_range(command, kQuickStart);
  llvm::append_range(command, arguments);
  return run(command, options);
}

}  // namespace classlint::test
