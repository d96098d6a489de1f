// Compile-time constants, which a compiler copies into each class that uses them (JLS 13.1).
#pragma once

#include "analyzer/loading/loaders.h"

namespace classlint {

struct InlinedConstant {
  Place place;
  uint32_t field = 0;          ///< Among the holder's fields.
  bool isDistinctive = false;  ///< The value is too particular to be there by chance.
};

/// The instructions of `user` that load the value of one of `holder`'s constants. A class file does not say where a
/// value came from, so this is evidence only together with a mention of `holder`. `holder` need not be defined.
std::vector<InlinedConstant> findInlinedConstants(const Class& user, const Class& holder, const Loaders& loaders);

}  // namespace classlint
