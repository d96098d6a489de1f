// classlint rules: the rules' own manual, which is also docs/rules.md.
#include "cli/context.h"
#include "cli/options.h"
#include "model/wording.h"
#include "reports/json_writer.h"

namespace classlint {
namespace {

void writeList(raw_ostream& out, ArrayRef<RuleInfo> rules) {
  size_t width = 0;
  for (const RuleInfo& rule : rules) width = std::max(width, rule.name.size());
  StringRef family;
  for (const RuleInfo& rule : rules) {
    if (std::exchange(family, rule.family) != rule.family) out << Styled{family, Style::Strong} << '\n';
    out << "  " << rule.name;
    out.indent(width - rule.name.size() + 2) << rule.summary << '\n';
  }
  out << "\n'classlint rules RULE' explains one.\n";
}

void writePage(raw_ostream& out, const RuleInfo& rule) {
  out << Styled{rule.name, Style::Strong} << ": " << rule.summary << "\n\n" << StringRef(rule.manual).trim() << '\n';
}

void writeManual(raw_ostream& out, ArrayRef<RuleInfo> rules) {
  out << "# Rules\n\n<!-- Written by `classlint rules --format markdown`. The texts are in rules/. -->\n\n"
      << "| Rule | Family | Finds |\n|---|---|---|\n";
  for (const RuleInfo& rule : rules)
    out << format("| [{0}](#{0}) | {1} | {2} |\n", rule.name, rule.family, rule.summary);
  for (const RuleInfo& rule : rules) out << format("\n## {0}\n\n{1}\n", rule.name, StringRef(rule.manual).trim());
}

Expected<std::vector<RuleInfo>> chooseRules(const Arguments& arguments) {
  std::vector<RuleInfo> rules = describeRules();
  if (!arguments.has("RULE")) return rules;
  const std::string typed = arguments.value("RULE");
  std::vector<std::string> names;
  for (const RuleInfo& rule : rules) {
    if (StringRef(typed).equals_insensitive(rule.name)) return std::vector{rule};
    names.push_back(rule.name);
  }
  return failure("unknown rule '{0}'{1}", typed, suggestion(typed, names));
}

Expected<Exit> runRules(Context& context) {
  Expected<std::vector<RuleInfo>> rules = chooseRules(context.arguments);
  if (!rules) return rules.takeError();
  if (context.wantsJson()) {
    JsonWriter json(context.out, 2);
    json.object([&] { json.objects("rules", *rules, writeRule); });
    context.out << '\n';
  } else if (context.arguments.value("--format") == "markdown") {
    writeManual(context.out, *rules);
  } else if (context.arguments.has("RULE")) {
    writePage(context.out, rules->front());
  } else {
    writeList(context.out, *rules);
  }
  return Exit::Passed;
}

}  // namespace

Command rulesCommand() {
  return {"rules", "List the rules, or explain one",
          joined({{{.name = "RULE", .help = "The rule to explain"}}, outputOptions({"text", "json", "markdown"})}),
          runRules};
}

}  // namespace classlint
