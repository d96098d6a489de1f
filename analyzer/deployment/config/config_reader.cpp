#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "analyzer/deployment/class_path.h"
#include "analyzer/deployment/config/toml_table.h"
#include "analyzer/deployment/containers/container.h"
#include "analyzer/deployment/steps.h"
#include "analyzer/deployment/text.h"
#include "model/wording.h"

namespace classlint {
namespace {

constexpr size_t kMaxExtendDepth = 16;

/// Reads one file into a Config, which may already hold what the file extends.
class ConfigReader {
 public:
  ConfigReader(TomlFile& file, ArrayRef<std::string> ruleNames, ArchiveStore& archives, Config& config)
      : file_(file),
        base_(llvm::sys::path::parent_path(file.path())),
        ruleNames_(ruleNames),
        archives_(archives),
        config_(config) {}

  void read(const TomlTable& top) {
    if (top.has("jdk")) config_.jdk = resolvePath(base_, top.text("jdk"));
    if (top.has("release")) config_.release = top.number("release");
    if (top.has("build-tool")) config_.buildTool = top.choice("build-tool", "maven gradle");
    llvm::append_range(config_.assumptions, top.texts("assumptions"));
    readPaths(top);
    if (top.has("provided")) config_.provided = readPath(top, "provided");
    readContainer(top);
    readJvmOptions(top);
    readRules(top);
    for (const TomlTable& table : top.tables("entry", "loader context-loader main classes archives components")) {
      readEntry(table);
    }
    for (const TomlTable& table : top.tables("ignore", "rule subject reason expires")) readIgnore(table);
    for (const TomlTable& table : top.tables("artifact", "file coordinates via overruled build-file build-line")) {
      readArtifact(table);
    }
  }

 private:
  [[nodiscard]] VirtualFile place(StringRef text) const { return VirtualFile::parse(archives_, text, base_); }

  /// These three describe one deployment together, so any of them replaces all that were inherited.
  void readPaths(const TomlTable& top) {
    if (!top.has("classpath") && !top.has("inputs") && !top.has("loader")) return;
    for (EntryConfig& inherited : config_.entries) inherited.loader = inherited.contextLoader = {};
    config_.classPath = readPath(top);
    config_.provided.clear();
    config_.inputs.clear();
    for (const std::string& input : top.texts("inputs")) config_.inputs.push_back(place(input));
    config_.loaders.clear();
    const std::vector<TomlTable> loaders = top.tables(
        "loader", "name parent delegation parent-first classpath manifest-class-path sealing steps resource-steps");
    if (loaders.size() > kMaxLoaders) {
      top.fail("loader", format("there are {0:N} loaders, and the limit is {1:N}", loaders.size(), kMaxLoaders));
      return;
    }
    for (const TomlTable& table : loaders) readLoader(table);
  }

