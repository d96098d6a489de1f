#include "analyzer/initialization/deadlocks.h"
#include "rules/support/audit.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
While one thread initializes a class, every other thread that needs the class waits. Initializers that need each other,
through calls, supertypes or `Class.forName`, can therefore hang two threads for good, if reachable code can start them
at two different classes. A cycle with one way in, such as an enum and the bodies of its constants, is safe. An
initializer also hangs, on every run, if it waits for a thread, a future or a parallel stream that needs its class. A
thread dump shows such threads as `RUNNABLE`, and reports no deadlock.

**Example.** `Shape` has a constant `EMPTY = new Circle()`, and `Circle` extends `Shape`. One thread starts with
`Shape`, and another with `Circle`.

**Remedy.** Move the fields that need the other class into a holder class of their own. For a library, initialize one
class of the cycle with `Class.forName` before other threads start. Move work for other threads out of the initializer.
)";

std::vector<std::string> namesOf(ArrayRef<const Class*> classes) {
  std::vector<std::string> names;
  for (const Class* subject : classes) names.push_back(subject->name.dotted());
  return names;
}

Stack stackOf(size_t number, const Deadlock& deadlock, const Catalog& catalog) {
  const BlockedThread& thread = deadlock.threads[number];
  const std::string holding =
      thread.holds.empty() ? "" : format("initializes {0}, and ", listed(namesOf(thread.holds)));
  const std::string awaited =
      thread.needs != nullptr ? "for " + thread.needs->name.dotted() : "in " + deadlock.waitingCall;
  return {format("Thread {0} {1}waits {2}:", number + 1, holding, awaited), catalog.sitesOf(thread.frames)};
}

void report(const Deadlock& deadlock, Audit& audit) {
  const auto& [one, other] = deadlock.threads;
  const Class& first = *one.holds.front();
  Finding finding{.severity = Severity::Warning, .subject = {.classes = namesOf(one.holds)}};
  std::vector<std::string>& classes = finding.subject.classes;
  llvm::append_range(classes, namesOf(other.holds));
  llvm::sort(classes);
  if (other.holds.empty()) {
    finding.cause = format("the initializer of {0} waits for a thread that needs the class", classes.front());
    finding.message = format("The first use of {0} hangs in {1}.", classes.front(), deadlock.waitingCall);
  } else {
    finding.cause = format("the initializers of {0} need each other", listed(classes));
    finding.message = format("Two threads can hang for good if one first uses {0} while the other first uses {1}.",
                             first.name.dotted(), other.holds.front()->name.dotted());
  }
  if (deadlock.isConditional) finding.remarks.emplace_back("A branch decides whether the cycle closes.");
  for (size_t number = 0; number < deadlock.threads.size(); ++number) {
    const Stack& stack = finding.stacks.emplace_back(stackOf(number, deadlock, audit.catalog));
    if (!stack.frames.empty()) finding.sites.push_back(stack.frames.front());
  }
  audit.report(std::move(finding), {audit.catalog.archiveOf(first)});
}

void check(Audit& audit) {
  const auto& cycles = audit.shared.get<InitializerCycles>();
  for (const Deadlock& deadlock : findLockCycles(cycles)) report(deadlock, audit);
  for (const Deadlock& deadlock : findWaitsForOwnClass(cycles.graph, audit.analysis)) report(deadlock, audit);
}

}  // namespace

Rule initDeadlock() {
  return {.name = "init-deadlock",
          .family = "Initialization",
          .summary = "Static initializers can make two threads wait for each other",
          .advice = "move what needs the other class or thread out of the initializer, into a holder class",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
