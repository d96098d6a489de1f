// Finds members in a hierarchy of defined classes.
#pragma once

#include "analyzer/loading/fault.h"

namespace classlint {

/// JVMS 5.4.3.2.
Member lookUpField(const Class& start, MemberKey key);

/// JVMS 5.4.3.3 for a class, and 5.4.3.4 for an interface.
Member lookUpMethod(const Class& start, MemberKey key);

struct Selection {
  Member method;  ///< With a fault, the method that shows it, if any.
  std::optional<FaultKind> fault;
};

/// The method that a virtual or interface call of `resolved` runs for this receiver (JVMS 5.4.6).
Selection selectMethod(const Class& receiver, const Member& resolved);

/// The same, with the checks of invokeinterface when `receiverType` is an interface (JVMS 6.5).
Selection selectForCall(const Class& receiver, const Class& receiverType, const Member& resolved, unsigned release);

/// The method that invokespecial runs, when lookup starts at `start` (JVMS 6.5).
Selection selectSpecial(const Class& start, MemberKey key);

/// The default method that a class with these superinterfaces inherits.
Selection selectDefault(ArrayRef<const Class*> interfaces, MemberKey key);

/// Visits the methods outside the JDK that calls of `supertype`'s methods select for a receiver of `type`.
template <typename Visit>
void forEachOverride(const Class& type, const Class& supertype, Visit&& visit) {
  for (unsigned index = 0; index < supertype.methods().size(); ++index) {
    const Member inherited = Member::method(supertype, index);
    if (!inherited.access.isVirtual() || inherited.access.isFinal()) continue;
    const Selection selected = selectMethod(type, inherited);
    if (!selected.fault && !selected.method.owner->jdk) visit(selected.method);
  }
}

/// Whether a virtual call needs no selection, since nothing can override the method.
inline bool isBound(const Class& receiverType, const Member& method) {
  return method.access.has(kAccPrivate | kAccFinal) || receiverType.access().isFinal();
}

inline MemberKey keyOf(const Member& method) { return method.owner->methods().key(method.index); }

/// A method that `owner` itself declares, or none.
inline Member declaredMethod(const Class& owner, MemberKey key) {
  const std::optional<unsigned> index = owner.methods().find(key);
  return index ? Member::method(owner, *index) : Member();
}

}  // namespace classlint
