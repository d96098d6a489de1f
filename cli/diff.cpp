// classlint diff: a check of the new deployment, with the old one as its baseline.
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

#include "cli/options.h"
#include "cli/publish.h"
#include "gate/baseline.h"

namespace classlint {
namespace {

DeploymentRequest requestFor(DeploymentRequest request, const std::string& side) {
  const bool classPath =
      startsWith(side, "@") || endsWith(side, "*") || StringRef(side).contains(llvm::sys::EnvPathSeparator);
  if (llvm::sys::path::extension(side).equals_insensitive(".toml")) {
    request.config = side;
  } else if (classPath && !llvm::sys::fs::exists(side)) {
    request.classPath = side;
  } else {
    request.inputs = {side};
  }
  return request;
}

Expected<Baseline> checkOld(Context& context) {
  const std::string side = context.arguments.value("OLD");
  DeploymentRequest request = requestFor(context.request, side);
  request.mayLackMain = true;
  Expected<std::optional<unsigned>> release = context.arguments.number("--old-release");
  if (!release) return release.takeError();
  if (*release || context.arguments.has("--old-jdk")) request.release = *release;
  if (context.arguments.has("--old-jdk")) request.jdk = context.arguments.value("--old-jdk");
  if (context.arguments.has("--old-app")) request.apps = context.arguments.values("--old-app");

  Expected<Description&> description = context.describe(request);
  if (!description) {
    const std::string reason = llvm::toString(description.takeError());
    return failure("{0}{1}", reason, startsWith(reason, "--app") ? "; for OLD, --old-app takes its place" : "");
  }
  Expected<Report> report = context.recheck(*description);
  if (!report) return failure("{0}: {1}", side, llvm::toString(report.takeError()));
  // Its absence would cause faults, and those would excuse the same faults in the new deployment.
  if (const auto unread = llvm::find_if(report->findings, isUnreadInput); unread != report->findings.end()) {
    return failure("cannot compare with {0}: {1}", side, unread->message);
  }
  return makeBaseline(*report, Severity::Note);
}

Expected<Exit> runDiff(Context& context) {
  Expected<Publication> publication = planPublication(context.arguments);
  if (!publication) return publication.takeError();
  Expected<Baseline> old = checkOld(context);
  if (!old) return old.takeError();

  Expected<Context::Analyzed> analyzed =
      context.analyze(context.describe(requestFor(context.request, context.arguments.value("NEW"))));
  if (!analyzed) return analyzed.takeError();
  Expected<Report&> report = context.check(*analyzed);
  if (!report) return report.takeError();

  applyBaseline(*report, *old, context.arguments.value("OLD"));
  llvm::erase_if(report->gate.mended,
                 [&](const KnownFinding& was) { return was.severity < leastTracked(*publication); });
  return publish(context, *publication, *analyzed, *report);
}

}  // namespace

Command diffCommand() {
  const Options sides = {
      {.name = "OLD",
       .help = "The deployment as it was: one input, a class path or a .toml configuration",
       .required = true,
       .isPath = true},
      {.name = "NEW", .help = "The deployment as it will be", .required = true, .isPath = true},
  };
  const Options oldRuntime = {
      {.name = "--old-jdk", .value = "HOME", .help = "The JDK that runs OLD, if it differs", .isPath = true},
      {.name = "--old-release", .value = "N", .help = "The Java release that runs OLD, if it differs"},
      {.name = "--old-app",
       .value = "PATH",
       .help = "The application code of OLD, if its path differs",
       .repeats = true,
       .isPath = true},
  };
  return {"diff", "Show what a change of deployment breaks or mends",
          joined({sides,
                  {configOption("Rule levels, ignores and the like, for a side that is no configuration itself")},
                  runtimeOptions(),
                  oldRuntime,
                  reportOptions(),
                  effortOptions()}),
          runDiff};
}

}  // namespace classlint
