#pragma once

#include "analyzer/deployment/containers/container.h"

namespace classlint {

/// If a loader's archives hold Spring Boot, adds what their META-INF/spring.factories name as components: Boot creates
/// those by reflection as it starts.
Error addSpringFactories(Plan& plan, LoaderId loader, ArrayRef<VirtualFile> archives);

}  // namespace classlint
