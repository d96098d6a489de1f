// The changes to a deployment that can be tried on the model.
#pragma once

#include "analyzer/input/archive_store.h"
#include "model/deployment.h"
#include "model/report.h"

namespace classlint {

/// An archive in its place.
struct Slot {
  LoaderId loader = 0;
  size_t position = 0;  ///< Among the loader's roots.
  const ArchiveInfo* archive = nullptr;
};

struct Change {
  enum class Kind : uint8_t {
    Remove,    ///< `slot` leaves the path.
    Reorder,   ///< `slot` goes before `other`.
    Move,      ///< `slot` goes to the end of the path of `other.loader`.
    Delegate,  ///< `slot.loader` asks its parent first for `prefix`.
  };
  Kind kind = Kind::Remove;
  Slot slot;
  Slot other;
  std::string prefix;  ///< Dotted, ending in a dot.
};

Deployment changed(Deployment deployment, const Change& change);

/// What the user does to make it: "remove a.jar". It also tells one change from another.
std::string describe(const Change& change, const Deployment& deployment);

}  // namespace classlint
