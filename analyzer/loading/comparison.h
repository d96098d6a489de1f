// Compares two class files of one name.
#pragma once

#include "analyzer/loading/loaders.h"

namespace classlint {

enum class Likeness : uint8_t { Identical, SameApi, DifferentApi };

/// The API is the supertypes, and the members that other classes can link against, with the flags that affect linking.
/// Neither class need be defined.
Likeness compareCopies(const Class& a, const Class& b, const Loaders& loaders);

/// What the API of `a` has and that of `b` lacks, as Java would declare it.
std::vector<std::string> declarationsOnlyIn(const Class& a, const Class& b, const Loaders& loaders);

}  // namespace classlint
