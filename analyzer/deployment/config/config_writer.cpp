#include "analyzer/deployment/config/config_writer.h"

#include <filesystem>
#include <sstream>

#include <llvm/ADT/StringExtras.h>
#include <toml++/toml.h>

#include "analyzer/deployment/plan.h"
#include "analyzer/deployment/steps.h"
#include "model/name.h"

namespace classlint {
namespace {

using Texts = std::vector<std::string>;

constexpr size_t kLineWidth = 90;

std::string quote(StringRef text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text.str()), toml::format_flags::allow_unicode_strings);
  return out.str();
}

/// Of values that are already TOML.
std::string array(const Texts& items, size_t indent = 0) {
  const std::string line = llvm::join(items, ", ");
  if (line.size() <= kLineWidth && !StringRef(line).contains('\n')) return "[" + line + "]";
  const std::string margin(indent, ' ');
  std::string lines = "[\n";
  for (const std::string& item : items) lines += margin + "  " + item + ",\n";
  return lines + margin + "]";
}

std::string quotedArray(Texts items, size_t indent = 0) {
  for (std::string& item : items) item = quote(item);
  return array(items, indent);
}

class ConfigWriter {
 public:
  ConfigWriter(const Plan& plan, StringRef folder) : plan_(plan), folder_(folder.str()) {}

  std::string write(const Policy& policy) {
    if (!plan_.jdk.empty()) text("jdk", spell(plan_.jdk));
    if (plan_.release) value("release", std::to_string(*plan_.release));
    text("build-tool", plan_.buildTool);
    writePath(plan_.loaders[kAppLoader]);
    texts("jvm-options", argumentsOf(plan_.jvm, [&](StringRef path) { return spell(path); }));
    texts("assumptions", plan_.assumptions);
    for (LoaderId id = kAppLoader + 1; id < plan_.loaders.size(); ++id) writeLoader(id);
    for (const EntryPoint& entry : plan_.entries) writeEntry(entry);
    writePolicy(policy);
    for (const ArtifactPlan& artifact : plan_.artifacts) writeArtifact(artifact);
    return StringRef(out_).ltrim().str();
  }

 private:
  void value(StringRef key, StringRef toml) { out_ += (key + " = " + toml + "\n").str(); }
  void text(StringRef key, StringRef content) {
    if (!content.empty()) value(key, quote(content));
  }
  void texts(StringRef key, const Texts& items) {
    if (!items.empty()) value(key, quotedArray(items));
  }

  /// Folders are resolved, so that ".." leads back through symbolic links. The file keeps its name.
  [[nodiscard]] std::string spell(StringRef path) const {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path given = fs::absolute(path.str(), error);
    const fs::path whole = (fs::weakly_canonical(given.parent_path(), error) / given.filename()).lexically_normal();
    if (folder_.empty()) return whole.generic_string();
    return whole.lexically_proximate(fs::weakly_canonical(fs::absolute(folder_, error), error)).generic_string();
  }

  [[nodiscard]] std::string spell(const Location& location) const {
    return Location{spell(location.path), location.nested}.text();
  }

  [[nodiscard]] Texts spell(ArrayRef<Location> locations) const {
    Texts spelled;
    for (const Location& location : locations) spelled.push_back(spell(location));
    return spelled;
  }

  void writePath(const LoaderPlan& loader) {
    Texts items;
    for (const PathItem& element : loader.path) {
      const Texts paths = spell(element.locations);
      switch (element.kind) {
        case PathItem::Kind::Single: items.push_back(quote(paths.front())); break;
        case PathItem::Kind::Wildcard: items.push_back(quote(StringRef(paths.front()).rtrim('/').str() + "/*")); break;
        case PathItem::Kind::Unordered: items.push_back("{ unordered = " + quotedArray(paths, 2) + " }"); break;
      }
    }
    if (!items.empty()) value("classpath", array(items));
  }

  [[nodiscard]] std::string stepText(const Step& step, Names names) const {
    const StringRef action = step.action == Step::Action::Delegate     ? "ask"
                             : step.action == Step::Action::SearchPath ? "search"
                                                                       : "assume";
    Texts fields = {action.str() + " = " + quote(plan_.loaders[step.loader].name)};
    if (!step.why.empty()) fields.push_back("why = " + quote(step.why));
    Texts filters;
    for (const NameFilter& filter : step.filters) {
      filters.push_back(quotedArray(patternsOf(filter, names), step.filters.size() == 1 ? 2 : 4));
    }
    if (!filters.empty()) fields.push_back("only = " + (filters.size() == 1 ? filters.front() : array(filters, 2)));
    return "{ " + llvm::join(fields, ", ") + " }";
  }

