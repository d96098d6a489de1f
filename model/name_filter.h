#pragma once

#include "model/basics.h"

namespace classlint {

/// Decides which class or resource names a lookup step applies to. The first matching clause decides.
/// Names and patterns are in internal form: "javax/servlet/Servlet", "META-INF/services/a.B".
struct NameFilter {
  enum class Match : uint8_t {
    Exact,
    Prefix,
    Package,  ///< The name is directly in this folder.
    Glob,     ///< The name's folder, or one above it, matches `*`, `**` and `?`.
  };
  struct Clause {
    Match match = Match::Prefix;
    std::string pattern;
    bool accept = true;

    bool operator==(const Clause&) const = default;
  };

  std::vector<Clause> clauses;
  bool otherwise = false;

  [[nodiscard]] bool accepts(StringRef name) const;
  bool operator==(const NameFilter&) const = default;
};

/// Whether a dotted name matches a user's pattern, in which `*` stays within one segment and `**` does not.
bool matchesPattern(StringRef pattern, StringRef name, char separator = '.');

}  // namespace classlint
