#include "analyzer/deployment/containers/jetty_start.h"

#include "analyzer/deployment/containers/descriptors.h"
#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

using Lines = std::vector<std::string>;
/// The lines of a .mod file, by section.
using StartModule = std::map<std::string, Lines>;

Expected<Lines> readLines(const VirtualFile& file) {
  auto text = file.readText();
  if (!text) return text.takeError();
  Lines lines = splitList(*text, "\r\n");
  llvm::erase_if(lines, [](StringRef line) { return startsWith(line, "#"); });
  return lines;
}

class JettyStartReader {
 public:
  JettyStartReader(const VirtualFile& home, const VirtualFile& base) : home_(home), base_(base) {}

  Expected<JettyStart> read(StringRef environment) {
    if (Error error = readVersion()) return error;
    if (Error error = readModules()) return error;
    if (Error error = readIniFiles()) return error;
    if (requested_.empty()) {
      const std::string prefix = start_.version >= 12 ? environment.str() + "-" : "";
      requested_ =
          start_.assumedModules = {"ext", "resources", prefix + "deploy", prefix + "annotations", prefix + "jsp"};
    }
    for (const std::string& name : requested_) enable(name);
    for (const std::string& name : enabled_) addPath(name);
    for (const std::string& pattern : extraLibraries_) addLibrary(pattern, start_.paths[""]);
    return start_;
  }

 private:
  Error readVersion() {
    for (const VirtualFile& jar : (home_ / "lib").sortedChildren(".jar")) {
      const std::string name = jar.name();
      StringRef version = StringRef(name).drop_back(4);
      if (!version.consume_front("jetty-server-")) continue;
      start_.properties = {{"jetty.version", version.str()},
                           {"jetty.home", absolutePath(home_.text())},
                           {"jetty.base", absolutePath(base_.text())},
                           {"jetty.home.uri", "file:" + absolutePath(home_.text())},
                           {"jetty.base.uri", "file:" + absolutePath(base_.text())}};
      if (!version.consumeInteger(10, start_.version) && (home_ / "modules").isFolder()) return Error::success();
    }
    return wrongHome(
        home_, "jetty",
        "modules/ and lib/jetty-server-VERSION.jar; a separate base folder goes in the setting jetty.base");
  }

  Error readModules() {
    for (const VirtualFile& folder : {home_ / "modules", base_ / "modules"}) {
      for (const VirtualFile& file : folder.descendants()) {
        if (!file.hasSuffix(".mod")) continue;
        auto lines = readLines(file);
        if (!lines) return lines.takeError();
        const std::string name =
            replaced(StringRef(file.text()).drop_front(folder.text().size() + 1).drop_back(4), '\\', '/');
        StartModule& module = modules_[name] = {};
        std::string section;
        for (const StringRef line : *lines) {
          if (startsWith(line, "[") && endsWith(line, "]")) {
            section = line.trim("[]").rtrim('s').lower();
          } else {
            module[section].push_back(line.str());
          }
        }
      }
    }
    return Error::success();
  }

  Error readIniFiles() {
    std::vector<VirtualFile> files = (base_ / "start.d").sortedChildren(".ini");
    if (const VirtualFile first = base_ / "start.ini"; first.isFile()) files.insert(files.begin(), first);
    for (const VirtualFile& file : files) {
      auto lines = readLines(file);
      if (!lines) return lines.takeError();
      // What follows a module belongs to that module's environment.
      std::string environment;
      for (const StringRef line : *lines) {
        const auto [option, value] = line.split('=');
        if (option == "--module" || option == "--modules") {
          llvm::append_range(requested_, splitList(value, ","));
          if (!requested_.empty()) environment = environmentOf(requested_.back());
        } else if (option == "--lib" || option == "--libs") {
          llvm::append_range(extraLibraries_, splitClassPath(value));
        } else {
          setProperty(line, true, environment);
        }
      }
    }
    return Error::success();
  }

