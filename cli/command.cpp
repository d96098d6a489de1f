#include "cli/command.h"

namespace classlint {

std::vector<Command> commands() {
  return {
      checkCommand(),  whichCommand(), triggersCommand(), explainCommand(),     diffCommand(),
      configCommand(), rulesCommand(), manualCommand(),   completionsCommand(),
  };
}

}  // namespace classlint
