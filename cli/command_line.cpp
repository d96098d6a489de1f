// From the words that were typed to an exit status.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "cli/context.h"

namespace classlint {
namespace {

bool isSet(StringRef variable) {
  const auto value = llvm::sys::Process::GetEnv(variable);
  return value && !value->empty();
}

/// The option decides, then the environment, then the stream.
bool wantsColour(StringRef when, const raw_ostream& stream) {
  if (when == "always" || when == "never") return when == "always";
  return !isSet("NO_COLOR") && (isSet("FORCE_COLOR") || isInteractive(stream));
}

void chooseColours(Context& context) {
  for (raw_ostream* stream : {&context.out, &context.err}) {
    stream->enable_colors(wantsColour(context.arguments.value("--color"), *stream));
  }
}

Expected<DeploymentRequest> readRequest(const Arguments& arguments) {
  Expected<std::optional<unsigned>> release = arguments.number("--release");
  if (!release) return release.takeError();
  return DeploymentRequest{
      .inputs = arguments.values(arguments.has("INPUT") ? "INPUT" : "--input"),
      .classPath = arguments.has("--class-path") ? std::optional(arguments.value("--class-path")) : std::nullopt,
      .config = arguments.value("--config"),
      .jdk = arguments.value("--jdk"),
      .release = *release,
      .mains = arguments.values("--main"),
      .apps = arguments.values("--app"),
      .container = arguments.value("--container"),
  };
}

Expected<Exit> runOnThreads(Context& context) {
  constexpr unsigned kMostThreads = 256;
  Expected<std::optional<unsigned>> jobs = context.arguments.number("--jobs");
  if (!jobs) return jobs.takeError();
  const auto runCommand = [&] { return context.arguments.command->run(context); };
  const std::optional<unsigned> wanted = *jobs;
  if (!wanted) return runCommand();
  const unsigned threads = std::min(*wanted, kMostThreads);
  context.keep(std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads));
  return tbb::task_arena(static_cast<int>(threads)).execute(runCommand);
}

Expected<Exit> run(Context& context, std::vector<std::string> words) {
  Expected<Arguments> arguments = parseArguments(context.keep(commands()), std::move(words));
  if (arguments) context.arguments = std::move(*arguments);
  chooseColours(context);
  if (!arguments) return arguments.takeError();
  if (context.arguments.command == nullptr) {
    context.out << context.arguments.reply;
    return Exit::Passed;
  }

  Expected<DeploymentRequest> request = readRequest(context.arguments);
  if (!request) return request.takeError();
  context.request = std::move(*request);
  return runOnThreads(context);
}

}  // namespace

Exit runCommandLine(Context& context, std::vector<std::string> words) {
  Expected<Exit> status = run(context, std::move(words));
  context.progress.clear();
  context.out.flush();
  if (context.arguments.has("--timings")) context.progress.writeTimings();
  if (status) return *status;
  llvm::handleAllErrors(status.takeError(), [&](const llvm::ErrorInfoBase& error) {
    context.err << "classlint: " << Styled{"error:", Style::Error} << ' ' << Styled{error.message()} << '\n';
  });
  return Exit::Trouble;
}

}  // namespace classlint
