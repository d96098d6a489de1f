#pragma once

#include "analyzer/deployment/plan.h"
#include "analyzer/jdk/jdk.h"

namespace classlint {

/// Gives the bootstrap, platform and app loaders their steps and roots, as this JDK does under the plan's options.
/// Fails on options with which it would not start.
Error buildJdkLoaders(const Plan& plan, const Jdk& jdk, ArchiveStore& archives, Deployment& deployment);

}  // namespace classlint
