#include "analyzer/deployment/java_command.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Program.h>

#include "analyzer/deployment/text.h"
#include "analyzer/deployment/virtual_file.h"

namespace classlint {
namespace {

const StringRef kPathSeparator(&llvm::sys::EnvPathSeparator, 1);

struct PathOption {
  enum class Repeat : uint8_t { Replaces, Appends, Prepends };
  StringRef prefix;
  std::optional<JvmSettings::Paths> JvmSettings::* paths;
  Repeat repeat = Repeat::Replaces;
};

const PathOption kPathOptions[] = {
    {"-Xbootclasspath:", &JvmSettings::bootReplace},
    {"-Xbootclasspath/p:", &JvmSettings::bootPrepend, PathOption::Repeat::Prepends},
    {"-Xbootclasspath/a:", &JvmSettings::bootAppend, PathOption::Repeat::Appends},
    {"-Djava.ext.dirs=", &JvmSettings::extensionFolders},
    {"-Djava.endorsed.dirs=", &JvmSettings::endorsedFolders},
    {"--module-path=", &JvmSettings::modulePath},
    {"-javaagent:", &JvmSettings::agents, PathOption::Repeat::Appends},
};

bool takesValue(StringRef option) {
  return llvm::is_contained(splitList("-cp -classpath --class-path -p --module-path --upgrade-module-path -m "
                                      "--module --add-modules --limit-modules --add-exports --add-opens --add-reads "
                                      "--patch-module --enable-native-access --source",
                                      " "),
                            option);
}

bool applyPathOption(StringRef option, StringRef base, JvmSettings& settings) {
  for (const PathOption& known : kPathOptions) {
    if (!option.consume_front(known.prefix)) continue;
    if (known.paths == &JvmSettings::agents) option = option.split('=').first;
    JvmSettings::Paths added = splitList(option, kPathSeparator);
    for (std::string& path : added) path = resolvePath(base, path);
    std::optional<JvmSettings::Paths>& paths = settings.*known.paths;
    if (!paths || known.repeat == PathOption::Repeat::Replaces) paths = JvmSettings::Paths();
    paths->insert(known.repeat == PathOption::Repeat::Prepends ? paths->begin() : paths->end(), added.begin(),
                  added.end());
    return true;
  }
  return false;
}

/// `option` has its value after '='. Most options do not bear on loading, and are passed over.
Error applyOption(StringRef option, StringRef base, JvmSettings& settings) {
  if (applyPathOption(option, base, settings)) return Error::success();
  JvmOptions& options = settings.options;
  const auto [name, value] = option.split('=');
  if (name == "--add-modules") {
    llvm::append_range(options.addModules, splitList(value, ","));
  } else if (name == "--limit-modules") {
    options.limitModules = splitList(value, ",");
  } else if (name == "--add-exports" || name == "--add-opens") {
    const auto [package, targets] = value.split('=');
    if (!package.contains('/') || targets.empty()) {
      return failure("{0} needs MODULE/PACKAGE=TARGET, and got '{1}'", name, value);
    }
    if (llvm::is_contained(splitList(targets, ","), "ALL-UNNAMED")) options.addExports.push_back(package.str());
  } else if (name == "--patch-module" || name == "--upgrade-module-path") {
    settings.unapplied.push_back(option.str());
  } else if (name == "--illegal-access") {
    options.denyIllegalAccess = value == "deny";
    options.permitIllegalAccess = value != "deny";
  } else if (name == "--enable-preview") {
    options.enablePreview = true;
  } else if (name == "-noverify" || name == "-Xverify:none" || name == "-XX:-BytecodeVerificationRemote") {
    options.verify = false;
  } else if (startsWith(name, "-Xverify")) {
    options.verify = true;
  } else if (startsWith(name, "-D") && name != "-Djava.class.path") {
    options.properties[name.drop_front(2).str()] = value.str();
    if (name == "-Djdk.util.jar.version") llvm::to_integer(value.split('.').first, options.highestJarVersion);
  }
  return Error::success();
}

/// The JVM reads this file itself, so it can hold none of the launcher's options, and name no other such file.
Error applyOptionsFile(const VirtualFile& file, StringRef base, JvmSettings& settings) {
  if (!file.exists()) {
    settings.unapplied.push_back("-XX:VMOptionsFile=" + absolutePath(file.text()));
    return Error::success();
  }
  Expected<std::string> text = file.readText();
  if (!text) return text.takeError();
  for (const std::string& option : splitArgumentFile(*text)) {
    if (Error error = applyOption(option, base, settings)) return error;
  }
  return Error::success();
}

/// Where the first of several options ends. A path may have spaces and dashes too, and a property's value may be a
/// whole command line, so only an option that bears on loading ends that.
size_t endOfOption(StringRef text) {
  size_t end = StringRef::npos;
  if (startsWith(text, "-D")) {
    if (StringRef value = text.split('=').second; value.consume_front("-") && value.find_first_of("0123456789") != 0)
      return end;
    for (const char* next :
         {" -D", " -X", " -javaagent:", " -noverify", " --add-", " --limit-modules", " --module-path",
          " --patch-module", " --upgrade-module-path", " --illegal-access", " --enable-preview"})
      end = std::min(end, text.find(next));
    return end;
  }
  end = text.find(" -");
  while (end != StringRef::npos && startsWith(text.substr(end), " - ")) end = text.find(" -", end + 1);
  return end;
}

/// Reads a quoted part up to its closing quote or the end of the line.
void readQuoted(StringRef& text, char quote, std::string& word) {
  while (!text.empty() && text.front() != '\n' && text.front() != '\r') {
    const char next = text.front();
    text = text.drop_front();
    if (next == quote) return;
    if (next != '\\' || text.empty()) {
      word += next;
    } else if (text.front() == '\n' || text.front() == '\r') {
      text = text.ltrim();
    } else {
      const size_t escape = StringRef("nrtf").find(text.front());
      word += escape == StringRef::npos ? text.front() : "\n\r\t\f"[escape];
      text = text.drop_front();
    }
  }
}

}  // namespace

bool namesJdkModule(StringRef name) {
  return startsWith(name, "java.") || startsWith(name, "jdk.") || name == "ALL-DEFAULT" || name == "ALL-SYSTEM";
}

Expected<JavaCommand> parseJavaCommand(ArrayRef<std::string> arguments, StringRef base, ArchiveStore& archives,
                                       JvmSettings& settings) {
  JavaCommand command;
  bool runsJar = false;
  for (size_t at = 0; at < arguments.size(); ++at) {
    std::string option = arguments[at];
    if (!startsWith(option, "-")) {
      (runsJar ? command.jar : command.mainClass) = runsJar ? resolvePath(base, option) : option;
      break;
    }
    if (takesValue(option)) {
      if (++at == arguments.size()) return failure("{0} needs a value", option);
      option = (option == "-p" ? "--module-path" : option) + "=" + arguments[at];
    }
    const auto [name, value] = StringRef(option).split('=');
    if (name == "-cp" || name == "-classpath" || name == "--class-path" || name == "-Djava.class.path") {
      command.classPath = value.str();
    } else if (name == "-jar") {
      runsJar = true;
    } else if (name == "-m" || name == "--module") {
      command.mainClass = value.split('/').second.str();
      command.runsModule = true;
      break;
    } else if (name == "-XX:VMOptionsFile") {
      if (Error error = applyOptionsFile(VirtualFile(archives, {.path = resolvePath(base, value)}), base, settings))
        return error;
    } else if (Error error = applyOption(option, base, settings)) {
      return error;
    }
  }
  if (runsJar && command.jar.empty()) return failure("-jar needs a value");
  if (runsJar) command.classPath.reset();
  return command;
}

std::vector<std::string> argumentsOf(const JvmSettings& settings,
                                     llvm::function_ref<std::string(StringRef)> spellPath) {
  std::vector<std::string> arguments;
  for (const PathOption& known : kPathOptions) {
    const std::optional<JvmSettings::Paths>& given = settings.*known.paths;
    if (!given) continue;
    JvmSettings::Paths paths;
    for (const std::string& path : *given) paths.push_back(spellPath(path));
    if (known.paths != &JvmSettings::agents) paths = {llvm::join(paths, kPathSeparator)};
    for (const std::string& value : paths) arguments.push_back(known.prefix.str() + value);
  }
  const JvmOptions& options = settings.options;
  llvm::append_range(arguments, settings.unapplied);
  if (!options.addModules.empty()) arguments.push_back("--add-modules=" + llvm::join(options.addModules, ","));
  if (!options.limitModules.empty()) arguments.push_back("--limit-modules=" + llvm::join(options.limitModules, ","));
  for (const std::string& package : options.addExports) {
    arguments.push_back(format("--add-exports={0}=ALL-UNNAMED", package));
  }
  if (options.denyIllegalAccess) arguments.emplace_back("--illegal-access=deny");
  if (options.permitIllegalAccess) arguments.emplace_back("--illegal-access=permit");
  if (options.enablePreview) arguments.emplace_back("--enable-preview");
  if (!options.verify) arguments.emplace_back("-Xverify:none");
  for (const auto& [name, value] : options.properties) arguments.push_back(format("-D{0}={1}", name, value));
  return arguments;
}

std::vector<std::string> splitPastedOptions(ArrayRef<std::string> items) {
  std::vector<std::string> options;
  for (StringRef item : items) {
    for (item = item.trim(); !item.empty(); item = item.ltrim()) {
      const StringRef option = item.take_front(endOfOption(item)).rtrim();
      item = item.drop_front(option.size());
      const auto [name, value] = option.split(' ');
      if (value.empty() || name.contains('=')) {
        options.push_back(option.str());
      } else if (takesValue(name)) {
        options.insert(options.end(), {name.str(), value.ltrim().str()});
      } else {
        options.push_back(startsWith(name, "--") ? format("{0}={1}", name, value.ltrim()) : option.str());
      }
    }
  }
  return options;
}

std::vector<std::string> splitArgumentFile(StringRef text) {
  std::vector<std::string> words;
  while (!(text = text.ltrim()).empty()) {
    std::string word;
    while (!text.empty() && !llvm::isSpace(text.front()) && text.front() != '#') {
      const char next = text.front();
      text = text.drop_front();
      if (next == '"' || next == '\'') {
        readQuoted(text, next, word);
      } else {
        word += next;
      }
    }
    if (startsWith(text, "#")) {
      // The launcher drops a word that runs into a comment.
      text = text.drop_until([](char next) { return next == '\n' || next == '\r'; });
    } else {
      words.push_back(std::move(word));
    }
  }
  return words;
}

std::vector<std::string> splitClassPath(StringRef text) {
  SmallVector<StringRef, 32> parts;
  text.split(parts, kPathSeparator);
  std::vector<std::string> elements;
  for (const StringRef part : parts) elements.push_back(part.empty() ? "." : part.str());
  return elements;
}

}  // namespace classlint
