// classlint check: the gate.
#include "cli/options.h"
#include "cli/publish.h"

namespace classlint {
namespace {

Expected<Exit> runCheck(Context& context) {
  Expected<Publication> publication = planPublication(context.arguments);
  if (!publication) return publication.takeError();
  Expected<Context::Analyzed> analyzed = context.analyze();
  if (!analyzed) return analyzed.takeError();

  Report& report = context.keep(context.session.check(analyzed->analysis, analyzed->description.policy));
  report.gate.failOn = publication->failOn;
  groupByCause(report);
  return publish(context, *publication, report);
}

}  // namespace

Command checkCommand() {
  const Option inputs = {.name = "INPUT",
                         .help = "Jars, class folders, folders of jars, a WAR, an EAR or a Spring Boot jar",
                         .repeats = true,
                         .isPath = true};
  return {"check", "Find the faults of a deployment",
          joined({{inputs}, pathOptions(), runtimeOptions(), reportOptions(), effortOptions()}), runCheck};
}

}  // namespace classlint
