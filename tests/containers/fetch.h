// Real containers, fetched with Maven into the folder that CLASSLINT_CONTAINERS names.
#pragma once

#include "tests/support/process.h"

namespace classlint::test {

/// The folder that a "group:artifact:version" tar.gz unpacks to. Tests leave it as it is.
std::string fetchDistribution(const std::string& coordinates);

/// A folder with the jar and its run-time dependencies.
std::string fetchJars(const std::string& coordinates);

/// Runs Maven in a folder, and throws if it fails.
void maven(const std::string& folder, const std::vector<std::string>& arguments);

}  // namespace classlint::test
