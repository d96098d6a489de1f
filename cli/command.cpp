#include "cli/command.h"

namespace classlint {

std::vector<Command> commands() {
  return {
      checkCommand(),
      diffCommand(),
      configCommand(),
      rulesCommand(),
  };
}

}  // namespace classlint
