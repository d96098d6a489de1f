#pragma once

#include "analyzer/deployment/containers/container.h"

namespace classlint {

/// What Jetty's start.jar makes of the enabled modules.
struct JettyStart {
  unsigned version = 0;  ///< The major one.
  /// The class path of each environment, such as "ee10". The server's own has no name.
  std::map<std::string, std::vector<VirtualFile>> paths;
  Settings properties;
  /// Those set for one environment. There they take the place of the server's, even when written with "+=".
  std::map<std::string, Settings> environmentProperties;
  std::vector<std::string> assumedModules;  ///< Those taken to be enabled, because the base enables none.

  [[nodiscard]] Settings propertiesIn(const std::string& environment) const;
};

/// `environment` is the one to enable if the base enables no module.
Expected<JettyStart> readJettyStart(const VirtualFile& home, const VirtualFile& base, StringRef environment);

}  // namespace classlint
