// classlint trace: the order in which classes will load and initialize.
#include "analyzer/initialization/trace.h"

#include "cli/context.h"
#include "cli/options.h"
#include "model/wording.h"
#include "reports/json_writer.h"
#include "reports/terminal.h"
#include "rules/support/catalog.h"

namespace classlint {
namespace {

StringRef verbOf(const TraceEvent& event) { return event.kind == TraceEvent::Kind::Load ? "load" : "initialize"; }

void writeJson(raw_ostream& out, ArrayRef<TraceEvent> events, const Catalog& catalog) {
  JsonWriter json(out);
  json.object([&] {
    json.objects("events", events, [&](JsonWriter&, const TraceEvent& event) {
      json.text("event", verbOf(event));
      json.text("class", event.subject->name.dotted());
      json.text("loader", catalog.nameOf(event.subject->loader));
      json.text("archive", catalog.archiveOf(*event.subject));
      json.text("reason", event.cause.reason);
      json.attribute("certain", event.isCertain);
      json.number("depth", event.depth);
      if (event.cause.place.owner != nullptr)
        json.attributeObject("site", [&] { writeSite(json, catalog.siteOf(event.cause.place)); });
    });
  });
  out << '\n';
}

std::string describe(const TraceEvent::Cause& cause, const Catalog& catalog) {
  if (cause.place.owner == nullptr) return cause.reason.str();
  return format("{0} {1} {2}", cause.reason, cause.place.isCode() ? "at" : "of", catalog.describe(cause.place));
}

void writeText(raw_ostream& out, ArrayRef<TraceEvent> events, const Catalog& catalog) {
  constexpr unsigned kDeepestIndent = 40;
  std::array<size_t, 2> all{};
  std::array<size_t, 2> certain{};
  for (const TraceEvent& event : events) {
    const Class& subject = *event.subject;
    const bool loads = event.kind == TraceEvent::Kind::Load;
    const std::string origin = loads ? catalog.archiveOf(subject) + ", " : "";
    out.indent(2 * std::min(event.depth, kDeepestIndent))
        << (event.isCertain ? "" : "possibly ") << verbOf(event) << ' '
        << Styled{subject.name.dotted(), loads ? Style::Plain : Style::Strong} << ": "
        << Styled{describe(event.cause, catalog)} << "  "
        << Styled{format("[{0}loader {1}]", origin, catalog.nameOf(subject.loader)), Style::Faint} << '\n';
    ++all[loads ? 0 : 1];
    certain[loads ? 0 : 1] += event.isCertain ? 1 : 0;
  }
  out << format("Certain: {0} and {1}. Possible: {2:N} and {3:N} more.\n", counted(certain[0], "load"),
                counted(certain[1], "initialization"), all[0] - certain[0], all[1] - certain[1]);
}

Expected<Exit> runTrace(Context& context) {
  Expected<Context::Analyzed> analyzed = context.analyze();
  if (!analyzed) return analyzed.takeError();
  const Analysis& analysis = analyzed->analysis;
  context.warnOfUnreadInput(analysis.loaders());
  if (!analysis.hasEntryPoints())
    return failure("there is no entry point to trace from; name one with --main CLASS, --app PATH or [[entry]]");
  for (const Class* main : analysis.application().mains()) {
    if (main->fault() != nullptr)
      return failure("{0} cannot be loaded, so nothing runs; `classlint check` says why", main->name.dotted());
  }
  (context.wantsJson() ? writeJson : writeText)(
      context.out, predictTrace(analysis, context.arguments.has("--jdk-classes")), Catalog(analysis.loaders()));
  return Exit::Passed;
}

}  // namespace

Command traceCommand() {
  return {"trace", "Predict the order in which classes load and initialize",
          queryOptions({{.name = "--jdk-classes", .help = "Also show the JDK's classes that the code uses"}}),
          runTrace};
}

}  // namespace classlint
