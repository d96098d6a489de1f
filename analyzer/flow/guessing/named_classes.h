#pragma once

#include <llvm/ADT/DenseSet.h>

#include "analyzer/flow/call_graph.h"

namespace classlint {

/// The classes that a program names, by each of their supertypes.
class NamedClasses {
 public:
  NamedClasses(const CallGraph& graph, Resolver& resolver) : graph_(graph), resolver_(resolver) {}

  /// The constructor of the only class of this type that a service file lists, or else that the code explored so far
  /// names in a literal or a string. None if there are several, since then configuration chooses.
  Member onlyConstructorOf(const Class& type);

 private:
  void add(const Class* named);

  const CallGraph& graph_;
  Resolver& resolver_;
  size_t literalsRead_ = 0;
  size_t spellingsRead_ = 0;
  llvm::DenseSet<const Class*> seen_;
  llvm::DenseMap<const Class*, const Class*> bySupertype_;  ///< Null once there are several.
};

}  // namespace classlint
