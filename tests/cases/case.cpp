#include "tests/cases/case.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>
#include <toml++/toml.h>

namespace classlint::test {
namespace {

using Node = toml::node_view<const toml::node>;

std::vector<std::string> strings(Node node) {
  std::vector<std::string> values;
  if (const toml::array* array = node.as_array()) {
    for (const toml::node& element : *array) values.push_back(element.value<std::string>().value());
  }
  return values;
}

std::map<std::string, std::string> stringTable(Node node) {
  std::map<std::string, std::string> values;
  if (const toml::table* table = node.as_table()) {
    for (const auto& [key, value] : *table) values.emplace(key.str(), value.value<std::string>().value());
  }
  return values;
}

/// A mistyped key would silently weaken a case.
void allowOnly(Node node, StringRef keys) {
  if (!node.is_table()) return;
  for (const auto& [key, value] : *node.as_table()) {
    if (!llvm::is_contained(llvm::split(keys, ' '), StringRef(key.str()))) {
      throw std::runtime_error(format("unknown key '{0}'", StringRef(key.str())));
    }
  }
}

/// Adds what `table` does not itself say.
void inherit(toml::table& table, const toml::table& defaults) {
  for (const auto& [key, value] : defaults) {
    if (table[key].is_table() && value.is_table()) inherit(*table[key].as_table(), *value.as_table());
    if (!table.contains(key)) table.insert(key, value);
  }
}

/// Splits Java text into files, at each line that starts a package declaration.
Files splitSources(const std::string& text) {
  static const llvm::Regex kPackage("^package ([a-z0-9.]+);");
  static const llvm::Regex kType("(class|interface|enum|record) ([A-Za-z0-9_]+)");
  Files files;
  for (StringRef rest = StringRef(text).ltrim(); !rest.empty();) {
    const StringRef source = rest.substr(0, rest.find("\npackage "));
    rest = rest.drop_front(source.size()).ltrim();
    SmallVector<StringRef> package;
    SmallVector<StringRef> type;
    if (!kPackage.match(source, &package) || !kType.match(source, &type)) {
      throw std::runtime_error("no package or no type in: " + source.str());
    }
    files[format("{0}/{1}.java", llvm::join(llvm::split(package[1], '.'), "/"), type[2])] = source.str();
  }
  return files;
}

Library readLibrary(Node node, unsigned javac) {
  allowOnly(node, "files java shared against javac options from drop under suffix major signer folder");
  return {.files = merge(merge(stringTable(node["files"]), splitSources(node["java"].value_or(""))),
                         splitSources(node["shared"].value_or(""))),
          .against = strings(node["against"]),
          .javac = node["javac"].value_or(javac),
          .options = strings(node["options"]),
          .from = strings(node["from"]),
          .drop = strings(node["drop"]),
          .under = node["under"].value_or(""),
          .suffix = node["suffix"].value_or(".class"),
          .major = node["major"].value_or(0U),
          .signer = node["signer"].value_or(""),
          .folder = node["folder"].value_or(false)};
}

/// The class-path entry for a name in `jars`. What is no library goes on the path as it is written.
std::string place(const std::string& name, const Case& subject, Variant& variant, const std::string& folder = "") {
  const auto library = subject.libraries.find(name);
  if (library == subject.libraries.end()) return name;
  std::string path = folder + name + (library->second.folder ? "" : ".jar");
  variant.placements[path] = name;
  return path;
}

void readJvmLoader(Node loader, const Case& subject, Variant& variant) {
  std::vector<std::string>& options = variant.layout.jvmOptions;
  llvm::append_range(options, strings(loader["jvm-options"]));
  for (const std::string& name : strings(loader["boot"])) {
    options.push_back("-Xbootclasspath/a:" + place(name, subject, variant));
  }
  for (const std::string& name : strings(loader["ext"])) place(name, subject, variant, "ext/");
  if (loader["ext"]) options.emplace_back("-Djava.ext.dirs=ext");
}

Variant readVariant(const toml::array& loaders, const Case& subject) {
  Variant variant;
  std::string last = "app";
  std::vector<std::string> entryLoaders;
  for (const toml::node& element : loaders) {
    const Node loader(element);
    allowOnly(loader, "name parent delegation parent-first jars beside jvm-options boot ext");
    std::vector<std::string> names = strings(loader["jars"]);
    if (&element == &loaders.back() && entryLoaders.empty() && !llvm::is_contained(names, "trigger")) {
      names.insert(names.begin(), "trigger");
    }
    std::vector<std::string> paths;
    for (const std::string& name : names) paths.push_back(place(name, subject, variant));
    for (const std::string& name : strings(loader["beside"])) place(name, subject, variant);
    readJvmLoader(loader, subject, variant);
    const std::string name = loader["name"].value_or("app");
    if (name == "app") {
      variant.layout.classPath = paths;
    } else {
      variant.layout.loaders.push_back({name, loader["parent"].value_or(last), loader["delegation"] == "child-first",
                                        strings(loader["parent-first"]), paths});
    }
    if (llvm::is_contained(names, "trigger")) entryLoaders.push_back(name);
    last = name;
  }
  for (const std::string& loader : entryLoaders) {
    variant.layout.entries.push_back({loader, entryLoaders.size() == 1 ? last : loader, "Trigger"});
  }
  return variant;
}

Expectation readExpectation(Node node) {
  allowOnly(node, "output jvm_error rule names severity quiet uses order");
  Expectation expect{.output = node["output"].value_or(""),
                     .jvmError = node["jvm_error"].value_or(""),
                     .rule = node["rule"].value_or(""),
                     .severities = node["severity"] ? strings(node["severity"]) : std::vector<std::string>{"error"},
                     .quiet = strings(node["quiet"]),
                     .uses = stringTable(node["uses"]),
                     .order = strings(node["order"])};
  const std::string names = node["names"].value_or("");
  for (const StringRef name : llvm::split(names, ' ')) {
    if (!name.empty()) expect.names.push_back(name.str());
  }
  return expect;
}

/// By default it is compiled against the libraries of the last variant, which is one that runs.
Library triggerLibrary(Node root, const toml::array& lastVariant, unsigned javac, const Case& subject) {
  const std::string source =
      format("public class Trigger {{\n  public static void main(String[] args) throws Throwable {{\n{0}\n}\n}\n",
             root["trigger"].value<std::string>().value());
  Library trigger{.files = {{"Trigger.java", source}}, .against = strings(root["against"]), .javac = javac};
  if (root["against"]) return trigger;
  for (const toml::node& loader : llvm::reverse(lastVariant)) {
    for (const std::string& name : strings(Node(loader)["jars"])) {
      if (subject.libraries.contains(name)) trigger.against.push_back(name);
    }
  }
  return trigger;
}

Case readCase(const toml::table& table) {
  const Node root(table);
  allowOnly(root,
            "title case jdk broken-jdk fixed-jdk javac since attempts also-by-release harmless trigger against "
            "files library expect broken fixed healthy");
  Case subject{.since = root["since"].value_or(0U),
               .attempts = root["attempts"].value_or(1U),
               .alsoByRelease = root["also-by-release"].value_or(false),
               .looseFiles = stringTable(root["files"]),
               .expect = readExpectation(root["expect"])};
  const unsigned jdk = root["jdk"].value_or(0U);
  const unsigned javac = root["javac"].value_or(jdk);
  if (const toml::table* libraries = root["library"].as_table()) {
    for (const auto& [name, recipe] : *libraries)
      subject.libraries.emplace(name.str(), readLibrary(Node(recipe), javac));
  }
  std::vector<std::string> variants;
  for (const char* name : {"broken", "fixed", "healthy"}) {
    if (root[name].is_array() && !root[name].as_array()->empty()) variants.emplace_back(name);
  }
  if (variants.empty()) throw std::runtime_error("no variant");
  subject.libraries.emplace("trigger", triggerLibrary(root, *root[variants.back()].as_array(), javac, subject));
  for (const std::string& name : variants) {
    Variant& variant = subject.variants.emplace_back(readVariant(*root[name].as_array(), subject));
    variant.name = name == "broken" && root["harmless"].value_or(false) ? "harmless" : name;
    variant.jdk = root[name + "-jdk"].value_or(jdk);
  }
  return subject;
}

std::string identifier(StringRef text) {
  std::string name;
  for (const char letter : text) {
    if (llvm::isAlnum(letter)) {
      name += llvm::toLower(letter);
    } else if (!endsWith(name, "_")) {
      name += '_';
    }
  }
  return StringRef(name).rtrim('_').str();
}

}  // namespace

std::vector<Case> readCases(const std::string& folder) {
  std::vector<Case> cases;
  for (const auto& [file, text] : readTree(folder)) {
    if (!endsWith(file, ".toml")) continue;
    const auto add = [&cases, &file = file](const toml::table& table, const std::string& title) {
      cases.push_back(readCase(table));
      cases.back().name = identifier(file.substr(0, file.rfind('.')) + " " + title);
      cases.back().file = file;
    };
    try {
      toml::table table = toml::parse(text);
      if (!table.contains("case")) {
        add(table, "");
        continue;
      }
      for (const toml::node& element : *table["case"].as_array()) {
        toml::table own = *element.as_table();
        inherit(own, table);
        add(own, own["title"].value_or(""));
      }
    } catch (const toml::parse_error& error) {
      throw std::runtime_error(format("{0}:{1}: {2}", file, error.source().begin.line, error.what()));
    } catch (const std::exception& error) {
      throw std::runtime_error(format("{0}: {1}", file, error.what()));
    }
  }
  return cases;
}

std::optional<JdkHome> jdkFor(unsigned release) { return release == 0 ? defaultJdk() : findJdk(release); }

std::optional<unsigned> missingJdk(const Case& subject) {
  if (defaultJdk().release < subject.since) return subject.since;
  for (const Variant& variant : subject.variants) {
    if (!jdkFor(variant.jdk)) return variant.jdk;
  }
  for (const auto& [name, library] : subject.libraries) {
    if (!jdkFor(library.javac)) return library.javac;
  }
  return std::nullopt;
}

}  // namespace classlint::test
