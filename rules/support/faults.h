// Turns the analyzer's faults into findings, for the rules that differ only in which faults and in what words.
#pragma once

#include "rules/support/evidence.h"

namespace classlint {

/// Sets the subject and the message. It may also set the cause, which by default names the archives that disagree,
/// and the least severity.
using Wording = llvm::function_ref<void(const Fault& fault, Finding& finding)>;

/// One finding for each subject and cause among the faults of these kinds.
void reportFaults(Audit& audit, std::initializer_list<FaultKind> kinds, Wording wording);
/// Each takes at least `leastProof`.
void reportIncidents(Audit& audit, ArrayRef<Analysis::Incident> incidents, Wording wording,
                     Proof leastProof = Proof::Reachable);
std::vector<Analysis::Incident> incidentsOf(const Audit& audit, std::initializer_list<FaultKind> kinds);

/// The class that a fault is about, and its member if it has one.
Subject subjectOf(const Fault& fault);
/// "void a.B.run(int)", with the owner as the reference names it.
std::string memberOf(const Fault& fault);

}  // namespace classlint
