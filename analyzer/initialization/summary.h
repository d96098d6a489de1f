#pragma once

#include "analyzer/analysis.h"
#include "model/report.h"

namespace classlint {

/// For each class with an initializer, in path order: how many classes use it for each reason.
std::vector<InitializationInfo> sumUpInitialization(const Analysis& analysis);

}  // namespace classlint
