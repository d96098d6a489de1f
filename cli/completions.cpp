// classlint completions: shell completions, from the table of commands.
#include <llvm/ADT/StringExtras.h>

#include "cli/context.h"

namespace classlint {
namespace {

/// Without the characters that would end a quoted word, or a description in zsh.
std::string brief(StringRef help) {
  std::string text = help.split(". ").first.str();
  llvm::erase_if(text, [](char c) { return StringRef("'\\[]:").contains(c); });
  return text;
}

std::vector<std::string> wordsFor(const Option& option) {
  if (option.name != "RULE") return option.choices;
  std::vector<std::string> names;
  for (const RuleInfo& rule : describeRules()) names.push_back(rule.name);
  return names;
}

/// With no reply, `complete -o default` offers files.
void writeBashCommand(raw_ostream& out, const Command& command) {
  std::string options = "--help";
  std::string operands;
  out << "    " << command.name << ")\n      case $previous in\n";
  for (const Option& option : command.options) {
    const std::string words = llvm::join(wordsFor(option), " ");
    if (option.isOperand()) {
      operands += words;
      continue;
    }
    options += " " + option.name;
    if (option.isFlag()) continue;
    out << "        " << option.name;
    for (const std::string& alias : option.aliases) out << '|' << alias;
    out << ") words='" << words << "' ;;\n";
  }
  out << "        *) if [[ $current == -* ]]; then words='" << options << "'; else words='" << operands << "'; fi ;;\n"
      << "      esac ;;\n";
}

void writeBash(raw_ostream& out, ArrayRef<Command> all) {
  out << "_classlint() {\n  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=\n"
      << "  if ((COMP_CWORD == 1)); then words='--help --version";
  for (const Command& command : all) out << ' ' << command.name;
  out << "'; else case ${COMP_WORDS[1]} in\n";
  for (const Command& command : all) writeBashCommand(out, command);
  out << "  esac fi\n  COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n}\ncomplete -o default -F _classlint "
         "classlint\n";
}

std::string zshSpecification(const Option& option) {
  const std::vector<std::string> words = wordsFor(option);
  const std::string action = !words.empty() ? "(" + llvm::join(words, " ") + ")" : option.isPath ? "_files" : " ";
  const std::string repeat = option.repeats ? "*" : "";
  if (option.isOperand()) return repeat + ":" + option.name + ":" + action;
  return repeat + option.name + "[" + brief(option.help) + "]" +
         (option.isFlag() ? "" : ":" + brief(option.value) + ":" + action);
}

void writeZsh(raw_ostream& out, ArrayRef<Command> all) {
  out << "#compdef classlint\n\nif ((CURRENT == 2)); then\n  local -a subcommands=(\n";
  for (const Command& command : all) out << "    '" << command.name << ':' << brief(command.summary) << "'\n";
  out << "  )\n  _describe command subcommands\n  return\nfi\n\nshift words\n((CURRENT--))\ncase $words[1] in\n";
  for (const Command& command : all) {
    out << "  " << command.name << ") _arguments '--help[List the options]'";
    for (const Option& option : command.options) out << " \\\n    '" << zshSpecification(option) << '\'';
    out << " ;;\n";
  }
  out << "esac\n";
}

void writeFishOption(raw_ostream& out, const Command& command, const Option& option) {
  const std::vector<std::string> words = wordsFor(option);
  out << "complete -c classlint -n '__fish_seen_subcommand_from " << command.name << '\'';
  if (!option.isOperand())
    out << " -l " << StringRef(option.name).drop_front(2) << (option.isFlag() ? "" : " -r") << " -d '"
        << brief(option.help) << '\'';
  if (!words.empty()) out << " -a '" << llvm::join(words, " ") << '\'';
  out << (option.isPath ? " -F\n" : " -f\n");
}

void writeFish(raw_ostream& out, ArrayRef<Command> all) {
  out << "complete -c classlint -f\n";
  for (const Command& command : all) {
    out << "complete -c classlint -n __fish_use_subcommand -a " << command.name << " -d '" << brief(command.summary)
        << "'\n";
    for (const Option& option : command.options) writeFishOption(out, command, option);
  }
}

Expected<Exit> runCompletions(Context& context) {
  const std::string shell = context.arguments.value("SHELL");
  (shell == "bash" ? writeBash : shell == "zsh" ? writeZsh : writeFish)(context.out, commands());
  return Exit::Passed;
}

}  // namespace

Command completionsCommand() {
  return {"completions",
          "Print a shell's completion script",
          {{.name = "SHELL", .help = "The shell", .choices = {"bash", "zsh", "fish"}, .required = true}},
          runCompletions};
}

}  // namespace classlint
