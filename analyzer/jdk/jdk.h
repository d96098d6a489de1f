#pragma once

#include <memory>

#include "analyzer/input/archive_store.h"
#include "model/deployment.h"

namespace classlint {

/// A package of the run-time image.
struct JdkPackage {
  StringRef module;
  LoaderId loader = kBootstrapLoader;
  /// Class-path code may link against it, under the given JVM options.
  bool accessible = true;
  /// The JDK's loaders look nowhere else for it. False only for `--release 8`.
  bool exclusive = true;
  /// False for an internal package under --release. ct.sym omits those, so the running image answers instead, and a
  /// class or member that it lacks may well exist in that release.
  bool complete = true;
};

/// The modules that one JVM would resolve. Safe to use from many threads. Names are in internal form.
class JdkModules {
 public:
  virtual ~JdkModules() = default;

  /// Null if no resolved module has it, and always on JDK 8, whose jars are ordinary roots.
  [[nodiscard]] virtual const JdkPackage* package(StringRef name) const = 0;
  /// The module that has this package and would need --add-modules; or empty.
  [[nodiscard]] virtual StringRef unresolvedModuleOf(StringRef package) const = 0;

  /// Whether the package's module has this file, such as "java/lang/Object.class".
  [[nodiscard]] virtual bool contains(const JdkPackage& package, StringRef file) const = 0;
  /// Valid until `buffer` is used again.
  virtual Expected<StringRef> read(const JdkPackage& package, StringRef file, ReadBuffer& buffer) const = 0;
};

/// The JDK or JRE that will run the deployment.
class Jdk {
 public:
  /// Without `home`: JAVA_HOME, then `java` on PATH. With `release`, the classes are that release's, from ct.sym.
  static Expected<std::unique_ptr<Jdk>> open(StringRef home, std::optional<unsigned> release, ArchiveStore& archives);
  virtual ~Jdk() = default;

  [[nodiscard]] virtual const std::string& home() const = 0;
  /// 8, 11, 17 and so on: the release that verdicts are for.
  [[nodiscard]] virtual unsigned release() const = 0;
  /// What the property java.version holds: "1.8.0_472", "17.0.15".
  [[nodiscard]] virtual std::string version() const = 0;
  /// The classes come from ct.sym, which leaves out what is private or internal.
  [[nodiscard]] virtual bool apiOnly() const = 0;

  /// JDK 8's default boot jars, endorsed folders and extension folders, in the JVM's order. Empty on later JDKs.
  [[nodiscard]] virtual std::vector<std::string> bootJars() const = 0;
  [[nodiscard]] virtual std::vector<std::string> endorsedFolders() const = 0;
  [[nodiscard]] virtual std::vector<std::string> extensionFolders() const = 0;

  /// Fails, as the JVM would at start-up, on --add-modules of an unknown module. This JDK must outlive the result.
  [[nodiscard]] virtual Expected<std::unique_ptr<JdkModules>> resolveModules(const JvmOptions& options) const = 0;
};

}  // namespace classlint
