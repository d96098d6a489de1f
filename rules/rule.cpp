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

namespace {

std::deque<Finding> runRule(const Rule& rule, Audit audit, const Policy& policy) {
  const auto level = policy.levels.find(rule.name.str());
  if (level != policy.levels.end() && !level->second && !rule.guardsInput) return {};
  rule.check(audit);
  std::deque<Finding> findings = std::move(audit).findings();
  if (level == policy.levels.end()) return findings;
  const auto yields = [&](const Finding& finding) { return !rule.guardsInput || finding.severity != Severity::Error; };
  if (!level->second) llvm::erase_if(findings, yields);
  for (Finding& finding : llvm::make_filter_range(findings, yields))
    finding.severity = level->second.value_or(finding.severity);
  return findings;
}

}  // namespace

Report runRules(const Analysis& analysis, const Policy& policy) {
  const Catalog catalog(analysis.loaders());
  const std::vector<Rule> rules = allRules();
  SharedFacts shared(analysis);
  Report report;
  std::vector<std::deque<Finding>> findings(rules.size());
  const auto run = [&](size_t index, bool guardsInput) {
    if (rules[index].guardsInput == guardsInput)
      findings[index] = runRule(rules[index], Audit(analysis, catalog, shared, rules[index].name), policy);
  };
  tbb::parallel_for(size_t{0}, rules.size() + 1, [&](size_t index) {
    index == rules.size() ? addOverview(analysis, catalog, shared, report) : run(index, false);
  });
  for (size_t index = 0; index < rules.size(); ++index) run(index, true);

  size_t total = 0;
  for (const std::deque<Finding>& some : findings) total += some.size();
  report.findings.reserve(total);
  for (std::deque<Finding>& some : findings) std::move(some.begin(), some.end(), std::back_inserter(report.findings));
  report.rules = describeRules();
  return report;
}

}  // namespace classlint
