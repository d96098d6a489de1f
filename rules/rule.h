// A rule is one file that holds its logic, its messages and its manual page, and a line in rules.def.
#pragma once

#include "model/policy.h"
#include "model/report.h"

namespace classlint {

class Analysis;
class Audit;

struct Rule {
  StringRef name;
  StringRef family;
  StringRef summary;
  StringRef advice;  ///< What to do, as a clause, for when nothing more exact is known.
  StringRef manual;  ///< Markdown: what it is, an example, the remedy.
  void (*check)(Audit& audit);
  /// It runs last, since the others meet damage as they read, and no policy takes its errors away.
  bool guardsInput = false;
};

/// In the order of the manual.
std::vector<Rule> allRules();
std::vector<RuleInfo> describeRules();

/// Runs the rules that the policy leaves on, on all cores, and describes the deployment around their findings.
Report runRules(const Analysis& analysis, const Policy& policy);

namespace rules {

#define RULE(function) Rule function();
#include "rules/rules.def"
#undef RULE

}  // namespace rules
}  // namespace classlint
