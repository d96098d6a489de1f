#pragma once

#include "analyzer/loading/loaders.h"

namespace classlint {

/// A resource that getResource never returns to some loader, because it finds another of that name first.
struct ResourceShadow {
  Loaders::Resource winner;
  Loaders::Resource hidden;
  size_t copies = 0;  ///< How many that loader sees.
  bool isIdentical = false;
};

/// Among the resources whose names `matters` accepts, in path order.
std::vector<ResourceShadow> findResourceShadows(const Loaders& loaders, llvm::function_ref<bool(StringRef)> matters);

}  // namespace classlint
