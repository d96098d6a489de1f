// Text to paste into a build file. `tool` is the one that described the deployment; with none, there is text for each.
#pragma once

#include "model/report.h"

namespace classlint {

/// "com.google.guava:guava:19.0" in its parts.
Artifact parseCoordinates(StringRef coordinates);

/// Keeps a library off the path.
std::vector<Fix::Snippet> excludeSnippets(const Artifact& library, StringRef tool);

/// Puts another version in its place.
std::vector<Fix::Snippet> pinSnippets(const Artifact& library, StringRef version, StringRef tool);

/// Adds a library.
std::vector<Fix::Snippet> addSnippets(const Artifact& library, StringRef tool);

}  // namespace classlint
