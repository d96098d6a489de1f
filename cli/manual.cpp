// classlint manual: the man page, from the table of commands.
#include <llvm/ADT/StringExtras.h>

#include "cli/context.h"

namespace classlint {
namespace {

std::string roff(StringRef text) {
  std::string escaped = startsWith(text, ".") || startsWith(text, "'") ? "\\&" : "";
  for (const char c : text) escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : std::string(1, c);
  return escaped;
}

void writeItem(raw_ostream& out, StringRef term, StringRef value, StringRef text) {
  out << ".TP\n\\fB" << roff(term) << "\\fR" << (value.empty() ? "" : " \\fI" + roff(value) + "\\fR") << '\n'
      << roff(text) << ".\n";
}

void writeOption(raw_ostream& out, const Option& option) {
  writeItem(out, option.name, option.value, option.fullHelp());
}

void writeSynopsis(raw_ostream& out, const Command& command) {
  out << ".B classlint " << command.name << '\n';
  if (!llvm::all_of(command.options, [](const Option& option) { return option.isOperand(); }))
    out << "[\\fIOPTION\\fR...]\n";
  for (const Option& option : command.options) {
    if (!option.isOperand()) continue;
    const std::string name = "\\fI" + option.name + "\\fR" + (option.repeats ? "..." : "");
    out << (option.required ? name : "[" + name + "]") << '\n';
  }
}

/// An option that several commands take alike is described once.
bool isShared(const Option& option, ArrayRef<Command> all) {
  return !option.isOperand() &&
         llvm::count_if(all, [&](const Command& command) { return llvm::is_contained(command.options, option); }) > 2;
}

void writeCommand(raw_ostream& out, const Command& command, ArrayRef<Command> all, std::vector<Option>& shared) {
  out << ".SS " << command.name << '\n' << roff(command.summary) << ".\n";
  std::vector<std::string> others;
  for (const Option& option : command.options) {
    if (!isShared(option, all)) {
      writeOption(out, option);
      continue;
    }
    others.push_back(option.name);
    if (!llvm::is_contained(shared, option)) shared.push_back(option);
  }
  if (!others.empty()) out << ".PP\nShared options: " << roff(llvm::join(others, ", ")) << ".\n";
}

Expected<Exit> runManual(Context& context) {
  raw_ostream& out = context.out;
  const std::vector<Command> all = commands();
  out << ".TH CLASSLINT 1 \"\" \"classlint " << programVersion() << "\" \"User Commands\"\n.nh\n.ad l\n"
      << ".SH NAME\nclasslint \\- find class\\-loading errors in a Java deployment without running it\n.SH SYNOPSIS\n";
  llvm::interleave(all, [&](const Command& command) { writeSynopsis(out, command); }, [&] { out << ".br\n"; });
  out << ".SH DESCRIPTION\n" << roff(kProgramSummary) << "\nIt never uses the network.\n.SH COMMANDS\n";
  std::vector<Option> shared;
  for (const Command& command : all) writeCommand(out, command, all, shared);
  out << ".SH SHARED OPTIONS\n";
  for (const Option& option : shared) writeOption(out, option);
  out << ".SH RULES\n";
  for (const RuleInfo& rule : describeRules()) writeItem(out, rule.name, {}, StringRef(rule.summary).rtrim('.'));

  out << ".SH EXIT STATUS\n";
  writeItem(out, "0", {}, "Passed");
  writeItem(out, "1", {}, "There are findings at or above --fail-on");
  writeItem(out, "2", {}, "The job could not be done, or a report could not be written");
  out << ".SH ENVIRONMENT\n";
  writeItem(out, "CLASSPATH", {}, "The class path, when nothing else is given");
  writeItem(out, "JAVA_HOME", {}, "The JDK, without --jdk");
  writeItem(out, "NO_COLOR, FORCE_COLOR", {}, "Turn colour off or on, without --color");
  out << ".SH FILES\n";
  writeItem(out, "classlint.toml", {}, "The configuration, in the working folder or the nearest one above it");
  return Exit::Passed;
}

}  // namespace

Command manualCommand() { return {"manual", "Print the man page", {}, runManual}; }

}  // namespace classlint
