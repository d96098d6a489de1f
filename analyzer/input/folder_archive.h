#pragma once

#include "analyzer/input/archive.h"

namespace classlint {

/// A folder on disk, at `path`.
Expected<std::unique_ptr<Archive>> openFolder(Location location, const std::string& path);

/// The entries of `parent` under `prefix`, which ends in '/'. The parent must outlive it.
Expected<std::unique_ptr<Archive>> openFolderInside(Location location, const Archive& parent, StringRef prefix);

}  // namespace classlint
