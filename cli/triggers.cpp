// classlint triggers: every use of a class, and whether it initializes the class.
#include "analyzer/triggers.h"

#include "analyzer/loading/similar_class.h"
#include "cli/lookup_request.h"
#include "model/wording.h"
#include "reports/json_writer.h"
#include "reports/terminal.h"
#include "rules/support/catalog.h"

namespace classlint {
namespace {

StringRef kindOf(const Trigger& trigger) { return isActive(trigger.reason) ? "active" : "passive"; }

void writeJson(raw_ostream& out, const Class& subject, ArrayRef<Trigger> triggers, const Catalog& catalog) {
  JsonWriter json(out);
  json.object([&] {
    json.text("class", subject.name.dotted());
    json.text("loader", catalog.nameOf(subject.loader));
    json.text("archive", catalog.archiveOf(subject));
    json.attribute("has_initializer", subject.model().hasInitializer);
    json.objects("uses", triggers, [&](JsonWriter&, const Trigger& trigger) {
      json.text("kind", kindOf(trigger));
      json.text("reason", describe(trigger.reason));
      json.attributeObject("site", [&] { writeSite(json, catalog.siteOf(trigger.place)); });
    });
  });
  out << '\n';
}

void writeText(raw_ostream& out, const Class& subject, ArrayRef<Trigger> triggers, const Catalog& catalog) {
  out << Styled{subject.name.dotted(), Style::Strong} << ' '
      << Styled{format("[{0}, loader {1}]", catalog.archiveOf(subject), catalog.nameOf(subject.loader)), Style::Faint}
      << (subject.model().hasInitializer ? " has a static initializer.\n" : " has no static initializer of its own.\n");
  for (const Trigger& trigger : triggers) {
    const Site site = catalog.siteOf(trigger.place);
    out << "  " << Styled{format("{0,-7}", kindOf(trigger)), isActive(trigger.reason) ? Style::Good : Style::Faint}
        << ' ' << describe(trigger.reason) << (trigger.place.isCode() ? " at " : ": ") << Styled{frameText(site)}
        << "  " << Styled{"[" + site.archive + "]", Style::Faint} << '\n';
  }
  const size_t active = llvm::count_if(triggers, [](const Trigger& trigger) { return isActive(trigger.reason); });
  out << counted(active, "active use") << " and " << counted(triggers.size() - active, "passive use") << ". "
      << (active == 0 ? "No other class initializes it" : "The first active use that runs initializes it")
      << " (JVMS 5.5).\n";
}

Expected<Exit> runTriggers(Context& context) {
  context.request.mayLackMain = true;
  Expected<Context::Analyzed> analyzed = context.analyze();
  if (!analyzed) return analyzed.takeError();
  const Loaders& loaders = analyzed->analysis.loaders();
  context.warnOfUnreadInput(loaders);
  Expected<LoaderId> asker = askingLoader(context, loaders.deployment());
  if (!asker) return asker.takeError();
  const Name name = classNamed(context.arguments.value("CLASS"), *asker, loaders);
  const Class* found = loaders.locate(*asker, name);
  if (found == nullptr && !context.arguments.has("--from")) found = analyzed->analysis.shadowing().anywhere(name);
  if (found == nullptr) return failure("there is no class {0}{1}", name.dotted(), suggestClass(name, loaders));
  const Class& subject = loaders.define(*found);
  if (subject.fault() != nullptr)
    return failure("{0} cannot be loaded, so nothing initializes it; `classlint check` says why", name.dotted());

  (context.wantsJson() ? writeJson : writeText)(context.out, subject, findTriggers(analyzed->analysis, subject),
                                                Catalog(loaders));
  return Exit::Passed;
}

}  // namespace

Command triggersCommand() {
  return {
      "triggers", "List every use of a class, as active or passive",
      queryOptions({{.name = "CLASS", .help = "A class, such as com.example.Driver", .required = true}, fromOption()}),
      runTriggers};
}

}  // namespace classlint
