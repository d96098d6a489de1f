#pragma once

#include <llvm/ADT/DenseSet.h>

#include "analyzer/linking/verifier/type.h"
#include "analyzer/linking/verifier/verifier.h"

namespace classlint::verifier {

/// Answers the verifier's questions about types, loading exactly the classes that HotSpot loads to answer them.
class HierarchyChecks {
 public:
  HierarchyChecks(const Class& subject, Resolver& resolver, Verification& result)
      : subject_(subject), resolver_(resolver), result_(result), place_{&subject} {}

  void enterMethod(uint32_t method) { place_.method = method; }
  void moveTo(uint32_t pc) { place_.pc = pc; }

  void requireAssignable(Type from, Type to) {
    if (from.isReference() && to.isReference() && !(from == to)) checkAssignment(from, to, FaultKind::NotAssignable);
  }

  /// JVMS 4.10.1.8: a protected member of a superclass in another package is used only on this class's own kind.
  void checkProtected(const ClassBody& body, unsigned member, Type receiver);
  /// Null if the member is not named through a superclass, and so needs no such check.
  [[nodiscard]] const Class* superclassNamedBy(const Symbol& member) const;

  /// The nearest common supertype, as the verifier of old class files infers it (JVMS 4.10.2.2).
  Type merge(Type value, Type earlier);

 private:
  const Class* load(Type type);
  void checkAssignment(Type from, Type to, FaultKind kind);
  void report(const Fault& fault);

  const Class& subject_;
  Resolver& resolver_;
  Verification& result_;
  Place place_;
  llvm::SmallDenseSet<Name, 32> loaded_;
  StringRef protectedMember_;
  StringRef protectedDescriptor_;
};

}  // namespace classlint::verifier
