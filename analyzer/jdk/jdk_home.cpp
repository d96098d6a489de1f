#include "analyzer/jdk/jdk_home.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

namespace classlint {
namespace {

namespace fs = llvm::sys::fs;

constexpr StringRef kAdvice = "name a JDK or JRE, 8 or later, with --jdk";

std::optional<JdkHome> homeAt(const std::string& path) {
  if (fs::is_regular_file(path + "/lib/modules")) return JdkHome{path, path + "/lib", true};
  for (const char* lib : {"/jre/lib", "/lib"})
    if (fs::is_regular_file(path + lib + "/rt.jar")) return JdkHome{path, path + lib, false};
  return std::nullopt;
}

std::optional<JdkHome> homeOfLauncher(const std::string& java) {
  llvm::SmallString<256> real;
  if (fs::real_path(java, real) || !fs::is_regular_file(real)) return std::nullopt;
  return homeAt(llvm::sys::path::parent_path(llvm::sys::path::parent_path(real)).str());
}

/// Also takes a macOS bundle, a prefix such as /usr whose bin/java links to a JDK, and the launcher itself.
Expected<JdkHome> namedHome(StringRef source, StringRef named) {
  const std::string path = (named.size() > 1 ? named.rtrim('/') : named).str();
  if (!fs::exists(path)) return failure("{0} is {1}, which does not exist; {2}", source, path, kAdvice);
  for (const std::string& candidate : {path, path + "/Contents/Home"})
    if (std::optional<JdkHome> home = homeAt(candidate)) return *home;
  for (const std::string& launcher : {path + "/bin/java", path})
    if (std::optional<JdkHome> home = homeOfLauncher(launcher)) return *home;
  return failure("{0} is {1}, which is not a JDK: it has neither lib/modules nor lib/rt.jar; {2}", source, path,
                 kAdvice);
}

}  // namespace

Expected<JdkHome> JdkHome::find(StringRef given) {
  if (!given.empty()) return namedHome("the JDK home", given);
  if (const auto variable = llvm::sys::Process::GetEnv("JAVA_HOME"); variable && !variable->empty())
    return namedHome("JAVA_HOME", *variable);

  const llvm::ErrorOr<std::string> java = llvm::sys::findProgramByName("java");
  if (!java) return failure("found no JDK: JAVA_HOME is not set and there is no java on PATH; {0}", kAdvice);
  if (std::optional<JdkHome> home = homeOfLauncher(*java)) return *home;
  return failure("found no JDK: JAVA_HOME is not set and {0} is not inside one; {1}", *java, kAdvice);
}

}  // namespace classlint
