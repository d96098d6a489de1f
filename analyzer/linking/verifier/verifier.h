// The checks of the JVM's verifiers that depend on other classes: assignability and protected access (JVMS 4.10).
// The rest depend on the class file alone, and so on its compiler and not on a deployment.
#pragma once

#include "analyzer/linking/resolver.h"

namespace classlint {

struct Verification {
  /// Each distinct fault, not only the first. A class that is there but cannot be defined is among `loads` instead.
  std::vector<Occurrence> faults;
  struct Load {
    const Class* loaded;
    Place place;
  };
  /// The classes that verifying loads, in order, whether or not the methods that name them ever run.
  std::vector<Load> loads;
};

/// Empty for a class that the JVM does not verify.
Verification verify(const Class& subject, Resolver& resolver);

}  // namespace classlint