  [[nodiscard]] std::string stepsText(ArrayRef<Step> steps, Names names) const {
    Texts items;
    for (const Step& step : steps) items.push_back(stepText(step, names));
    return array(items);
  }

  [[nodiscard]] bool same(ArrayRef<Step> a, ArrayRef<Step> b) const {
    return stepsText(a, Names::Resources) == stepsText(b, Names::Resources);
  }

  /// Writes the short form, if it says all there is to say.
  bool writeDelegation(LoaderId id, LoaderId parent) {
    const LoaderPlan& loader = plan_.loaders[id];
    const std::vector<Step> plain = parentFirstSteps(id, parent);
    if (same(loader.classSteps, plain) && same(loader.resourceSteps, plain)) return true;
    if (loader.classSteps.empty() || loader.classSteps.front().filters.empty()) return false;
    Texts prefixes;
    for (const NameFilter::Clause& clause : loader.classSteps.front().filters.front().clauses) {
      if (clause.pattern != "java/") prefixes.push_back(dotted(clause.pattern));
    }
    if (!same(loader.classSteps, childFirstSteps(id, parent, prefixes)) ||
        !same(loader.resourceSteps, ownFirstSteps(id, parent))) {
      return false;
    }
    text("delegation", "child-first");
    texts("parent-first", prefixes);
    return true;
  }

  void writeLoader(LoaderId id) {
    const LoaderPlan& loader = plan_.loaders[id];
    const LoaderId parent = loader.parent.value_or(kAppLoader);
    out_ += "\n[[loader]]\n";
    text("name", loader.name);
    if (parent != kAppLoader) text("parent", plan_.loaders[parent].name);
    writePath(loader);
    if (!loader.followsClassPath) value("manifest-class-path", "false");
    if (!loader.checksSealing) value("sealing", "false");
    if (writeDelegation(id, parent)) return;
    text("delegation", loader.delegation);
    value("steps", stepsText(loader.classSteps, Names::Classes));
    // A class pattern cannot hold a dot, which a resource's may.
    const auto hasDot = [](const Step& step) {
      return llvm::any_of(step.filters, [](const NameFilter& filter) {
        return llvm::any_of(filter.clauses, [](const auto& clause) { return StringRef(clause.pattern).contains('.'); });
      });
    };
    if (!same(loader.classSteps, loader.resourceSteps) || llvm::any_of(loader.resourceSteps, hasDot)) {
      value("resource-steps", stepsText(loader.resourceSteps, Names::Resources));
    }
  }

  void writeEntry(const EntryPoint& entry) {
    if (!entry.agent.empty()) return;  // Its -javaagent option brings it back.
    out_ += "\n[[entry]]\n";
    text("loader", plan_.loaders[entry.loader].name);
    if (entry.contextLoader != entry.loader) text("context-loader", plan_.loaders[entry.contextLoader].name);
    text("main", entry.main);
    texts("classes", entry.classes);
    texts("archives", spell(entry.archives));
    texts("components", entry.components);
  }

  void writePolicy(const Policy& policy) {
    if (!policy.levels.empty()) out_ += "\n[rules]\n";
    for (const auto& [rule, level] : policy.levels) text(rule, level ? severityName(*level) : "off");
    for (const Ignore& ignore : policy.ignores) {
      out_ += "\n[[ignore]]\n";
      text("rule", ignore.rule);
      text("subject", ignore.subject);
      text("reason", ignore.reason);
      if (!ignore.expires.empty()) value("expires", ignore.expires);
    }
  }

  void writeArtifact(const ArtifactPlan& known) {
    const Artifact& artifact = known.artifact;
    out_ += "\n[[artifact]]\n";
    text("file", spell(known.file));
    text("coordinates", artifact.group + ":" + artifact.name + ":" + artifact.version);
    texts("via", artifact.via);
    Texts requests;
    for (const Artifact::Request& request : artifact.overruled) {
      requests.push_back("{ by = " + quote(request.by) + ", version = " + quote(request.version) + " }");
    }
    if (!requests.empty()) value("overruled", array(requests));
    if (!artifact.buildFile.empty()) text("build-file", spell(artifact.buildFile));
    if (artifact.buildLine != 0) value("build-line", std::to_string(artifact.buildLine));
  }

  const Plan& plan_;
  std::string folder_;
  std::string out_;
};

}  // namespace

std::string writeConfig(const Description& description, StringRef folder) {
  return ConfigWriter(*description.plan, folder).write(description.policy);
}

}  // namespace classlint
