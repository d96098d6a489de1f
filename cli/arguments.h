#pragma once

#include <map>

#include "cli/command.h"

namespace classlint {

/// What was typed, by Option::name.
struct Arguments {
  const Command* command = nullptr;  ///< Null when there is only a `reply` to print.
  std::string reply;                 ///< To --help or --version.
  std::map<std::string, std::vector<std::string>, std::less<>> given;

  [[nodiscard]] bool has(std::string_view name) const { return given.contains(name); }
  [[nodiscard]] std::vector<std::string> values(std::string_view name) const;
  /// The last one given, or empty.
  [[nodiscard]] std::string value(std::string_view name) const;
  /// Fails unless it is absent or a whole number above zero.
  [[nodiscard]] Expected<std::optional<unsigned>> number(std::string_view name) const;
};

/// `words` is without the program's name. The result points into `commands`.
Expected<Arguments> parseArguments(ArrayRef<Command> commands, std::vector<std::string> words);

/// "1.2.3".
std::string programVersion();

}  // namespace classlint
