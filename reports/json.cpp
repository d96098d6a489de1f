// Every finding, for programs. docs/report.schema.json is the contract.
#include "reports/format.h"
#include "reports/json_writer.h"
#include "reports/phrases.h"

namespace classlint {
namespace {

void writeCopy(JsonWriter& json, const Copy& copy) {
  json.text("archive", copy.archive);
  json.text("loader", copy.loader);
}

void writeSubject(JsonWriter& json, const Subject& subject) {
  json.textIfAny("class", subject.className);
  json.textIfAny("member", subject.member);
  json.textIfAny("descriptor", subject.descriptor);
  json.textIfAny("package", subject.package);
  if (!subject.classes.empty()) json.texts("classes", subject.classes);
  json.textIfAny("resource", subject.resource);
  json.textIfAny("archive", subject.archive);
}

void writeDifference(JsonWriter& json, const Difference& difference) {
  json.text("grade", difference.grade);
  json.texts("only_in_winner", difference.onlyInWinner);
  json.texts("only_in_hidden", difference.onlyInHidden);
}

void writeMeeting(JsonWriter& json, const Meeting& meeting) {
  json.text("form", meeting.form);
  json.text("signature", meeting.signature);
  json.attributeObject("user", [&] { writeSite(json, meeting.user); });
  json.attributeObject("declarer", [&] { writeSite(json, meeting.declarer); });
}

void writeStack(JsonWriter& json, const Stack& stack) {
  json.text("title", stack.title);
  json.objects("frames", stack.frames, writeSite);
}

void writeArchive(JsonWriter& json, const ArchiveInfo& archive) {
  json.text("name", archive.name);
  json.text("path", archive.location.text());
  json.number("classes", archive.classes);
  if (!archive.artifact) return;
  json.attributeObject("artifact", [&] {
    json.text("group", archive.artifact->group);
    json.text("name", archive.artifact->name);
    json.text("version", archive.artifact->version);
    json.texts("via", archive.artifact->via);
  });
}

void writeLoader(JsonWriter& json, const LoaderInfo& loader) {
  json.text("name", loader.name);
  json.textOrNull("parent", loader.parent);
  json.text("delegation", loader.delegation);
  json.objects("archives", loader.archives, writeArchive);
}

void writeEntry(JsonWriter& json, const EntryInfo& entry) {
  json.text("what", entry.what);
  json.text("origin", entry.origin);
  json.text("loader", entry.loader);
  json.text("context_loader", entry.contextLoader);
}

void writeSnippet(JsonWriter& json, const Fix::Snippet& snippet) {
  json.text("tool", snippet.tool);
  json.text("text", snippet.text);
}

void writeFix(JsonWriter& json, const Fix& fix) {
  json.text("action", fix.action);
  if (fix.simulation) {
    json.attributeObject("simulation", [&] {
      json.number("errors_gone", fix.simulation->errorsGone);
      json.number("errors_new", fix.simulation->errorsNew);
      json.number("warnings_gone", fix.simulation->warningsGone);
    });
  }
  json.objects("snippets", fix.snippets, writeSnippet);
}

void writeCause(JsonWriter& json, const Report& report, const Cause& cause) {
  const Finding& lead = leadOf(report, cause);
  json.text("title", cause.title);
  json.text("rule", lead.rule);
  json.text("severity", severityName(lead.severity));
  json.attributeArray("findings", [&] {
    for (const size_t index : cause.findings) json.value(static_cast<int64_t>(index));
  });
  writeRemedy(json, cause);
}

void writeOverlap(JsonWriter& json, const Overlap& overlap) {
  json.attributeObject("winner", [&] { writeCopy(json, overlap.winner); });
  json.attributeObject("hidden", [&] { writeCopy(json, overlap.hidden); });
  json.number("identical", overlap.identical);
  json.number("same_api", overlap.sameApi);
  json.number("different_api", overlap.differentApi);
}

void writeUses(JsonWriter& json, const InitializationInfo& info, StringRef key, bool active) {
  json.attributeObject(key, [&] {
    for (const InitializationInfo::Uses& uses : info.uses) {
      if (uses.active == active) json.number(uses.reason, uses.count);
    }
  });
}

void writeInitialization(JsonWriter& json, const InitializationInfo& info) {
  json.text("class", info.className);
  json.text("loader", info.loader);
  json.attribute("reached", info.reached);
  writeUses(json, info, "active", true);
  writeUses(json, info, "passive", false);
}

void writeMended(JsonWriter& json, const KnownFinding& finding) {
  json.text("rule", finding.rule);
  json.text("severity", severityName(finding.severity));
  json.text("subject", finding.subject);
  json.text("fingerprint", finding.fingerprint);
}

void writeSummary(JsonWriter& json, const Report& report) {
  const Tally counts = tally(report);
  json.attribute("passed", passes(report));
  json.text("fail_on", report.gate.failOn ? severityName(*report.gate.failOn) : "never");
  json.number("archives", report.archives);
  json.number("classes", report.classes);
  json.number("errors", counts.errors);
  json.number("warnings", counts.warnings);
  json.number("notes", counts.notes);
  json.number("baselined", counts.baselined);
  json.number("ignored", counts.ignored);
}

}  // namespace

void writeSite(JsonWriter& json, const Site& site) {
  json.text("class", site.className);
  json.textIfAny("method", site.method);
  json.textIfAny("descriptor", site.descriptor);
  json.textIfAny("file", site.sourceFile);
  if (site.line != 0) json.number("line", site.line);
  json.text("archive", site.archive);
  json.text("loader", site.loader);
}

void writeFindingExtras(JsonWriter& json, const Finding& finding) {
  json.textIfAny("status_reason", finding.statusReason);
  if (!finding.remarks.empty()) json.texts("remarks", finding.remarks);
  if (finding.difference) json.attributeObject("difference", [&] { writeDifference(json, *finding.difference); });
  if (finding.meeting) json.attributeObject("meeting", [&] { writeMeeting(json, *finding.meeting); });
  if (!finding.stacks.empty()) json.objects("stacks", finding.stacks, writeStack);
}

void writeFinding(JsonWriter& json, const Finding& finding) {
  json.text("rule", finding.rule);
  json.text("severity", severityName(finding.severity));
  json.text("status", statusName(finding.status));
  json.textOrNull("jvm_error", finding.jvmError);
  json.attributeObject("subject", [&] { writeSubject(json, finding.subject); });
  json.text("message", finding.message);
  json.text("cause", finding.cause);
  json.textIfAny("evidence", finding.evidence);
  json.textIfAny("reason", finding.reason);
  json.objects("sites", finding.sites, writeSite);
  json.objects("path", finding.path, writeSite);
  if (!finding.copies.empty()) json.objects("copies", finding.copies, writeCopy);
  writeFindingExtras(json, finding);
  json.text("fingerprint", finding.fingerprint);
}

void writeRemedy(JsonWriter& json, const Cause& cause) {
  json.textIfAny("provenance", cause.provenance);
  if (cause.fix) json.attributeObject("fix", [&] { writeFix(json, *cause.fix); });
}

void writeOverview(JsonWriter& json, const Report& report) {
  json.number("schema", 1);
  json.attributeObject("jdk", [&] { json.number("release", report.jdkRelease); });
  json.attributeObject("summary", [&] { writeSummary(json, report); });
  json.objects("entries", report.entries, writeEntry);
  json.texts("remarks", runRemarks(report));
  json.objects("loaders", report.loaders, writeLoader);
  json.objects("overlaps", report.overlaps, writeOverlap);
  json.textOrNull("compared_with", report.gate.comparedWith);
  json.objects("mended", report.gate.mended, writeMended);
  json.objects("causes", report.causes, [&](JsonWriter&, const Cause& cause) { writeCause(json, report, cause); });
}

void writeRule(JsonWriter& json, const RuleInfo& rule) {
  json.text("name", rule.name);
  json.text("family", rule.family);
  json.text("summary", rule.summary);
  json.text("manual", rule.manual);
}

void writeJson(raw_ostream& out, const Report& report, const FormatOptions& /*options*/) {
  JsonWriter json(out);
  json.object([&] {
    writeOverview(json, report);
    json.objects("findings", report.findings, writeFinding);
    json.objects("initialization", report.initialization, writeInitialization);
  });
  out << '\n';
}

}  // namespace classlint
