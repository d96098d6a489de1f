#include "cli/command.h"

namespace classlint {

std::vector<Command> commands() {
  return {
      checkCommand(),
      rulesCommand(),
  };
}

}  // namespace classlint