  std::vector<PathItem> readPath(const TomlTable& table, StringRef key = "classpath") {
    std::vector<PathItem> path;
    const toml::array* elements = table.has(key) ? table.find(key)->as_array() : nullptr;
    if (elements == nullptr) {
      if (table.has(key)) table.fail(key, format(R"('{0}' takes a list, such as ["a.jar", "lib/*"])", key));
      return path;
    }
    for (const toml::node& element : *elements) {
      if (const toml::table* group = element.as_table()) {
        path.push_back({.kind = PathItem::Kind::Unordered});
        for (const std::string& jar : TomlTable(file_, *group, "unordered").texts("unordered")) {
          path.back().locations.push_back(place(jar).location());
        }
      } else {
        path.push_back(parsePathItem(archives_, file_.text(element, key), base_));
      }
    }
    return path;
  }

  void readLoader(const TomlTable& table) {
    LoaderConfig loader{.name = {table.requiredText("name", "it names the loader"), file_.where(table.source("name"))},
                        .parent = table.mention("parent"),
                        .parentFirst = table.texts("parent-first"),
                        .path = readPath(table),
                        .followsClassPath = table.flag("manifest-class-path", true),
                        .checksSealing = table.flag("sealing", true),
                        .classSteps = readSteps(table, "steps", Names::Classes),
                        .resourceSteps = readSteps(table, "resource-steps", Names::Resources)};
    if (loader.parent.name.empty()) loader.parent.name = "app";
    // Beside explicit steps it is only a label for reports.
    loader.delegation =
        table.has("steps") ? table.text("delegation") : table.choice("delegation", "parent-first child-first");
    if (table.has("parent-first") && (loader.delegation != "child-first" || table.has("steps"))) {
      table.fail("parent-first", "'parent-first' only applies to a loader with delegation = \"child-first\"");
    }
    if (llvm::any_of(loader.parentFirst, [](StringRef prefix) { return prefix.contains('*'); })) {
      table.fail("parent-first", "'parent-first' takes plain prefixes, such as \"javax.servlet.\"");
    }
    config_.loaders.push_back(std::move(loader));
  }

  std::vector<StepConfig> readSteps(const TomlTable& loader, StringRef key, Names names) {
    const std::pair<StringRef, Step::Action> actions[] = {
        {"ask", Step::Action::Delegate}, {"search", Step::Action::SearchPath}, {"assume", Step::Action::Assume}};
    std::vector<StepConfig> steps;
    for (const TomlTable& table : loader.tables(key, "ask search assume only why")) {
      StepConfig step{.step = {.filters = readFilters(table, names), .why = table.text("why")}};
      size_t given = 0;
      for (const auto& [word, action] : actions) {
        if (!table.has(word)) continue;
        ++given;
        step.step.action = action;
        step.loader = table.mention(word);
      }
      if (given != 1) table.fail({}, "a step has exactly one of 'ask', 'search' and 'assume'");
      steps.push_back(std::move(step));
    }
    return steps;
  }

  std::vector<NameFilter> readFilters(const TomlTable& step, Names names) {
    if (!step.has("only")) return {};
    const toml::array* lists = step.find("only")->as_array();
    if (lists == nullptr || !lists->is_homogeneous(toml::node_type::array))
      return {filterOf(step.texts("only"), names)};
    std::vector<NameFilter> filters;
    for (const toml::node& list : *lists) filters.push_back(filterOf(file_.texts(list, "only"), names));
    return filters;
  }

  void readContainer(const TomlTable& top) {
    if (top.has("container")) {
      const std::string value = top.text("container");
      const auto [name, home] = StringRef(value).split('=');
      if (Error error = findContainer(name).takeError()) top.fail("container", llvm::toString(std::move(error)));
      config_.container = name.str();
      config_.containerHome = home.empty() ? "" : resolvePath(base_, home);
    }
    if (const toml::table* settings = top.table("container-settings")) readSettings(*settings, "");
  }

  /// A dotted key without quotes makes nested tables, and means the same setting.
  void readSettings(const toml::table& settings, const std::string& prefix) {
    for (const auto& [key, value] : settings) {
      const std::string name = prefix + std::string(key.str());
      if (const toml::table* nested = value.as_table()) {
        readSettings(*nested, name + ".");
        continue;
      }
      config_.settingFolders[name] = base_.str();
      if (value.is_boolean()) {
        config_.containerSettings[name] = value.value_or(false) ? "true" : "false";
      } else {
        config_.containerSettings[name] = file_.text(value, name);
      }
    }
  }

  void readJvmOptions(const TomlTable& top) {
    const std::vector<std::string> options = splitPastedOptions(top.texts("jvm-options"));
    auto command = parseJavaCommand(options, base_, archives_, config_.jvm);
    for (StringRef option : options) {
      const std::string name = option.consume_front("-D") ? option.split('=').first.str() : "";
      if (!name.empty() && !config_.containerSettings.contains(name)) config_.settingFolders[name] = base_.str();
    }
    if (!command) {
      top.fail("jvm-options", llvm::toString(command.takeError()));
    } else if (command->classPath || !command->jar.empty()) {
      top.fail("jvm-options", "the class path goes in 'classpath' or 'inputs', not in 'jvm-options'");
    } else if (!command->mainClass.empty()) {
      top.fail("jvm-options", format("'{0}' is not a JVM option", command->mainClass));
    }
  }

  void readEntry(const TomlTable& table) {
    EntryConfig config{.entry = {.main = replaced(table.text("main"), '/', '.'),
                                 .classes = table.texts("classes"),
                                 .components = table.texts("components"),
                                 .origin = format("[[entry]] in {0}", llvm::sys::path::filename(file_.path()))},
                       .loader = table.mention("loader"),
                       .contextLoader = table.mention("context-loader"),
                       .where = file_.where(table.source())};
    EntryPoint& entry = config.entry;
    for (const std::string& archive : table.texts("archives")) entry.archives.push_back(place(archive).location());
    if (entry.main.empty() && entry.classes.empty() && entry.archives.empty() && entry.components.empty()) {
      table.fail({}, "an entry needs 'main', 'classes', 'archives' or 'components'");
    }
    config_.entries.push_back(std::move(config));
  }

  void checkRule(StringRef name, const toml::source_region& source) {
    if (llvm::is_contained(ruleNames_, name)) return;
    const std::string nearest = suggestion(name, ruleNames_);
    file_.fail(source, format("unknown rule '{0}'{1}", name, nearest.empty() ? "; see 'classlint rules'" : nearest));
  }

  void readRules(const TomlTable& top) {
    const toml::table* rules = top.table("rules");
    if (rules == nullptr) return;
    for (const auto& [key, value] : *rules) checkRule(key.str(), key.source());
    const TomlTable levels(file_, *rules, llvm::join(ruleNames_, " "));
    for (const std::string& rule : ruleNames_) {
      if (levels.has(rule)) config_.policy.levels[rule] = parseSeverity(levels.choice(rule, "error warning note off"));
    }
  }

  void readIgnore(const TomlTable& table) {
    Ignore ignore{.rule = table.requiredText("rule", "it says which findings to ignore"),
                  .subject = table.text("subject"),
                  .reason = table.requiredText("reason", "say why these findings are acceptable"),
                  .expires = readExpiry(table),
                  .file = file_.path(),
                  .line = table.source().begin.line};
    checkRule(ignore.rule, table.source("rule"));
    config_.policy.ignores.push_back(std::move(ignore));
  }

  /// A TOML date, with or without quotes.
  static std::string readExpiry(const TomlTable& table) {
    if (!table.has("expires")) return "";
    std::optional<toml::date> date = table.find("expires")->value<toml::date>();
    if (const auto quoted = table.find("expires")->value<std::string>()) {
      try {
        date = toml::parse("date = " + *quoted)["date"].value<toml::date>();
      } catch (const toml::parse_error&) {
        date.reset();
      }
    }
    if (date) return format("{0,0+4}-{1,0+2}-{2,0+2}", date->year, unsigned{date->month}, unsigned{date->day});
    table.fail("expires", "'expires' takes a date as YYYY-MM-DD");
    return "";
  }

  void readArtifact(const TomlTable& table) {
    const std::string file = table.requiredText("file", "it names the jar");
    std::vector<std::string> parts = splitList(table.text("coordinates"), ":");
    if (parts.size() != 3) table.fail("coordinates", "'coordinates' takes \"group:name:version\"");
    parts.resize(3);
    Artifact artifact{.group = parts[0], .name = parts[1], .version = parts[2], .via = table.texts("via")};
    for (const TomlTable& request : table.tables("overruled", "by version")) {
      artifact.overruled.push_back({request.requiredText("by", "it names who asked"),
                                    request.requiredText("version", "it says what was asked for")});
    }
    if (table.has("build-file")) artifact.buildFile = resolvePath(base_, table.text("build-file"));
    artifact.buildLine = table.number("build-line").value_or(0);
    config_.artifacts.push_back({place(file).location(), std::move(artifact)});
  }

  TomlFile& file_;
  StringRef base_;
  ArrayRef<std::string> ruleNames_;
  ArchiveStore& archives_;
  Config& config_;
};

Error readInto(Config& config, const std::string& path, ArrayRef<std::string> ruleNames, ArchiveStore& archives,
               size_t depth) {
  auto text = VirtualFile(archives, {.path = path}).readText();
  if (!text) return text.takeError();
  TomlFile file(path);
  toml::table document;
  try {
    document = toml::parse(*text);
  } catch (const toml::parse_error& error) {
    file.fail(error.source(), error.description());
  }
  const TomlTable top(
      file, document,
      "extend jdk release classpath provided inputs container container-settings jvm-options loader entry "
      "rules ignore assumptions build-tool artifact");
  if (top.has("extend")) {
    const std::string extended = resolvePath(llvm::sys::path::parent_path(path), top.text("extend"));
    if (depth == kMaxExtendDepth) top.fail("extend", "files extend each other in a circle, or more than 16 deep");
    if (!llvm::sys::fs::exists(extended)) top.fail("extend", format("{0} does not exist", extended));
    if (Error error = file.fault()) return error;
    if (Error error = readInto(config, extended, ruleNames, archives, depth + 1)) return error;
  }
  for (Ignore& inherited : config.policy.ignores) inherited.isInherited = true;
  ConfigReader(file, ruleNames, archives, config).read(top);
  return file.fault();
}

}  // namespace

std::string findNearestConfig() {
  llvm::SmallString<256> current;
  if (llvm::sys::fs::real_path(".", current)) return "";
  std::string upward;
  for (StringRef folder = current; !folder.empty(); folder = llvm::sys::path::parent_path(folder)) {
    if (std::string file = resolvePath(upward, "classlint.toml"); llvm::sys::fs::exists(file)) return file;
    upward = resolvePath(upward, "..");
  }
  return "";
}

Expected<Config> readConfig(const std::string& file, ArrayRef<std::string> ruleNames, ArchiveStore& archives) {
  Config config;
  if (Error error = readInto(config, file, ruleNames, archives, 0)) return error;
  return config;
}

}  // namespace classlint
