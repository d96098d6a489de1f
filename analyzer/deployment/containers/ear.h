#pragma once

#include "analyzer/deployment/containers/container.h"

namespace classlint {

/// The parts of an EAR, from application.xml or else from its content.
struct EarLayout {
  std::vector<VirtualFile> libraries;
  struct Part {
    VirtualFile place;
    std::string name;  ///< Its path in the EAR.
    bool isWar = false;
    bool isPrivate = false;  ///< A WAR or an application client, which no sibling sees unasked.
  };
  std::vector<Part> parts;
};

Expected<EarLayout> readEar(ArchiveStore& archives, const VirtualFile& ear);

}  // namespace classlint
