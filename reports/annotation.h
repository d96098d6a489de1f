// A cause as code-review tools want it: pinned to a file, with an identity of its own.
#pragma once

#include "reports/format.h"

namespace classlint {

struct Annotation {
  const Cause* cause = nullptr;
  const Finding* lead = nullptr;
  /// Relative, with forward slashes: the build file that declares a jar involved, or else the jar.
  std::string path;
  unsigned line = 1;
  std::string fingerprint;  ///< Unique in the report.
};

/// One for each of the `most` worst causes to list.
std::vector<Annotation> annotate(const Report& report, const FormatOptions& options, size_t most);

}  // namespace classlint
