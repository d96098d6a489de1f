// GitLab Code Quality: one entry a cause.
#include "reports/annotation.h"
#include "reports/json_writer.h"
#include "reports/phrases.h"

namespace classlint {
namespace {

constexpr size_t kMostEntries = 5000;

StringRef levelOf(Severity severity) {
  switch (severity) {
    case Severity::Note: return "info";
    case Severity::Warning: return "minor";
    case Severity::Error: break;
  }
  return "critical";
}

/// The merge request shows this line and no more.
std::string descriptionOf(const Annotation& annotation) {
  std::string text = format("{0}: {1}", annotation.cause->title, symptomText(*annotation.lead));
  if (annotation.cause->fix) text += format(" (fix: {0})", annotation.cause->fix->action);
  return printable(text);
}

void writeEntry(JsonWriter& json, const Annotation& annotation) {
  json.text("description", descriptionOf(annotation));
  json.text("check_name", annotation.lead->rule);
  json.text("fingerprint", annotation.fingerprint);
  json.text("severity", levelOf(annotation.lead->severity));
  json.attributeObject("location", [&] {
    json.text("path", annotation.path);
    json.attributeObject("lines", [&] { json.number("begin", annotation.line); });
  });
}

}  // namespace

void writeGitlab(raw_ostream& out, const Report& report, const FormatOptions& options) {
  JsonWriter json(out, 2);
  json.array([&] {
    for (const Annotation& annotation : annotate(report, options, kMostEntries)) {
      json.object([&] { writeEntry(json, annotation); });
    }
  });
  out << '\n';
}

}  // namespace classlint
