// Finds JDKs, compiles Java sources and runs the JVM.
#pragma once

#include "tests/support/files.h"
#include "tests/support/process.h"

namespace classlint::test {

struct JdkHome {
  std::string path;
  unsigned release = 0;

  /// The path of "java", "javac", "jarsigner" and so on.
  [[nodiscard]] std::string tool(StringRef name) const;
};

/// JAVA_HOME, or the JDK of `javac` on PATH.
const JdkHome& defaultJdk();

/// The JDK that the variable JDK<release> names, or the default one if it is of that release.
std::optional<JdkHome> findJdk(unsigned release);

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare.
/// Declares `variable` as the JDK of `release`, or skips the test.
#define REQUIRE_JDK(variable, release)                                                 \
  const auto variable##Found = ::classlint::test::findJdk(release);                    \
  if (!variable##Found) GTEST_SKIP() << "set JDK" << (release) << " to run this test"; \
  const auto variable = *variable##Found
// NOLINTEND(bugprone-macro-parentheses)

struct Compilation {
  Files sources;                     ///< Files that are not Java sources pass through to the result.
  Files against;                     ///< Classes on the class path.
  std::vector<std::string> options;  ///< For javac, such as {"--release", "8"}.
};

/// The class files. Results are kept by content in the build folder, or in CLASSLINT_TEST_CACHE.
Files compile(const Compilation& compilation, const JdkHome& jdk = defaultJdk());

/// Several at the price of one JVM start, which is most of what a small compilation costs.
std::vector<Files> compileAll(const std::vector<Compilation>& compilations, const JdkHome& jdk = defaultJdk());

/// The class folder of one of the tests' own Java programs, given by its path in the source tree.
std::string compileProgram(StringRef source, const JdkHome& jdk = defaultJdk());

/// Runs `java`, tuned for a short life.
Outcome runJava(const std::vector<std::string>& arguments, const RunOptions& options = {},
                const JdkHome& jdk = defaultJdk());

}  // namespace classlint::test
