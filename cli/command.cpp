#include "cli/command.h"

namespace classlint {

std::vector<Command> commands() {
  return {
      checkCommand(), explainCommand(), diffCommand(),        configCommand(),
      rulesCommand(), manualCommand(),  completionsCommand(),
  };
}

}  // namespace classlint
