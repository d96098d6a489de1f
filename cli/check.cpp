// classlint check: the gate.
#include <llvm/Support/FileSystem.h>

#include "cli/options.h"
#include "cli/output_file.h"
#include "cli/publish.h"
#include "gate/baseline_file.h"
#include "model/wording.h"

namespace classlint {
namespace {

/// Read before the work, and also when it is to be replaced: a file that is no baseline of ours is left alone.
Expected<Baseline> readBaseline(Context& context) {
  const std::string path = context.arguments.value("--baseline");
  const bool update = context.arguments.has("--update-baseline");
  if (path.empty()) {
    if (update || context.arguments.has("--baseline"))
      return failure("name the baseline, as in --baseline classlint-baseline.json");
    return Baseline();
  }
  if (!llvm::sys::fs::exists(path)) {
    if (update) return Baseline();
    return failure("the baseline {0} does not exist; --update-baseline creates it", path);
  }
  Expected<std::string> text = context.readText(path);
  if (!text) return text.takeError();
  return parseBaseline(*text, path);
}

Error updateBaseline(Context& context, const Publication& publication, Report& report) {
  const std::string path = context.arguments.value("--baseline");
  // It would lose the findings of what was not read, and gain those that follow from its absence.
  if (llvm::any_of(report.findings, isUnreadInput)) {
    context.err << Styled{format("classlint: {0} was not updated, because some input could not be read", path)} << '\n';
    return Error::success();
  }
  const Baseline baseline = makeBaseline(report, leastTracked(publication));
  if (Error error = replaceFile(path, [&](raw_ostream& out) { writeBaseline(out, baseline); })) return error;
  context.err << Styled{format("classlint: wrote {0} to {1}", counted(baseline.size(), "finding"), path)} << '\n';
  applyBaseline(report, baseline, path);
  return Error::success();
}

Expected<Exit> runCheck(Context& context) {
  Expected<Publication> publication = planPublication(context.arguments);
  if (!publication) return publication.takeError();
  Expected<Baseline> baseline = readBaseline(context);
  if (!baseline) return baseline.takeError();

  if (context.request.standsAlone() && llvm::sys::fs::exists("classlint.toml"))
    context.err << "classlint: classlint.toml is not read, since the command names its own input; --config reads it\n";
  Expected<Context::Analyzed> analyzed = context.analyze();
  if (!analyzed) return analyzed.takeError();
  Expected<Report&> report = context.check(*analyzed);
  if (!report) return report.takeError();

  if (context.arguments.has("--baseline")) applyBaseline(*report, *baseline, context.arguments.value("--baseline"));
  if (context.arguments.has("--update-baseline")) {
    if (Error error = updateBaseline(context, *publication, *report)) return error;
  }
  return publish(context, *publication, *analyzed, *report);
}

}  // namespace

Command checkCommand() {
  const Option inputs = {.name = "INPUT",
                         .help = "Jars, class folders, folders of jars, a WAR, an EAR or a Spring Boot jar",
                         .repeats = true,
                         .isPath = true};
  const Options baseline = {
      {.name = "--baseline",
       .value = "FILE",
       .help = "Count only the findings that are not in this file",
       .isPath = true},
      {.name = "--update-baseline", .help = "Write today's findings to the baseline"},
  };
  return {"check", "Find the faults of a deployment",
          joined({{inputs}, pathOptions(), runtimeOptions(), reportOptions(), baseline, effortOptions()}), runCheck};
}

}  // namespace classlint
