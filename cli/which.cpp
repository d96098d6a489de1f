// classlint which: each step of one lookup. It reads the archives' directories and a few classes, and scans nothing.
#include "analyzer/loading/similar_class.h"
#include "cli/lookup_request.h"
#include "cli/lookup_story.h"
#include "reports/json_writer.h"
#include "reports/terminal.h"

namespace classlint {
namespace {

using Definition = LookupStory::Definition;

void writeDefinition(JsonWriter& json, const Definition& definition) {
  json.text("archive", definition.copy.archive);
  json.text("loader", definition.copy.loader);
  json.textIfAny("location", definition.location);
  json.textIfAny("entry", definition.entry);
  json.textIfAny("grade", definition.grade);
}

void writeJson(raw_ostream& out, const LookupStory& story) {
  JsonWriter json(out);
  json.object([&] {
    json.text(story.isResource ? "resource" : "class", story.name);
    json.text("from", story.from);
    json.objects("steps", story.steps, [&](JsonWriter&, const LookupStory::Step& step) {
      json.number("depth", step.depth);
      json.text("loader", step.loader);
      json.text("action", step.action);
      json.textIfAny("why", step.why);
      json.text("outcome", step.outcome);
    });
    if (story.winner) {
      json.attributeObject("winner", [&] { writeDefinition(json, *story.winner); });
    } else {
      json.attribute("winner", nullptr);
    }
    json.textIfAny("problem", story.problem);
    json.objects("hidden", story.hidden, writeDefinition);
    json.objects("unseen", story.unseen, writeDefinition);
  });
  out << '\n';
}

void writeCopy(raw_ostream& out, StringRef label, Style style, const Definition& definition) {
  std::string details = "loader " + definition.copy.loader;
  if (startsWith(definition.entry, "META-INF/versions/")) details += ", as " + definition.entry;
  if (!definition.grade.empty()) details += ", " + definition.grade;
  out << Styled{label, style} << ' '
      << Styled{definition.location.empty() ? definition.copy.archive : definition.location} << "  "
      << Styled{"[" + details + "]", Style::Faint} << '\n';
}

void writeText(raw_ostream& out, const LookupStory& story) {
  out << Styled{story.name, Style::Strong} << ", from the loader " << Styled{story.from} << ":\n";
  for (const LookupStory::Step& step : story.steps) {
    if (step.outcome == "filtered") continue;
    out.indent(2 + step.depth * 2) << Styled{step.loader} << ' ' << Styled{step.action};
    if (!step.why.empty()) out << ' ' << Styled{"(" + step.why + ")", Style::Faint};
    if (step.outcome == "missed") out << ": not there";
    if (step.outcome == "found") out << ": " << Styled{"found", Style::Good};
    if (step.outcome == "owned-by-module")
      out << ": a module owns the package and lacks the class, so the path is not searched";
    out << '\n';
  }
  if (story.winner) writeCopy(out, "winner:", Style::Good, *story.winner);
  if (!story.problem.empty()) out << Styled{"throws:", Style::Error} << ' ' << Styled{story.problem} << '\n';
  for (const Definition& definition : story.hidden) writeCopy(out, "hidden:", Style::Warning, definition);
  for (const Definition& definition : story.unseen) writeCopy(out, "unseen:", Style::Note, definition);
}

Expected<Exit> runWhich(Context& context) {
  Expected<Description&> described = context.describe(context.request);
  if (!described) return described.takeError();
  const Description& description = *described;
  Expected<std::unique_ptr<Loaders>> built =
      Loaders::build(context.session.workspace(), description.deployment, *description.jdk);
  if (!built) return built.takeError();
  const Loaders& loaders = *context.keep(std::move(*built));
  Expected<LoaderId> asker = askingLoader(context, description.deployment);
  if (!asker) return asker.takeError();

  // "a.b" could be a class or a file. It is the class unless only the file exists, or it can be no class's name.
  const std::string typed = context.arguments.value("NAME");
  if (endsWith(typed, "/")) return failure("{0} is a folder; name a class or a file in it", typed);
  const Name name = classNamed(typed, *asker, loaders);
  LookupStory story = tellClassLookup(loaders, *asker, name);
  if (Error error = loaders.checkDepth()) return error;
  const auto isAnywhere = [](const LookupStory& told) {
    return told.winner || !told.hidden.empty() || !told.unseen.empty();
  };
  if (!isAnywhere(story) && !endsWith(typed, ".class")) {
    LookupStory resource = tellResourceLookup(loaders, *asker, StringRef(typed).ltrim('/'));
    if (isAnywhere(resource) || (StringRef(typed).contains('/') && StringRef(typed).contains('.')))
      story = std::move(resource);
  }

  context.warnOfUnreadInput(loaders);
  (context.wantsJson() ? writeJson : writeText)(context.out, story);
  if (!story.winner && !context.wantsJson()) {
    context.out << Styled{"not found", Style::Error}
                << Styled{story.isResource || isAnywhere(story) ? "" : suggestClass(name, loaders)} << '\n';
  }
  return story.winner ? Exit::Passed : Exit::Findings;
}

}  // namespace

Command whichCommand() {
  return {"which", "Show each step of one class or resource lookup, the winner, and every hidden copy",
          queryOptions({{.name = "NAME",
                         .help = "A class, such as org.slf4j.Logger, or a resource, such as log4j2.xml",
                         .required = true},
                        fromOption()}),
          runWhich};
}

}  // namespace classlint
