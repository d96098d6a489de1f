#pragma once

#include "analyzer/loading/loaders.h"

namespace classlint {

/// "; did you mean 'a.B'?" for a class on some path with the same simple name or a near spelling; or nothing.
std::string suggestClass(Name wanted, const Loaders& loaders);

}  // namespace classlint
