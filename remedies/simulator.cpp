#include "remedies/simulator.h"

namespace classlint {
namespace {

// An analysis takes time in proportion to the classes. Counting them, not seconds, gives the same fixes in every run.
constexpr size_t kClassBudget = 400'000;
constexpr size_t kFewestTrials = 3;
constexpr size_t kMostTrials = 32;
constexpr size_t kTrialsPerCause = 6;

}  // namespace

Simulator::Simulator(const Report& report, const Deployment& deployment, Recheck recheck)
    : report_(report),
      deployment_(deployment),
      recheck_(std::move(recheck)),
      budget_(std::clamp(kClassBudget / std::max<size_t>(report.classes, 1), kFewestTrials, kMostTrials)) {}

Simulator::Faults Simulator::faultsOf(const Report& report) {
  Faults faults;
  for (const Finding& finding : report.findings) {
    Severity& worst = faults[{finding.rule, finding.subject}];
    worst = std::max(worst, finding.severity);
  }
  return faults;
}

bool Simulator::Outcome::stillHas(const Finding& finding) const {
  const auto found = faults.find({finding.rule, finding.subject});
  return found != faults.end() && found->second >= std::min(finding.severity, Severity::Warning);
}

Simulator::Outcome Simulator::compare(const Report& after) const {
  Outcome outcome{.faults = faultsOf(after)};
  for (const Finding& finding : report_.findings) {
    if (finding.severity == Severity::Note || finding.status != Finding::Status::New) continue;
    if (outcome.stillHas(finding)) continue;
    ++(finding.severity == Severity::Error ? outcome.result.errorsGone : outcome.result.warningsGone);
  }
  Faults before = faultsOf(report_);
  for (const Finding& finding : after.findings) {
    // What the JVM would throw is only a warning without an entry point, or if not every run of its chain needs it.
    const bool counts =
        finding.severity == Severity::Error || finding.evidence == "no-entry-point" ||
        (finding.evidence == "optional" && finding.severity == Severity::Warning && !finding.path.empty());
    if (counts && before[{finding.rule, finding.subject}] < finding.severity) ++outcome.result.errorsNew;
  }
  return outcome;
}

const Simulator::Outcome* Simulator::simulate(const Change& change, const std::string& action) {
  if (!tried_.contains(action)) {
    if (tried_.size() >= budget_) return nullptr;
    std::optional<Outcome>& outcome = tried_[action];
    Expected<Report> after = recheck_(changed(deployment_, change));
    if (after) {
      outcome = compare(*after);
    } else {
      // The changed deployment cannot even start, as when it has lost its main class.
      llvm::consumeError(after.takeError());
    }
  }
  const std::optional<Outcome>& outcome = tried_[action];
  return outcome ? &*outcome : nullptr;
}

std::optional<Simulator::Trial> Simulator::best(const Cause& cause, ArrayRef<Change> candidates, bool onlyKnown) {
  const Finding& lead = leadOf(report_, cause);
  std::vector<const Finding*> worst;
  for (const size_t index : cause.findings) {
    const Finding& finding = report_.findings[index];
    if (finding.severity == lead.severity && finding.status == lead.status) worst.push_back(&finding);
  }

  std::optional<Trial> best;
  const size_t triedBefore = tried_.size();
  for (const Change& change : candidates) {
    if (tried_.size() - triedBefore >= kTrialsPerCause) break;
    const std::string action = describe(change, deployment_);
    if (onlyKnown && !tried_.contains(action)) continue;
    const Outcome* outcome = simulate(change, action);
    if (outcome == nullptr || outcome->stillHas(*worst.front())) continue;
    const auto mended = llvm::count_if(worst, [&](const Finding* finding) { return !outcome->stillHas(*finding); });
    const Trial trial{change, action, outcome->result, static_cast<size_t>(mended)};
    if (!best || std::pair(trial.result.errorsNew, best->mended) < std::pair(best->result.errorsNew, trial.mended))
      best = trial;
    if (best->result.errorsNew == 0 && best->mended == worst.size()) break;
  }
  return best;
}

}  // namespace classlint
