// write_samples FOLDER: four reports, each in every format, as FOLDER/<report>.<format>.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include "tests/reports/samples.h"

namespace classlint::test {
namespace {

Site site(const std::string& className, const std::string& archive, unsigned line, std::string method = "run") {
  return {className, std::move(method), "()V", "Source.java", line, archive, "webapp"};
}

std::vector<Finding> everyKindOfFinding(const std::string& name) {
  const std::string old = name + "-1.jar";
  const std::string recent = name + "-2.jar";
  Finding skew = makeFinding("missing-method", Severity::Error, name + ".Codec", old + " hides " + recent);
  skew.jvmError = "java.lang.NoSuchMethodError";
  skew.subject.member = name;
  skew.copies = {{old, "webapp"}, {recent, "webapp"}};
  for (unsigned line = 1; line <= 20; ++line) skew.path.push_back(site(name + ".Main", "app.jar", line, name));
  skew.sites = {skew.path.back()};
  skew.remarks = {name};

  Finding shadowed = makeFinding("shadowed-class", Severity::Warning, name + ".Buffer", skew.cause);
  shadowed.copies = skew.copies;
  shadowed.difference = {"different-api", {"void flush(" + name + ")"}, {"void reset()"}};

  Finding constraint = makeFinding("loader-constraint", Severity::Error, name + ".Token", "two loaders define Token");
  constraint.jvmError = "java.lang.LinkageError";
  constraint.meeting =
      std::make_shared<Meeting>(Meeting{"method",
                                        "void Host.take(" + name + ".Token)",
                                        site("Guest", "app.jar", 1),
                                        {.className = "Host", .archive = "host.jar", .loader = "app"}});
  constraint.copies = {{"app.jar", "webapp"}, {"host.jar", "app"}};

  Finding cycle = makeFinding("init-deadlock", Severity::Warning, "", "Left and Right initialize each other");
  cycle.subject.classes = {name + ".Left", name + ".Right"};
  cycle.stacks = {{"Thread " + name, {site(name + ".Left", "app.jar", 3, "<clinit>")}}};

  Finding ignored = makeFinding("missing-class", Severity::Error, "tls.Engine", "tls is absent");
  ignored.status = Finding::Status::Ignored;
  ignored.statusReason = name;
  return {skew,  shadowed, constraint,
          cycle, ignored,  makeFinding("missing-class", Severity::Note, "zstd.Stream", "zstd is absent")};
}

/// `name` goes wherever a jar or a user could put one.
Report smallReport(const std::string& name) {
  Report report = makeReport(everyKindOfFinding(name));
  for (const char* rule : {"missing-class", "missing-method", "shadowed-class", "loader-constraint", "init-deadlock"}) {
    report.rules.push_back(
        {rule, "Family", "A summary", "What `it` is.\n\n```\nan example\n```\n\n**Remedy.** Mend it."});
  }
  const Artifact library{
      .group = name, .name = name, .version = "1", .buildFile = "/project/shop/pom.xml", .buildLine = 42};
  report.loaders = {{"bootstrap"},
                    {"app", "bootstrap", "parent-first", {{"host.jar", {"/elsewhere/host.jar"}, 9}}},
                    {"webapp",
                     "app",
                     "child-first",
                     {{"app.jar", {"./lib/" + name + " app.jar"}, 5},
                      {name + "-1.jar", {name}, 40, library},
                      {name + "-2.jar", {name}, 50}}}};
  report.entries = {{"webapp", "webapp", name + ".Main", "--main"}};
  report.remarks = {name};
  report.overlaps = {{{name + "-1.jar", "webapp"}, {name + "-2.jar", "webapp"}, 20, 10, 5}};
  report.initialization = {{name + ".Left", "webapp", true, {{"new", true, 2}, {"class literal", false, 1}}}};
  report.gate.comparedWith = name;
  report.gate.mended = {{"missing-field", name, "f", Severity::Error}};
  report.causes[0].provenance = name;
  report.causes[0].fix = {"remove " + name + "-1.jar", Fix::Simulation{1, 0, 1}, {{"maven", "<exclusion>\n" + name}}};
  return report;
}

/// More causes than any consumer takes.
Report largeReport() {
  std::vector<Finding> findings;
  for (unsigned index = 0; index < 50'000; ++index) {
    const std::string hash = llvm::utohexstr(llvm::xxHash64(std::to_string(index)), true);
    const Severity severity = index < 30 ? Severity::Error : index < 6000 ? Severity::Warning : Severity::Note;
    Finding& finding =
        findings.emplace_back(makeFinding("missing-class", severity, "org.example.absent.Class" + std::to_string(index),
                                          "library " + std::to_string(index % 6000) + " is absent"));
    finding.sites = {site("org.example.deep.inside.User" + hash.substr(0, 4), "app.jar", index % 900)};
    finding.fingerprint = hash;
  }
  Report report = makeReport(std::move(findings));
  report.rules = smallReport("p").rules;
  for (unsigned index = 0; index < 20'000; ++index) {
    report.initialization.push_back(
        {"org.example.deep.Holder" + std::to_string(index), "app", index % 3 == 0, {{"new", true, index % 7}}});
  }
  return report;
}

}  // namespace
}  // namespace classlint::test

int main(int argc, char** argv) {
  using namespace classlint;
  if (argc != 2) return 2;
  const std::string hostile =
      "</script><img src=x onerror=alert(1)>]]>&amp;\"'\x1b[2J\r\n```\n# [x](y) @someone \xff\xef\xbf\xbf@DATA@" +
      std::string(1, '\0');
  const std::pair<const char*, Report> reports[] = {{"small", test::smallReport("codec")},
                                                    {"hostile", test::smallReport(hostile)},
                                                    {"large", test::largeReport()},
                                                    {"clean", test::makeReport({})}};
  for (const auto& [name, report] : reports) {
    for (const Format& each : formats()) {
      std::error_code error;
      llvm::raw_fd_ostream out(std::string(argv[1]) + "/" + name + "." + each.name.str(), error);
      if (error) return 1;
      out.enable_colors(false);
      each.write(out, report, {.version = "1.0.0", .workingFolder = "/project"});
    }
  }
}
