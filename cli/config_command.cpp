// classlint config: any deployment as a classlint.toml to edit.
#include "analyzer/deployment/config/config_writer.h"
#include "cli/context.h"
#include "cli/options.h"

namespace classlint {
namespace {

Expected<Exit> runConfig(Context& context) {
  Expected<Description> description = context.session.describe(context.request);
  if (!description) return description.takeError();
  context.out << writeConfig(*description, context.arguments.value("--relative-to"));
  return Exit::Passed;
}

}  // namespace

Command configCommand() {
  const Options own = {{.name = "--relative-to",
                        .value = "FOLDER",
                        .help = "Where the file will be kept. Default: write absolute paths",
                        .isPath = true}};
  Options options = queryOptions(own);
  llvm::erase_if(options, [](const Option& option) { return option.name == "--format"; });
  return {"config", "Print the deployment as a classlint.toml", options, runConfig};
}

}  // namespace classlint
