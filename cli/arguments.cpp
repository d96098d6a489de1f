// The only file that sees CLI11, which is slow to compile.
#include "cli/arguments.h"

#include <CLI/CLI.hpp>
#include <llvm/ADT/StringExtras.h>

#include "model/wording.h"

namespace classlint {
namespace {

constexpr const char* kFooter =
    "'classlint COMMAND --help' lists a command's options.\n"
    "Exit status: 0 passed, 1 findings at or above --fail-on, 2 the job could not be done.";

/// CLI11 would read java's `-cp` as `-c -p`, so aliases are replaced before it looks.
void replaceAliases(const Command& command, std::vector<std::string>& words) {
  for (std::string& word : words) {
    if (word == "--") return;
    // As in `-j4`.
    if (word.size() > 2 && word[0] == '-' && llvm::all_of(StringRef(word).drop_front(2), llvm::isDigit))
      word.insert(2, "=");
    const StringRef name = StringRef(word).split('=').first;
    const auto option =
        llvm::find_if(command.options, [&](const Option& each) { return llvm::is_contained(each.aliases, name); });
    if (option != command.options.end()) word.replace(0, name.size(), option->name);
  }
}

void declare(CLI::App& app, const Option& option) {
  if (option.isFlag()) {
    app.add_flag(option.name)->description(option.fullHelp());
    return;
  }
  CLI::Option* declared = app.add_option(option.name)->description(option.fullHelp());
  declared->required(option.required)
      ->option_text(option.isOperand() ? " " : option.value + (option.repeats ? " ..." : ""));
  if (!option.repeats) return;
  declared->take_all();
  if (option.isOperand()) declared->expected(0, -1)->allow_extra_args();
}

Error checkChoices(const Option& option, std::vector<std::string>& values) {
  if (option.choices.empty()) return Error::success();
  for (std::string& value : values) {
    const std::string lower = StringRef(value).lower();
    if (!llvm::is_contained(option.choices, lower)) {
      const std::string nearest = suggestion(value, option.choices);
      return failure("'{0}' is not a choice for {1}{2}", value, option.name,
                     nearest.empty() ? "; choose from " + llvm::join(option.choices, ", ") : nearest);
    }
    value = lower;
  }
  return Error::success();
}

Error refuseExtra(const Command& command, StringRef word) {
  if (!startsWith(word, "-")) {
    const bool takesInput =
        llvm::any_of(command.options, [](const Option& option) { return option.name == "--input"; });
    return failure("{0} does not expect '{1}'{2}", command.name, word,
                   takesInput ? "; name an input with --input" : "");
  }
  std::vector<std::string> known = {"--help"};
  for (const Option& option : command.options) {
    if (!option.isOperand()) known.push_back(option.name);
    llvm::copy_if(option.aliases, std::back_inserter(known), [](const std::string& alias) { return alias.size() > 2; });
  }
  const StringRef name = word.split('=').first;
  return failure("{0} has no option '{1}'{2}", command.name, name, suggestion(name, known));
}

Expected<Arguments> parseCommand(const Command& command, std::vector<std::string> words) {
  CLI::App app(command.summary, "classlint " + command.name);
  app.allow_extras()->allow_windows_style_options(false)->get_formatter()->column_width(28);
  for (const Option& option : command.options) declare(app, option);

  replaceAliases(command, words);
  std::reverse(words.begin(), words.end());
  try {
    app.parse(std::move(words));
  } catch (const CLI::CallForHelp&) {
    return Arguments{.reply = app.help()};
  } catch (const CLI::ParseError& error) {
    return failure("{0}; see 'classlint {1} --help'", error.what(), command.name);
  }
  for (const std::string& word : app.remaining()) {
    if (word != "--") return refuseExtra(command, word);
  }

  Arguments arguments{.command = &command};
  for (const Option& option : command.options) {
    std::vector<std::string> values = app.get_option(option.name)->results();
    if (Error error = checkChoices(option, values)) return error;
    if (!values.empty()) arguments.given.emplace(option.name, std::move(values));
  }
  return arguments;
}

std::string overview(ArrayRef<Command> commands) {
  CLI::App app(kProgramSummary, "classlint");
  app.footer(kFooter)->get_formatter()->column_width(16);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.add_flag("--version")->description("Print the version and exit");
  for (const Command& command : commands) app.add_subcommand(command.name, command.summary)->group("Commands");
  return app.help();
}

}  // namespace

std::vector<std::string> Arguments::values(std::string_view name) const {
  const auto found = given.find(name);
  return found == given.end() ? std::vector<std::string>() : found->second;
}

std::string Arguments::value(std::string_view name) const { return has(name) ? values(name).back() : ""; }

Expected<std::optional<unsigned>> Arguments::number(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  unsigned number = 0;
  if (!llvm::to_integer(value(name), number, 10) || number == 0) {
    return failure("{0} takes a whole number above zero, not '{1}'", StringRef(name), value(name));
  }
  return number;
}

Expected<Arguments> parseArguments(ArrayRef<Command> commands, std::vector<std::string> words) {
  if (words.empty()) return failure("name a command, as in 'classlint check app.jar lib'; see 'classlint --help'");
  if (words.size() > 1 && words[0] == "help") words = {words[1], "--help"};
  const std::string first = words.front();
  if (first == "--help" || first == "-h" || first == "help") return Arguments{.reply = overview(commands)};
  if (first == "--version") return Arguments{.reply = "classlint " + programVersion() + "\n"};

  std::vector<std::string> known = {"--help", "--version"};
  for (const Command& command : commands) {
    if (command.name == first) return parseCommand(command, {words.begin() + 1, words.end()});
    known.push_back(command.name);
  }
  const std::string nearest = suggestion(first, known);
  return failure("'{0}' is not a command{1}", first,
                 nearest.empty() ? "; the command comes first, as in 'classlint check " + first + "'" : nearest);
}

std::string programVersion() { return CLASSLINT_VERSION; }

}  // namespace classlint
