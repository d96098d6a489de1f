#include "rules/rule.h"

#include <tbb/parallel_for.h>

#include "rules/support/audit.h"
#include "rules/support/overview.h"

namespace classlint {

std::vector<Rule> allRules() {
  return {
#define RULE(function) rules::function(),
#include "rules/rules.def"
#undef RULE
  };
}

std::vector<RuleInfo> describeRules() {
  std::vector<RuleInfo> described;
  for (const Rule& rule : allRules()) {
    described.push_back({.name = rule.name.str(),
                         .family = rule.family.str(),
                         .summary = rule.summary.str(),
                         .manual = rule.manual.ltrim().str(),
                         .advice = rule.advice.str()});
  }
  return described;
}

Report runRules(const Analysis& analysis, const Policy& policy) {
  const Catalog catalog(analysis.loaders());
  const std::vector<Rule> rules = allRules();
  SharedFacts shared(analysis);
  Report report;
  std::vector<std::deque<Finding>> findings(rules.size());
  tbb::parallel_for(size_t{0}, rules.size() + 1, [&](size_t index) {
    if (index == rules.size()) return describeDeployment(analysis, catalog, shared, report);
    const auto level = policy.levels.find(rules[index].name.str());
    if (level != policy.levels.end() && !level->second) return;
    Audit audit(analysis, catalog, shared, rules[index].name);
    rules[index].check(audit);
    findings[index] = std::move(audit).findings();
    if (level == policy.levels.end()) return;
    for (Finding& finding : findings[index]) finding.severity = level->second.value_or(finding.severity);
  });
  size_t total = 0;
  for (const std::deque<Finding>& some : findings) total += some.size();
  report.findings.reserve(total);
  for (std::deque<Finding>& some : findings) std::move(some.begin(), some.end(), std::back_inserter(report.findings));
  report.rules = describeRules();
  return report;
}

}  // namespace classlint
