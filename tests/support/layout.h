// One description of a deployment, given both to classlint and to a real JVM.
#pragma once

#include "tests/support/java.h"

namespace classlint::test {

struct LoaderLayout {
  std::string name;
  std::string parent = "app";
  bool childFirst = false;
  std::vector<std::string> parentFirst;
  std::vector<std::string> classPath;
};

struct EntryLayout {
  std::string loader;
  std::string contextLoader;
  std::string main;
};

/// Paths are relative to the deployment's folder.
struct Layout {
  std::vector<std::string> classPath;
  std::vector<std::string> jvmOptions;
  std::vector<LoaderLayout> loaders;  ///< Parents first.
  std::vector<EntryLayout> entries;

  /// The text of its classlint.toml.
  [[nodiscard]] std::string configuration() const;
};

/// In place of a throwable: HotSpot itself crashes on a few hierarchies that no compiler would write.
inline constexpr const char* kJvmCrashed = "the JVM crashed";

/// What became of one layout's entry points, run in order until one throws.
struct JvmVerdict {
  std::string thrown;  ///< The throwable's class, or empty.
  std::string output;  ///< What was printed, and then the stack trace.

  /// The classes whose initializers printed "init NAME", in order.
  [[nodiscard]] std::vector<std::string> initializedClasses() const;
};

/// Runs each layout in fresh loaders, all in one JVM that has the class path and options of the first.
std::vector<JvmVerdict> runOnJvm(const std::vector<Layout>& layouts, const std::string& folder, const JdkHome& jdk);

}  // namespace classlint::test
