#include "tests/support/layout.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint::test {
namespace {

std::string tomlList(const std::vector<std::string>& items) {
  return format("{0}", llvm::json::Value(llvm::json::Array(items)));
}

const char* delegation(const LoaderLayout& loader) { return loader.childFirst ? "child-first" : "parent-first"; }

/// The commands that Launcher.java reads.
std::string launcherScript(const Layout& layout) {
  std::string script;
  for (const LoaderLayout& loader : layout.loaders) {
    script += format("loader\t{0}\t{1}\t{2}\t{3}\t{4}\n", loader.name, loader.parent, delegation(loader),
                     llvm::join(loader.parentFirst, ","), llvm::join(loader.classPath, ","));
  }
  for (const EntryLayout& entry : layout.entries) {
    script += format("run\t{0}\t{1}\t{2}\n", entry.loader, entry.contextLoader, entry.main);
  }
  return script + "end\n";
}

}  // namespace

std::string Layout::configuration() const {
  std::string text;
  if (!classPath.empty()) text += format("classpath = {0}\n", tomlList(classPath));
  if (!jvmOptions.empty()) text += format("jvm-options = {0}\n", tomlList(jvmOptions));
  for (const LoaderLayout& loader : loaders) {
    text += format("\n[[loader]]\nname = '{0}'\nparent = '{1}'\ndelegation = '{2}'\nclasspath = {3}\n", loader.name,
                   loader.parent, delegation(loader), tomlList(loader.classPath));
    if (!loader.parentFirst.empty()) text += format("parent-first = {0}\n", tomlList(loader.parentFirst));
  }
  for (const EntryLayout& entry : entries) {
    text += format("\n[[entry]]\nloader = '{0}'\ncontext-loader = '{1}'\nmain = '{2}'\n", entry.loader,
                   entry.contextLoader, entry.main);
  }
  return text;
}

std::vector<std::string> JvmVerdict::initializedClasses() const {
  std::vector<std::string> names;
  for (StringRef line : llvm::split(output, '\n')) {
    if (line.consume_front("init ")) names.push_back(line.trim().str());
  }
  return names;
}

std::vector<JvmVerdict> runOnJvm(const std::vector<Layout>& layouts, const std::string& folder, const JdkHome& jdk) {
  std::vector<std::string> classPath = layouts.front().classPath;
  classPath.push_back(compileProgram("tests/support/java/Launcher.java", jdk));
  std::vector<std::string> arguments = layouts.front().jvmOptions;
  arguments.insert(arguments.end(), {"-XX:+SuppressFatalErrorMessage", "-cp", joinPaths(classPath), "Launcher"});
  std::string script;
  for (const Layout& layout : layouts) script += launcherScript(layout);
  const Outcome outcome = runJava(arguments, {.directory = folder, .input = script}, jdk);

  std::vector<JvmVerdict> verdicts;
  for (StringRef rest = outcome.out; rest.contains("\n=> ");) {
    const auto [output, after] = rest.split("\n=> ");
    verdicts.push_back({after.split('\n').first.trim().str(), output.str()});
    rest = after.split('\n').second;
  }
  if (verdicts.size() == layouts.size()) return verdicts;
  if (outcome.status >= 0) {
    throw std::runtime_error("the JVM ended early: " + StringRef(outcome.out).take_back(2000).str() + outcome.err);
  }
  verdicts.push_back({kJvmCrashed, outcome.err});
  const std::vector<Layout> rest(layouts.begin() + verdicts.size(), layouts.end());
  if (!rest.empty()) llvm::append_range(verdicts, runOnJvm(rest, folder, jdk));
  return verdicts;
}

}  // namespace classlint::test
