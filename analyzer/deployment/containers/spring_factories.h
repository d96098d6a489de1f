#pragma once

#include "analyzer/deployment/containers/container.h"

namespace classlint {

/// If a loader's archives hold Spring Boot, adds what their META-INF/spring.factories name as components: Boot creates
/// those by reflection as it starts.
Error addSpringFactories(Plan& plan, LoaderId loader, ArrayRef<VirtualFile> archives);

/// The same for each main class among the plan's entry points that starts Spring Boot from a plain path.
Error addSpringFactoriesOfMains(Plan& plan, const Deployment& deployment, ArchiveStore& archives);

}  // namespace classlint
