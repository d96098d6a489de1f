#include "model/finding.h"

namespace classlint {

std::string frameText(const Site& site) {
  if (site.method.empty()) return site.className;
  std::string source = site.sourceFile.empty() ? "Unknown Source" : site.sourceFile;
  if (site.line != 0 && !site.sourceFile.empty()) source += ":" + std::to_string(site.line);
  return site.className + "." + site.method + "(" + source + ")";
}

bool isUnreadInput(const Finding& finding) {
  return finding.rule == "unreadable-input" && finding.severity == Severity::Error;
}

}  // namespace classlint
