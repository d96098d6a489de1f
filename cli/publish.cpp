#include "cli/publish.h"

#include <filesystem>

#include "analyzer/deployment/config/config.h"
#include "analyzer/initialization/summary.h"
#include "analyzer/scan/workspace.h"
#include "cli/output_file.h"

namespace classlint {
namespace {

bool isSameFile(const std::string& a, const std::string& b) {
  std::error_code error;
  const auto resolve = [&](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  };
  const std::filesystem::path first = resolve(a);
  return !first.empty() && first == resolve(b) && !std::filesystem::is_other(first, error);
}

/// A slip in --output must not cost the user a file that this run reads.
Error protectInputs(Context& context, const Publication& publication, const Deployment& deployment) {
  if (publication.files.empty()) return Error::success();
  std::vector<std::string> inputs = context.session.workspace().archives().filesRead();
  // These may not have been read.
  inputs.push_back(findNearestConfig());
  llvm::append_range(inputs, context.arguments.values("--baseline"));
  for (const InputProblem& problem : deployment.problems) inputs.push_back(problem.location.path);
  for (const auto& file : publication.files) {
    const auto isThatFile = [&](const std::string& input) {
      std::error_code absent;
      return std::filesystem::equivalent(file.second, input, absent);
    };
    if (llvm::any_of(inputs, isThatFile)) return failure("--output would replace {0}, which is an input", file.second);
  }
  return Error::success();
}

/// A simulation costs an analysis, so it is kept for errors and for whatever else fails the gate.
void proposeFixes(Context& context, const Description& description, Report& report) {
  const Phase phase(context.progress, "propose fixes");
  Remedies remedies = context.remedies(description, report);
  for (Cause& cause : report.causes) {
    const Finding& lead = leadOf(report, cause);
    if (lead.severity == Severity::Note) continue;
    const bool urgent =
        fails(lead, report.gate) || (lead.severity == Severity::Error && lead.status == Finding::Status::New);
    remedies.propose(cause, urgent ? Remedies::Effort::Simulate : Remedies::Effort::Advise);
  }
}

}  // namespace

Expected<Publication> planPublication(const Arguments& arguments) {
  Expected<Format> standardOutput = findFormat(arguments.has("--format") ? arguments.value("--format") : "text");
  if (!standardOutput) return standardOutput.takeError();
  Publication publication{
      .standardOutput = *standardOutput,
      .failOn = arguments.has("--fail-on") ? parseSeverity(arguments.value("--fail-on")) : Severity::Error};

  for (const std::string& output : arguments.values("--output")) {
    const auto [name, rest] = StringRef(output).split('=');
    const std::string path = rest.str();
    if (path.empty()) return failure("--output takes FORMAT=FILE, as in html=report.html, not '{0}'", output);
    Expected<Format> chosen = findFormat(name);
    if (!chosen) return chosen.takeError();
    if (llvm::any_of(publication.files, [&](const auto& file) { return isSameFile(file.second, path); })) {
      return failure("--output names {0} twice", path);
    }
    publication.files.emplace_back(*chosen, path);
  }
  return publication;
}

Severity leastTracked(const Publication& publication) {
  return publication.failOn == Severity::Note ? Severity::Note : Severity::Warning;
}

Expected<Exit> publish(Context& context, const Publication& publication, const Context::Analyzed& analyzed,
                       Report& report) {
  if (Error error = protectInputs(context, publication, analyzed.description.deployment)) return error;
  report.gate.failOn = publication.failOn;
  groupByCause(report);
  proposeFixes(context, analyzed.description, report);
  if (publication.standardOutput.listsInitialization ||
      llvm::any_of(publication.files, [](const auto& file) { return file.first.listsInitialization; }))
    report.initialization = sumUpInitialization(analyzed.analysis);

  std::error_code noFolder;
  const FormatOptions options{.verbose = context.verbose(),
                              .version = programVersion(),
                              .workingFolder = std::filesystem::current_path(noFolder).string()};
  const auto write = [&](const Format& chosen, raw_ostream& out) {
    const std::string name = "write " + chosen.name.str();
    const Phase phase(context.progress, name);
    chosen.write(out, report, options);
  };

  // One file that cannot be written costs the user no other report.
  Error errors = Error::success();
  for (const auto& file : publication.files) {
    errors = llvm::joinErrors(std::move(errors),
                              replaceFile(file.second, [&](raw_ostream& out) { write(file.first, out); }));
  }
  write(publication.standardOutput, context.out);
  if (errors) return errors;
  return passes(report) ? Exit::Passed : Exit::Findings;
}

}  // namespace classlint
