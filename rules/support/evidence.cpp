#include "rules/support/evidence.h"

namespace classlint {
namespace {

std::string describe(const Guard& guard, const Audit& audit) {
  const Catalog& catalog = audit.catalog;
  const std::string step = catalog.describe(guard.place);
  if (guard.test == nullptr) {
    const ClassFile& file = audit.loaders.body(*guard.place.owner).file;
    const bool isOwn = file.code(file.methods[guard.place.method]).handlerCount() != 0;
    return isOwn ? format("A handler around {0} catches it.", step)
                 : format("The code that {0} leaves it to catches it.", step);
  }
  const Test& test = *guard.test;
  const std::string subject = dotted(test.subject);
  std::string what;
  switch (test.kind) {
    case Test::Kind::Constant: return format("The code at {0} cannot run in this deployment.", step);
    case Test::Kind::Switch:
      return format("{0} runs only if the flag {1} is on, and no reached code is seen to turn it on.", step,
                    test.subject);
    case Test::Kind::Presence: what = subject.empty() ? "a lookup by name" : "a probe for " + subject; break;
    case Test::Kind::Linkage: what = "an attempt under a handler"; break;
    case Test::Kind::Version: what = "a test of the Java version"; break;
    case Test::Kind::Platform: what = "a test of " + subject; break;
  }
  return format("{0} is guarded by {1} at {2}, which {3}.", step, what, catalog.describe(test.place),
                guard.isDecided ? "keeps it from running" : "the jars do not decide");
}

/// A library means to work on each system that it tests for, and with each of its switches.
bool picksWhatShouldWork(const Test* test) {
  return test != nullptr &&
         (test->kind == Test::Kind::Switch || (test->kind == Test::Kind::Platform && startsWith(test->subject, "os.")));
}

bool switchesContext(ArrayRef<Place> calls, const CallGraph& graph) {
  return llvm::any_of(graph.contextSwitches, [&](const Place& change) {
    return llvm::any_of(calls, [&](const Place& call) {
      return call.owner == change.owner && call.method == change.method && call.pc > change.pc;
    });
  });
}

void setEvidence(Finding& finding, Severity severity, StringRef evidence, std::string reason) {
  finding.severity = severity;
  finding.evidence = evidence;
  finding.reason = std::move(reason);
}

void weighUnreached(Finding& finding, Proof proof, const Analysis& analysis) {
  const Severity severity = proof >= Proof::Certain ? Severity::Note : Severity::Warning;
  if (analysis.hasEntryPoints()) {
    setEvidence(finding, severity, "unreachable",
                "No call chain from an entry point reaches it, though reflection might.");
  } else if (proof == Proof::HiddenCopy) {
    setEvidence(finding, Severity::Error, "hidden-copy", "The deployment has a copy that would do, and hides it.");
  } else {
    setEvidence(finding, severity, "no-entry-point", "There is no entry point to look for a call chain from.");
  }
}

}  // namespace

void doubtOrder(Finding& finding, StringRef reason) { setEvidence(finding, Severity::Warning, {}, reason.str()); }

size_t weigh(Finding& finding, JvmError error, Proof proof, ArrayRef<Exposure> exposures, const Audit& audit) {
  const Reachability& reachability = audit.analysis.reachability();
  const Reach enough = proof >= Proof::Certain ? Reach::Certain : Reach::Reachable;
  const Exposure* best = &exposures.front();
  Reachability::Sureness surest;
  std::vector<Place> places;
  for (const Exposure& exposure : exposures) {
    if (exposure.place.owner != nullptr) places.push_back(exposure.place);
    const Reachability::Sureness sureness = reachability.surenessOf(exposure.node, error, enough);
    if (sureness <= surest) continue;
    best = &exposure;
    surest = sureness;
  }
  const Reach reach = surest.reach;
  if (finding.jvmError.empty()) finding.jvmError = dotted(classOf(error));
  finding.sites = audit.catalog.sitesOf(places);
  finding.sites.erase(std::unique(finding.sites.begin(), finding.sites.end()), finding.sites.end());

  if (reach == Reach::Unreachable) {
    if (llvm::all_of(exposures, [](const Exposure& exposure) { return exposure.isCaughtThere; })) {
      setEvidence(finding, Severity::Note, "guarded", describe({best->place}, audit));
    } else {
      weighUnreached(finding, proof, audit.analysis);
    }
    return 0;
  }
  // Faults all along one long chain would have paths that grow with the square of its length.
  constexpr size_t kCallsInAllPaths = 1'000'000;
  constexpr size_t kCallsInAnyPath = 256;
  const size_t mostCalls = std::max(kCallsInAnyPath, kCallsInAllPaths / (audit.analysis.incidents().size() + 1));
  const Reachability::Chain chain = reachability.chainTo(best->node, error, enough, mostCalls);
  finding.path = audit.catalog.sitesOf(chain.calls);
  if (finding.path.empty() && best->place.owner != nullptr) finding.path.push_back(audit.catalog.siteOf(best->place));
  if (reach == Reach::Guarded) {
    const bool mayFail = proof < Proof::Certain && chain.guard && picksWhatShouldWork(chain.guard->test);
    setEvidence(finding, mayFail ? Severity::Warning : Severity::Note, "guarded",
                chain.guard ? describe(*chain.guard, audit) : "Every chain to it is guarded.");
  } else if (best->mayComeOfContextLoader && switchesContext(chain.calls, audit.analysis.graph())) {
    setEvidence(finding, Severity::Warning, "guarded",
                "A method on the chain sets the context loader first, which may avert it.");
  } else if (reach < enough && proof == Proof::Probed) {
    setEvidence(finding, Severity::Warning, "optional",
                "No guard was found on the chain, but the same archive looks this class up by name, as a probe does.");
  } else if (reach < enough) {
    setEvidence(finding, proof == Proof::Invisible ? Severity::Warning : Severity::Note, "optional",
                "Only some runs of a library get there, so it is taken for an optional dependency.");
  } else {
    setEvidence(finding, Severity::Error, "reachable",
                "A call chain from an entry point reaches it, and nothing on the chain guards it.");
  }
  if (chain.initializing != nullptr && finding.severity != Severity::Note) {
    finding.failedInitializer = chain.initializing->name.dotted();
    finding.remarks.push_back(
        format("This is inside a static initializer: the first use of {0} throws it, and each later one gets "
               "NoClassDefFoundError: Could not initialize class {0}.",
               finding.failedInitializer));
  }
  return best - exposures.begin();
}

}  // namespace classlint
