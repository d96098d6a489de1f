// Commands and their options as data: the parser, --help, the man page and the completions all read this.
// A command is one file, a declaration here and a line in command.cpp.
#pragma once

#include "model/basics.h"

namespace classlint {

class Context;

inline constexpr const char* kProgramSummary =
    "classlint reads a Java deployment without running it, and says which class-loading errors the JVM will throw.";

struct Option {
  std::string name;   ///< "--jdk"; or "CLASS", for an operand.
  std::string value;  ///< "HOME". Empty for a flag or an operand.
  std::string help;
  std::vector<std::string> choices;  ///< If any, the only values allowed, in any letter case.
  std::vector<std::string> aliases;
  bool repeats = false;
  bool required = false;
  bool isPath = false;  ///< A shell completes it as one.

  [[nodiscard]] bool isOperand() const { return !startsWith(name, "-"); }
  [[nodiscard]] bool isFlag() const { return !isOperand() && value.empty(); }
  /// With its choices and aliases.
  [[nodiscard]] std::string fullHelp() const;

  bool operator==(const Option&) const = default;
};

enum class Exit : uint8_t { Passed = 0, Findings = 1, Trouble = 2 };

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  /// An error is printed, and ends in Exit::Trouble.
  Expected<Exit> (*run)(Context& context) = nullptr;
};

/// In the order of --help.
std::vector<Command> commands();

Command checkCommand();
Command whichCommand();
Command triggersCommand();
Command traceCommand();
Command explainCommand();
Command diffCommand();
Command configCommand();
Command rulesCommand();
Command manualCommand();
Command completionsCommand();

}  // namespace classlint
