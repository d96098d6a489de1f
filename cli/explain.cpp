// classlint explain: a log in, the causes of its class-loading errors out.
#include "explain/explain.h"

#include <llvm/Support/Process.h>

#include "analyzer/analysis.h"
#include "cli/context.h"
#include "cli/options.h"
#include "model/wording.h"
#include "remedies/remedies.h"
#include "reports/block.h"
#include "reports/json_writer.h"
#include "rules/support/catalog.h"

namespace classlint {
namespace {

using Verdict = Explanation::Verdict;

/// Each is compared with every finding.
constexpr size_t kMostExceptions = 2000;

Expected<std::vector<Thrown>> readLog(Context& context) {
  const std::string path = context.arguments.has("FILE") ? context.arguments.value("FILE") : "-";
  if (path == "-" && llvm::sys::Process::StandardInIsUserInput())
    context.err << "Paste the stack trace, then press Ctrl-D.\n";
  Expected<std::string> text = context.readText(path);
  if (!text) return text.takeError();
  std::vector<Thrown> exceptions = parseLog(*text);
  const std::string name = path == "-" ? "standard input" : path;
  if (exceptions.empty())
    return failure("{0} holds no Java exception; it needs a line such as 'java.lang.NoSuchMethodError: ...'", name);
  if (exceptions.size() > kMostExceptions) {
    return failure("{0} holds {1:N} different exceptions, and the limit is {2:N}; cut out the part that matters", name,
                   exceptions.size(), kMostExceptions);
  }
  return exceptions;
}

std::vector<Sighting> locateEverywhere(const Loaders& loaders, const Catalog& catalog, StringRef className) {
  const std::vector<Loader>& all = loaders.deployment().loaders;
  std::vector<Sighting> sightings;
  for (LoaderId id = kAppLoader; id < all.size(); ++id) {
    if (all[id].roots.empty()) continue;
    Sighting& sighting = sightings.emplace_back(Sighting{.asker = all[id].name});
    if (const Class* found = loaders.locate(id, loaders.intern(slashed(className)))) {
      sighting.found = Copy{found->jdk ? "" : catalog.archiveOf(*found), all[found->loader].name};
      sighting.isAssumed = found->isAssumed();
    }
  }
  return sightings;
}

/// A finding with its cause, whose fix is one for this finding above all.
struct Answer {
  Explanation explanation;
  const Finding* finding = nullptr;
  Cause cause;
};

std::vector<Answer> answer(std::vector<Explanation> explanations, const Report& report, Remedies remedies) {
  std::vector<Answer> answers;
  for (Explanation& explanation : explanations) {
    Answer& added = answers.emplace_back(Answer{std::move(explanation)});
    if (const std::optional<size_t> index = added.explanation.finding) {
      added.finding = &report.findings[*index];
      added.cause = {.title = added.finding->cause, .findings = {*index}};
      remedies.propose(added.cause, Remedies::Effort::Simulate);
    }
  }
  return answers;
}

void writeAnswer(raw_ostream& out, const Answer& answer, Detail detail) {
  const Explanation& explanation = answer.explanation;
  const Thrown& thrown = explanation.thrown;
  const std::string line = printable(thrown.message.empty() ? thrown.type : thrown.type + ": " + thrown.message);
  out << Styled{"In the log: ", Style::Faint} << shortened(line, 400) << '\n';
  if (explanation.verdict == Verdict::Impossible)
    out << Styled{"This deployment cannot produce that error.", Style::Strong} << '\n';
  for (const std::string& sentence : explanation.sentences) out << "  " << Styled{sentence} << '\n';
  if (answer.finding == nullptr) return;
  writeHeadline(out, *answer.finding);
  writeTrace(out, *answer.finding, detail);
  writeRemedy(out, answer.cause, detail);
}

void writeAnswerAsJson(JsonWriter& json, const Answer& answer) {
  const Verdict verdict = answer.explanation.verdict;
  json.text("error", answer.explanation.thrown.type);
  json.text("message", answer.explanation.thrown.message);
  json.text("verdict", verdict == Verdict::Explained  ? "explained"
                       : verdict == Verdict::Possible ? "possible"
                                                      : "impossible");
  json.texts("remarks", answer.explanation.sentences);
  if (answer.finding != nullptr) json.attributeObject("finding", [&] { writeFinding(json, *answer.finding); });
  writeRemedy(json, answer.cause);
}

void writeAnswers(Context& context, ArrayRef<Answer> answers, size_t exceptions) {
  if (context.wantsJson()) {
    JsonWriter json(context.out, 2);
    json.object([&] { json.objects("explanations", answers, writeAnswerAsJson); });
    context.out << '\n';
    return;
  }
  if (answers.empty()) {
    context.out << "The log has " << counted(exceptions, "exception")
                << ", but none that class loading in this deployment explains.\n";
  }
  for (const Answer& each : answers) {
    if (&each != answers.begin()) context.out << '\n';
    writeAnswer(context.out, each, context.verbose() ? Detail::Everything : Detail::Full);
  }
}

Expected<Exit> runExplain(Context& context) {
  Expected<std::vector<Thrown>> exceptions = readLog(context);
  if (!exceptions) return exceptions.takeError();
  context.request.mayLackMain = true;
  Expected<Description&> description = context.describe(context.request);
  if (!description) return description.takeError();
  // The error has happened, whatever the user chose to ignore or switch off.
  description->policy = {};
  description->deployment.alsoVerified = classesToVerify(*exceptions);
  Expected<Context::Analyzed> analyzed = context.analyze(*description);
  if (!analyzed) return analyzed.takeError();
  Expected<Report&> report = context.check(*analyzed);
  if (!report) return report.takeError();
  groupByCause(*report);
  context.warnOfUnreadInput(analyzed->analysis.loaders());

  const Catalog catalog(analyzed->analysis.loaders());
  const auto locate = [&](StringRef name) { return locateEverywhere(analyzed->analysis.loaders(), catalog, name); };
  const std::vector<Answer> answers =
      answer(explain(*exceptions, *report, locate), *report, context.remedies(*description, *report));
  writeAnswers(context, answers, exceptions->size());
  return Exit::Passed;
}

}  // namespace

Command explainCommand() {
  return {"explain", "Find the cause of a stack trace in this deployment",
          queryOptions({{.name = "FILE", .help = "A log or a stack trace. Default: standard input", .isPath = true}}),
          runExplain};
}

}  // namespace classlint
