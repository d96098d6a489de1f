#pragma once

#include <map>

#include "model/severity.h"

namespace classlint {

/// An `[[ignore]]` entry.
struct Ignore {
  std::string rule;
  std::string subject;  ///< A pattern for the finding's subject; empty matches all.
  std::string reason;
  std::string expires;  ///< YYYY-MM-DD, the last day on which it holds; or empty.
  std::string file;
  unsigned line = 0;
  bool isInherited = false;  ///< Through `extend`, so other deployments may need it.
};

/// What the user decided about findings, as opposed to what is deployed.
struct Policy {
  std::map<std::string, std::optional<Severity>> levels;  ///< By rule; no severity turns it off.
  std::vector<Ignore> ignores;
};

}  // namespace classlint
