// Reports built by hand, for tests of what comes after the analysis.
#pragma once

#include "reports/format.h"

namespace classlint::test {

inline Finding makeFinding(std::string rule, Severity severity, std::string className, std::string cause = "a cause") {
  Finding finding{.rule = std::move(rule), .severity = severity, .cause = std::move(cause)};
  finding.message = "about " + className;
  finding.fingerprint = finding.rule + "-" + className;
  finding.subject.className = std::move(className);
  return finding;
}

inline Report makeReport(std::vector<Finding> findings) {
  Report report{.jdkRelease = 17, .archives = 2, .classes = 3400, .findings = std::move(findings)};
  groupByCause(report);
  return report;
}

inline std::string render(StringRef formatName, const Report& report, const FormatOptions& options = {}) {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::cantFail(findFormat(formatName)).write(out, report, options);
  return text;
}

}  // namespace classlint::test