  std::string environmentOf(const std::string& name) {
    const auto found = modules_.find(name);
    return found == modules_.end() || found->second["environment"].empty() ? "" : found->second["environment"].front();
  }

  /// "a=b", "a?=b" or "a+=,b".
  void setProperty(StringRef line, bool overrides, const std::string& environment) {
    Settings& properties = environment.empty() ? start_.properties : start_.environmentProperties[environment];
    auto [key, value] = line.split('=');
    key.consume_front("-D");
    if (key.consume_back("+")) {
      properties[key.str()] += value;
    } else if (key.consume_back("?") || !overrides) {
      properties.emplace(key.str(), value.str());
    } else {
      properties[key.trim().str()] = value.trim().str();
    }
  }

  /// The module that stands for a name such as "logging": one that was asked for, or else the default.
  std::string providerOf(const std::string& wanted) {
    std::string provider = wanted;
    for (auto& [name, module] : modules_) {
      const bool isDefault = llvm::is_contained(module["provide"], wanted + "|default");
      if (!isDefault && !llvm::is_contained(module["provide"], wanted)) continue;
      if (llvm::is_contained(requested_, name) || enabled_.contains(name)) return name;
      if (isDefault && !modules_.contains(wanted)) provider = name;
    }
    return provider;
  }

  Lines namesIn(StartModule& module, std::initializer_list<const char*> sections) {
    Lines names;
    for (const char* section : sections) {
      for (const StringRef line : module[section]) {
        names.push_back(providerOf(expandProperties(line.ltrim('?'), start_.properties)));
      }
    }
    return names;
  }

  void enable(const std::string& name) {
    const auto found = modules_.find(name);
    if (found == modules_.end() || !enabled_.insert(name).second) return;
    for (const std::string& line : found->second["ini"]) setProperty(line, false, environmentOf(name));
    for (const std::string& needed : namesIn(found->second, {"depend"})) enable(needed);
  }

  /// A module's libraries follow those of the modules that it comes after.
  void addPath(const std::string& name) {
    if (!enabled_.contains(name) || !placed_.insert(name).second) return;
    StartModule& module = modules_[name];
    for (const std::string& earlier : namesIn(module, {"depend", "after", "optional"})) addPath(earlier);
    const std::string environment = environmentOf(name);
    for (const std::string& pattern : module["lib"]) {
      addLibrary(expandProperties(pattern, start_.propertiesIn(environment)), start_.paths[environment]);
    }
  }

  void addLibrary(StringRef written, std::vector<VirtualFile>& path) const {
    const std::string pattern = expandProperties(written, start_.properties);
    const size_t star = pattern.find('*');
    const std::string fixed = star == std::string::npos ? pattern : pattern.substr(0, pattern.rfind('/', star) + 1);
    std::set<std::string> seen;
    for (const VirtualFile& top : {base_ / fixed, home_ / fixed}) {
      if (star == std::string::npos) {
        if (top.exists()) return path.push_back(top);
        continue;
      }
      for (const VirtualFile& file : top.descendants()) {
        const std::string relative = replaced(StringRef(file.text()).drop_front(top.text().size() + 1), '\\', '/');
        if (matchesPattern(pattern.substr(fixed.size()), relative, '/') && seen.insert(relative).second) {
          path.push_back(file);
        }
      }
    }
  }

  const VirtualFile& home_;
  const VirtualFile& base_;
  JettyStart start_;
  std::map<std::string, StartModule> modules_;
  Lines requested_;
  Lines extraLibraries_;
  std::set<std::string> enabled_;
  std::set<std::string> placed_;
};

}  // namespace

Settings JettyStart::propertiesIn(const std::string& environment) const {
  const auto own = environmentProperties.find(environment);
  Settings all = own == environmentProperties.end() ? Settings() : own->second;
  all.insert(properties.begin(), properties.end());
  return all;
}

Expected<JettyStart> readJettyStart(const VirtualFile& home, const VirtualFile& base, StringRef environment) {
  return JettyStartReader(home, base).read(environment);
}

}  // namespace classlint
