// The `java` command line: its options, its argument files, and how it writes a class path.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "analyzer/input/archive_store.h"
#include "model/deployment.h"

namespace classlint {

/// The JVM's options, with each path as it can be opened from the working directory.
struct JvmSettings {
  using Paths = std::vector<std::string>;
  JvmOptions options;
  /// The options that name files, which have a value here if they were given.
  std::optional<Paths> bootPrepend, bootReplace, bootAppend, extensionFolders, endorsedFolders, modulePath, agents;
  std::vector<std::string> unapplied;
};

struct JavaCommand {
  std::optional<std::string> classPath;
  std::string mainClass;
  std::string jar;
  bool runsModule = false;
};

/// Of a value of --add-modules or --limit-modules.
bool namesJdkModule(StringRef name);

/// Adds the options among `arguments` to `settings`, taking their paths from `base`. As for `java`, options end at the
/// main class or jar.
Expected<JavaCommand> parseJavaCommand(ArrayRef<std::string> arguments, StringRef base, ArchiveStore& archives,
                                       JvmSettings& settings);

/// The options that parse to these settings.
std::vector<std::string> argumentsOf(const JvmSettings& settings, llvm::function_ref<std::string(StringRef)> spellPath);

/// The arguments in a list of which an item may be several, as pasted from a start script.
std::vector<std::string> splitPastedOptions(ArrayRef<std::string> items);

/// Splits an argument file as the launcher does.
std::vector<std::string> splitArgumentFile(StringRef text);

/// The elements of a class path. An empty one is the working directory.
std::vector<std::string> splitClassPath(StringRef text);

}  // namespace classlint
