#include "gate/baseline_file.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace classlint {
namespace {

namespace json = llvm::json;

constexpr int64_t kVersion = 1;
constexpr size_t kDeepestNesting = 64;

json::Value quoted(const std::string& text) { return json::isUTF8(text) ? text : json::fixUTF8(text); }

/// The parser recurses without a limit.
bool nestsTooDeeply(StringRef text) {
  size_t depth = 0;
  bool inString = false;
  for (size_t at = 0; at < text.size() && depth <= kDeepestNesting; ++at) {
    const char c = text[at];
    if (c == '"') inString = !inString;
    if (inString && c == '\\') ++at;
    if (!inString && (c == '[' || c == '{')) ++depth;
    if (!inString && (c == ']' || c == '}') && depth > 0) --depth;
  }
  return depth > kDeepestNesting;
}

Expected<Baseline> readFindings(const json::Array& entries) {
  Baseline baseline;
  for (const json::Value& entry : entries) {
    KnownFinding known;
    std::string level;
    json::Path::Root root;
    json::ObjectMapper fields(entry, root);
    const bool whole = fields && fields.map("rule", known.rule) && fields.map("subject", known.subject) &&
                       fields.map("severity", level) && fields.map("fingerprint", known.fingerprint);
    const std::optional<Severity> severity = parseSeverity(level);
    if (!whole || !severity)
      return failure("finding {0} needs a rule, a subject, a severity and a fingerprint", baseline.size() + 1);
    known.severity = *severity;
    baseline.push_back(std::move(known));
  }
  llvm::sort(baseline);
  return baseline;
}

}  // namespace

void writeBaseline(llvm::raw_ostream& out, const Baseline& baseline) {
  out << "{\n  \"version\": " << kVersion << ",\n  \"findings\": [";
  llvm::ListSeparator comma(",");
  for (const KnownFinding& known : baseline) {
    out << comma << "\n    {\"rule\": " << quoted(known.rule) << ", \"subject\": " << quoted(known.subject)
        << ", \"severity\": \"" << severityName(known.severity) << "\", \"fingerprint\": " << quoted(known.fingerprint)
        << '}';
  }
  out << "\n  ]\n}\n";
}

Expected<Baseline> parseBaseline(StringRef text, StringRef name) {
  const auto damaged = [&](const std::string& why) {
    return failure("the baseline {0} is damaged: {1}; restore it, or delete it and use --update-baseline", name, why);
  };
  if (nestsTooDeeply(text)) return damaged("it nests too deeply");
  Expected<json::Value> parsed = json::parse(text);
  if (!parsed) return damaged(llvm::toString(parsed.takeError()));

  const json::Object* file = parsed->getAsObject();
  if (file == nullptr || !file->getInteger("version")) return damaged("it has no \"version\"");
  const int64_t version = *file->getInteger("version");
  if (version > kVersion) {
    return failure("the baseline {0} has version {1}, and needs a newer classlint: this one reads version {2}", name,
                   version, kVersion);
  }
  if (version != kVersion) return damaged(format("there is no version {0}", version));
  const json::Array* entries = file->getArray("findings");
  if (entries == nullptr) return damaged("it has no \"findings\"");
  Expected<Baseline> baseline = readFindings(*entries);
  if (!baseline) return damaged(llvm::toString(baseline.takeError()));
  return baseline;
}

}  // namespace classlint
