// A container is a reader of its layout, which writes loaders and their lookup steps into a Plan.
#pragma once

#include "analyzer/deployment/plan.h"

namespace classlint {

using Settings = std::map<std::string, std::string>;

struct ContainerSetup {
  ArchiveStore& archives;
  Plan& plan;
  std::optional<Place> home;
  std::vector<Place> inputs;
  /// From classlint.toml. They win over the container's own configuration files.
  Settings settings;
};

struct Container {
  StringRef name;
  Error (*layOut)(const ContainerSetup&);
  StringRef settings;  ///< The names of the settings that it takes, separated by spaces.
};

Expected<const Container&> findContainer(StringRef name);

/// Lays out the inputs as the named container does; or, without a name, each as its content suggests.
Error layOut(StringRef container, const ContainerSetup& setup);

}  // namespace classlint
