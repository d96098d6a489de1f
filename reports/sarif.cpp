// SARIF 2.1.0 as GitHub code scanning takes it: one result a cause.
#include <llvm/ADT/StringExtras.h>

#include "reports/annotation.h"
#include "reports/block.h"
#include "reports/json_writer.h"
#include "reports/phrases.h"

namespace classlint {
namespace {

/// GitHub keeps no more than this many.
constexpr size_t kMostResults = 5000;
/// Keeps the most results well under GitHub's 10 MB, once compressed.
constexpr size_t kLongestMessage = 4000;
constexpr size_t kLongestDescription = 1000;

std::string uriOf(StringRef path) {
  std::string uri;
  for (const char c : path) {
    const bool plain = llvm::isAlnum(c) || StringRef("/-._~").contains(c);
    uri += plain ? std::string(1, c) : "%" + llvm::toHex(StringRef(&c, 1));
  }
  return uri;
}

/// In a message, `[text](target)` is a link unless its brackets are escaped (SARIF 3.11.6).
std::string withoutLinks(std::string text) {
  for (size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 3)) text.insert(at, "\\");
  return text;
}

void writeMessage(JsonWriter& json, StringRef key, StringRef text) {
  json.attributeObject(key, [&] { json.text("text", text); });
}

void writeDescriptor(JsonWriter& json, const RuleInfo& rule) {
  json.text("id", rule.name);
  json.text("name", rule.name);
  writeMessage(json, "shortDescription", rule.summary);
  writeMessage(json, "fullDescription",
               shortened(StringRef(rule.manual).trim().split("\n\n").first, kLongestDescription));
  json.attributeObject("help", [&] {
    json.text("text", rule.manual);
    json.text("markdown", rule.manual);
  });
  json.attributeObject("properties", [&] { json.texts("tags", {rule.family}); });
}

void writeLocation(JsonWriter& json, const Annotation& annotation) {
  json.attributeObject("physicalLocation", [&] {
    json.attributeObject("artifactLocation", [&] { json.text("uri", uriOf(annotation.path)); });
    json.attributeObject("region", [&] {
      json.number("startLine", annotation.line);
      json.number("startColumn", 1);
      json.number("endLine", annotation.line);
      json.number("endColumn", 2);
    });
  });
}

void writeResult(JsonWriter& json, const Report& report, const Annotation& annotation) {
  const Cause& cause = *annotation.cause;
  const std::string text = printable(cause.title) + "\n" + causeBodyText(report, cause, Detail::Full);
  json.text("ruleId", annotation.lead->rule);
  json.text("level", severityName(annotation.lead->severity));
  writeMessage(json, "message", withoutLinks(shortened(StringRef(text).rtrim(), kLongestMessage)));
  json.objects("locations", ArrayRef<Annotation>(annotation), writeLocation);
  json.attributeObject("partialFingerprints", [&] { json.text("primaryLocationLineHash", annotation.fingerprint); });
  json.number("occurrenceCount", cause.findings.size());
}

void writeRun(JsonWriter& json, const Report& report, const FormatOptions& options) {
  json.attributeObject("tool", [&] {
    json.attributeObject("driver", [&] {
      json.text("name", "classlint");
      json.textIfAny("version", options.version);
      json.objects("rules", report.rules, writeDescriptor);
    });
  });
  json.objects("results", annotate(report, options, kMostResults),
               [&](JsonWriter&, const Annotation& annotation) { writeResult(json, report, annotation); });
  json.attributeObject("properties", [&] { json.text("summary", summaryText(report)); });
}

}  // namespace

void writeSarif(raw_ostream& out, const Report& report, const FormatOptions& options) {
  JsonWriter json(out, 2);
  json.object([&] {
    json.text("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json.text("version", "2.1.0");
    json.attributeArray("runs", [&] { json.object([&] { writeRun(json, report, options); }); });
  });
  out << '\n';
}

}  // namespace classlint
