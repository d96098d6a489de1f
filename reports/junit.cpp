// JUnit XML: one test case a cause. It fails if the cause fails the gate, and is skipped if it only warns.
#include <pugixml.hpp>

#include "reports/block.h"
#include "reports/format.h"
#include "reports/phrases.h"

namespace classlint {
namespace {

/// With the longest body, this stays under GitLab's 30 MB.
constexpr size_t kMostCases = 2500;
constexpr size_t kLongestBody = 8000;

struct StreamWriter : pugi::xml_writer {
  explicit StreamWriter(raw_ostream& stream) : out(stream) {}
  void write(const void* data, size_t size) override { out.write(static_cast<const char*>(data), size); }
  raw_ostream& out;
};

void set(pugi::xml_node node, const char* attribute, StringRef text) {
  node.append_attribute(attribute) = printable(text).c_str();
}

pugi::xml_node addCase(pugi::xml_node suite, StringRef group, StringRef name) {
  pugi::xml_node test = suite.append_child("testcase");
  set(test, "classname", group);
  set(test, "name", name);
  return test;
}

/// Returns whether it fails.
bool addCause(pugi::xml_node suite, const Report& report, const Cause& cause) {
  const Finding& lead = leadOf(report, cause);
  const bool failed = fails(lead, report.gate);
  pugi::xml_node outcome =
      addCase(suite, "classlint." + lead.rule, cause.title).append_child(failed ? "failure" : "skipped");
  set(outcome, "message", shortened(format("{0}: {1}", severityName(lead.severity), symptomText(lead)), kLongestBody));
  if (failed) set(outcome, "type", lead.jvmError.empty() ? lead.rule : lead.jvmError);
  outcome.text() = shortened(causeBodyText(report, cause, Detail::Full), kLongestBody).c_str();
  return failed;
}

}  // namespace

void writeJunit(raw_ostream& out, const Report& report, const FormatOptions& /*options*/) {
  pugi::xml_document document;
  const pugi::xml_node suites = document.append_child("testsuites");
  pugi::xml_node suite = pugi::xml_node(suites).append_child("testsuite");

  const ArrayRef<Cause> causes = causesToList(report).take_front(kMostCases);
  size_t failures = 0;
  for (const Cause& cause : causes) failures += addCause(suite, report, cause) ? 1 : 0;
  // CI servers take a report in which nothing ran for a mistake.
  if (failures == 0) addCase(suite, "classlint", "the deployment passes");

  for (pugi::xml_node node : {suites, suite}) {
    set(node, "name", "classlint");
    node.append_attribute("tests") = causes.size() + (failures == 0 ? 1 : 0);
    node.append_attribute("failures") = failures;
    node.append_attribute("errors") = 0;
  }
  suite.append_attribute("skipped") = causes.size() - failures;
  suite.append_child("system-out").text() = printable(summaryText(report) + " " + entriesText(report)).c_str();

  StreamWriter writer(out);
  document.save(writer, "  ", pugi::format_default, pugi::encoding_utf8);
}

}  // namespace classlint
