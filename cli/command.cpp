#include "cli/command.h"

namespace classlint {

std::vector<Command> commands() {
  return {
      checkCommand(), whichCommand(),  triggersCommand(), traceCommand(),  explainCommand(),
      diffCommand(),  configCommand(), rulesCommand(),    manualCommand(), completionsCommand(),
  };
}

}  // namespace classlint
