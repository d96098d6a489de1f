#include "cli/options.h"

#include <llvm/ADT/StringExtras.h>

#include "reports/format.h"

namespace classlint {

std::string Option::fullHelp() const {
  std::string text = help;
  if (!choices.empty()) text += ". One of: " + llvm::join(choices, ", ");
  if (!aliases.empty()) text += ". Also " + llvm::join(aliases, ", ");
  return text;
}

Options joined(std::initializer_list<Options> groups) {
  Options all;
  for (const Options& group : groups) llvm::append_range(all, group);
  return all;
}

Option configOption(std::string help) {
  return {.name = "--config", .value = "FILE", .help = std::move(help), .isPath = true};
}

Options pathOptions() {
  return {
      {.name = "--class-path",
       .value = "PATH",
       .help = "A class path as java takes it, or @FILE to read it from a file. Default: CLASSPATH",
       .aliases = {"-cp", "-classpath", "--classpath"},
       .isPath = true},
      configOption("The configuration. Default: the nearest classlint.toml, when no input is given"),
  };
}

Options runtimeOptions() {
  return {
      {.name = "--jdk",
       .value = "HOME",
       .help = "The JDK or JRE that will run it. Default: JAVA_HOME, then java on PATH",
       .isPath = true},
      {.name = "--release", .value = "N", .help = "Check for an older Java release, from the JDK's ct.sym"},
      {.name = "--main", .value = "CLASS", .help = "A main class to start from", .repeats = true},
      {.name = "--app",
       .value = "PATH",
       .help = "A jar or folder of the path that is application code",
       .repeats = true,
       .isPath = true},
      {.name = "--container", .value = "NAME[=HOME]", .help = "Build the loaders as this container does"},
  };
}

Options outputOptions(std::vector<std::string> formats) {
  return {
      {.name = "--format",
       .value = "FORMAT",
       .help = "What to write to standard output. Default: text",
       .choices = std::move(formats)},
      {.name = "--color",
       .value = "WHEN",
       .help = "Colour the text. Default: auto",
       .choices = {"auto", "always", "never"}},
  };
}

Options effortOptions() {
  return {
      {.name = "--jobs", .value = "N", .help = "How many threads to use. Default: one a core", .aliases = {"-j"}},
      {.name = "--timings", .help = "Write each phase's time to standard error"},
      {.name = "--verbose", .help = "Show everything, notes too", .aliases = {"-v"}},
  };
}

Options reportOptions() {
  return joined(
      {outputOptions(formatNames()),
       {{.name = "--output", .value = "FORMAT=FILE", .help = "Also write a report to a file", .repeats = true},
        {.name = "--fail-on",
         .value = "LEVEL",
         .help = "The least severity that fails. Default: error",
         .choices = {"error", "warning", "note", "never"}}}});
}

Options queryOptions(const Options& own) {
  const Option input = {.name = "--input",
                        .value = "PATH",
                        .help = "A jar, a class folder, a folder of jars, a WAR, an EAR or a Spring Boot jar",
                        .repeats = true,
                        .isPath = true};
  return joined({own, {input}, pathOptions(), runtimeOptions(), outputOptions(), effortOptions()});
}

}  // namespace classlint
