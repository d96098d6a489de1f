#pragma once

#include "analyzer/deployment/plan.h"
#include "analyzer/jdk/jdk.h"

namespace classlint {

/// Opens what a plan names, on this JDK. What does not open is left off its path, and listed in Deployment::problems.
Expected<Deployment> assemble(const Plan& plan, const Jdk& jdk, ArchiveStore& archives);

}  // namespace classlint
