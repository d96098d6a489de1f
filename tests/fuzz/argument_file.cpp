// An argument file for `java`, its options and its class path.
#include "analyzer/deployment/java_command.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace classlint;
  if (StringRef(data, size).contains("VMOptionsFile")) return 0;  // It would open whatever file the input names.
  ArchiveStore archives;
  JvmSettings settings;
  Expected<JavaCommand> command = parseJavaCommand(splitArgumentFile({data, size}), "base", archives, settings);
  if (llvm::errorToBool(command.takeError())) return 0;
  splitClassPath(command->classPath.value_or(""));
  argumentsOf(settings, [](StringRef path) { return path.str(); });
  return 0;
}
