#include "analyzer/flow/evaluation/handlers.h"
#include "analyzer/flow/method_code.h"
#include "analyzer/loading/similar_class.h"
#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
The JVM throws `NoClassDefFoundError` when an instruction names the class, when it is a supertype, or when the verifier
needs it. The last fails the whole class, even for a catch clause in a method that never runs.

If the rest of the class's package is there, the library is the wrong version, and an unguarded chain makes it an error.
If the library is absent it is usually optional, so it is an error only when application code needs it, or every run
of a chain from application code does.

`Class.forName` of a constant name throws `ClassNotFoundException`. Where nothing recovers from that, it is judged as an
absent library is. It is a warning at most, unless every run of a `main` gets there with no handler on the way, and no
code adds classes at run time.

**Example.** `jackson-databind` 2.15 catches an exception that `jackson-core` 2.13 does not have.

**Remedy.** Add the library, or align its version with what the caller was built against.
)";

/// Classes that a descriptor such as web.xml tells the container to create.
void reportAbsentComponents(Audit& audit) {
  for (const EntryPoint& entry : audit.analysis.deployment().entries) {
    for (const std::string& component : entry.components) {
      const Name name = audit.loaders.intern(slashed(component));
      if (audit.loaders.locate(entry.loader, name) != nullptr) continue;
      // A class of a package that is not there at all may come from a part of the container that was not read.
      const bool hasPackage = !audit.analysis.shadowing().holdersOf(name.package()).empty();
      // A mistyped name must not leave the gate without the entry point that it was given.
      const bool isOnlyEntry = !audit.analysis.hasEntryPoints() && startsWith(entry.origin, "[[entry]]");
      audit.report({.severity = hasPackage || isOnlyEntry ? Severity::Error : Severity::Warning,
                    .jvmError = dotted(classOf(JvmError::ClassNotFound)),
                    .subject = {.className = component},
                    .message = component + suggestClass(name, audit.loaders),
                    .cause = format("the descriptors of {0} name classes that it cannot load",
                                    audit.catalog.nameOf(entry.loader))});
    }
  }
}

/// Whether every run of each method makes its call, with no handler around it.
bool isBare(ArrayRef<Place> calls, const Loaders& loaders) {
  const flow::CatchTypes types(loaders);
  return llvm::all_of(calls, [&](const Place& call) {
    const MethodCode method(Member::method(*call.owner, call.method), loaders);
    const Code code = method.file().code(method.file().methods[call.method]);
    for (size_t n = 0; n < code.handlerCount(); ++n) {
      const Code::Handler handler = code.handler(n);
      if (handler.covers(call.pc) && handler.catchType != 0 &&
          (types.of(method.file().pool.text(handler.catchType)).errors & only(JvmError::ClassNotFound)) != 0)
        return false;
    }
    return method.isInevitable(call.pc);
  });
}

/// Nearly every lookup by name is a probe, and those are not worth a note. Nor is one for a class that is `linked` too.
void reportFailedLookups(Audit& audit, ArrayRef<Analysis::Incident> linked) {
  const Analysis& analysis = audit.analysis;
  for (const auto& [occurrence, node] : incidentsOf(audit, {FaultKind::AbsentByName})) {
    const Fault& fault = occurrence.fault;
    if (!analysis.reachability().reaches(node, fault.error)) continue;
    Finding finding{.subject = subjectOf(fault),
                    .message = fault.type.dotted(),
                    .cause = format("{0} looks up a class that is not there", audit.catalog.archiveOf(*fault.user))};
    weigh(finding, fault.error, Proof::Certain, Exposure{occurrence.place, node}, audit);
    if (!finding.path.empty()) finding.sites = {finding.path.back()};
    if (finding.severity == Severity::Error &&
        (!analysis.application().roots().empty() || analysis.graph().mayAddClasses ||
         !isBare(analysis.reachability().chainTo(node, fault.error, Reach::Certain).calls, audit.loaders))) {
      const auto isSame = [&](const Analysis::Incident& other) {
        return other.occurrence.fault.type == fault.type &&
               other.occurrence.fault.culprit().element == fault.user->element;
      };
      if (llvm::any_of(linked, isSame)) continue;
      finding.severity = Severity::Warning;
      finding.reason =
          "Nothing is seen to recover, but the program may not ask for it, expect the failure, or add the class.";
    }
    audit.report(std::move(finding), StringRef(audit.catalog.archiveOf(*fault.user)));
  }
}

void check(Audit& audit) {
  reportAbsentComponents(audit);
  std::vector<Analysis::Incident> incidents = incidentsOf(audit, {FaultKind::AbsentClass, FaultKind::WrongName});
  reportFailedLookups(audit, incidents);
  // A class file in the wrong folder is only data, until something asks for it by that path.
  llvm::erase_if(incidents, [](const Analysis::Incident& incident) {
    return incident.occurrence.fault.kind == FaultKind::WrongName && incident.node == CallGraph::kRoot;
  });
  reportIncidents(audit, incidents, [&](const Fault& fault, Finding& finding) {
    finding.subject = subjectOf(fault);
    finding.message = fromModifiedUtf8(fault.type.text());
    if (fault.kind == FaultKind::WrongName) {
      finding.message += format(" (wrong name: {0})", fromModifiedUtf8(fault.detail));
      finding.cause = format("{0} has class files in the wrong folder", audit.catalog.archiveOf(*fault.target));
    } else if (const StringRef module = audit.loaders.modules().unresolvedModuleOf(fault.type.package().text());
               !module.empty()) {
      finding.remarks = {format("The JDK has it in a module that needs --add-modules {0}.", module)};
    }
  });
}

}  // namespace

Rule missingClass() {
  return {.name = "missing-class",
          .family = "Linkage",
          .summary = "Code uses a class that its loader cannot find",
          .advice = "add the library, in the version that the caller was built against",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
