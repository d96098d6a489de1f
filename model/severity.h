#pragma once

#include "model/basics.h"

namespace classlint {

/// How strong the evidence is that a finding breaks the deployment. Greater is worse.
enum class Severity : uint8_t { Note, Warning, Error };

inline StringRef severityName(Severity severity) {
  switch (severity) {
    case Severity::Note: return "note";
    case Severity::Warning: return "warning";
    case Severity::Error: break;
  }
  return "error";
}

inline std::optional<Severity> parseSeverity(StringRef name) {
  for (const Severity severity : {Severity::Note, Severity::Warning, Severity::Error}) {
    if (name.equals_insensitive(severityName(severity))) return severity;
  }
  return std::nullopt;
}

}  // namespace classlint
