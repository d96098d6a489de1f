#pragma once

#include "analyzer/analysis.h"

namespace classlint {

/// A cast of an object that could not be followed, and that may well be of another loader's class of the same name.
struct DoubtfulCast {
  Place place;
  const Class* to = nullptr;
  const Class* from = nullptr;
  bool isHopeless = false;  ///< The program makes no object of `to`.
  /// Where code that runs uses another loader's member whose generic type has the one class, and takes it for the
  /// other. Erasure leaves that out of the descriptor, so no loader constraint catches it.
  std::optional<Place> handover;
  bool isFed = false;  ///< The cast's object is taken out of such a member.
};

/// Each is hopeless, or has a handover.
std::vector<DoubtfulCast> findDoubtfulCasts(const Analysis& analysis);

}  // namespace classlint
