#include "analyzer/linking/members.h"

namespace classlint {
namespace {

Member declaredField(const Class& owner, MemberKey key) {
  const std::optional<unsigned> index = owner.fields().find(key);
  return index ? Member::field(owner, *index) : Member();
}

/// A method that can be selected or overridden.
Member virtualMethod(const Class& owner, MemberKey key) {
  const Member method = declaredMethod(owner, key);
  return method && !method.access.has(kAccPrivate | kAccStatic) ? method : Member();
}

Selection usable(const Member& method) {
  if (method.access.isAbstract()) return {method, FaultKind::AbstractMethod};
  return {method, std::nullopt};
}

/// A package-private method is overridden from its own package, and from anywhere once one of those has widened it.
Member overriderOfPackagePrivate(const Class& receiver, const Member& resolved) {
  SmallVector<Member, 8> below;
  for (const Class* at = &receiver; at != nullptr && at != resolved.owner; at = at->superclass()) {
    if (const Member method = virtualMethod(*at, keyOf(resolved))) below.push_back(method);
  }
  Member selected = resolved;
  bool widened = false;
  for (const Member& method : llvm::reverse(below)) {
    if (!widened && !method.owner->sharesPackageWith(*resolved.owner)) continue;
    selected = method;
    widened |= !method.access.isPackagePrivate();
  }
  return selected;
}

/// Against JVMS 5.4.6, HotSpot's itable loses a default method to a private one of the class or a superclass, unless
/// the class itself names an interface that has it.
bool losesDefault(const Class& receiver, MemberKey key) {
  const auto hasMethod = [&](const Class* interface) { return static_cast<bool>(virtualMethod(*interface, key)); };
  const Member nearest = lookUpMethod(receiver, key);
  return nearest.access.isPrivate() && !nearest.access.isStatic() && !nearest.owner->isInterface() &&
         llvm::none_of(receiver.interfaces(), [&](const Class* direct) {
           return hasMethod(direct) || llvm::any_of(direct->allInterfaces(), hasMethod);
         });
}

}  // namespace

Member lookUpField(const Class& start, MemberKey key) {
  for (const Class* at = &start; at != nullptr; at = at->superclass()) {
    if (const Member field = declaredField(*at, key)) return field;
    for (const Class* direct : at->interfaces()) {
      if (const Member field = declaredField(*direct, key)) return field;
      for (const Class* parent : direct->allInterfaces()) {
        if (const Member field = declaredField(*parent, key)) return field;
      }
    }
  }
  return {};
}

Member lookUpMethod(const Class& start, MemberKey key) {
  for (const Class* at = &start; at != nullptr; at = at->superclass()) {
    const Member method = declaredMethod(*at, key);
    // An interface has only the public instance methods of Object.
    if (method && (at == &start || !start.isInterface() || (method.access.isPublic() && !method.access.isStatic()))) {
      return method;
    }
  }
  return selectDefault(start.allInterfaces(), key).method;
}

Selection selectDefault(ArrayRef<const Class*> interfaces, MemberKey key) {
  SmallVector<Member, 4> specific;
  for (const Class* interface : interfaces) {
    const Member method = virtualMethod(*interface, key);
    if (!method) continue;
    // Subinterfaces come first, so only an earlier one can override this one.
    if (llvm::none_of(specific, [&](const Member& other) { return other.owner->isSubtypeOf(*interface); })) {
      specific.push_back(method);
    }
  }
  Selection selection{specific.empty() ? Member() : specific.front(), FaultKind::AbstractMethod};
  for (const Member& method : specific) {
    if (method.access.isAbstract()) continue;
    if (!selection.fault) return {selection.method, FaultKind::ConflictingDefaults};
    selection = {method, std::nullopt};
  }
  return selection;
}

Selection selectMethod(const Class& receiver, const Member& resolved) {
  if (resolved.access.isPrivate()) return usable(resolved);
  if (resolved.access.isPackagePrivate()) return usable(overriderOfPackagePrivate(receiver, resolved));
  const MemberKey key = keyOf(resolved);
  for (const Class* at = &receiver; at != nullptr; at = at->superclass()) {
    if (const Member method = virtualMethod(*at, key)) return usable(method);
  }
  return selectDefault(receiver.allInterfaces(), key);
}

Selection selectForCall(const Class& receiver, const Class& receiverType, const Member& resolved, unsigned release) {
  if (!receiver.isSubtypeOf(receiverType)) return {resolved, FaultKind::LacksInterface};
  // Until nestmates, invokeinterface took a private method for the implementation, and then refused it.
  if (release < 11 && receiverType.isInterface()) {
    const Member nearest = selectSpecial(receiver, keyOf(resolved)).method;
    if (nearest.access.isPrivate() && !nearest.owner->isInterface())
      return {nearest, FaultKind::InaccessibleImplementation};
  }
  const Selection selected = selectMethod(receiver, resolved);
  if (receiverType.isInterface() && selected.method && !selected.method.access.has(kAccPublic | kAccPrivate)) {
    return {selected.method, FaultKind::InaccessibleImplementation};
  }
  if (receiverType.isInterface() && !selected.fault && !resolved.access.isPrivate() &&
      selected.method.owner->isInterface() && losesDefault(receiver, keyOf(resolved)))
    return {selected.method, FaultKind::AbstractMethod};
  return selected;
}

Selection selectSpecial(const Class& start, MemberKey key) {
  for (const Class* at = &start; at != nullptr; at = at->superclass()) {
    const Member method = declaredMethod(*at, key);
    if (method && !method.access.isStatic()) return usable(method);
  }
  return selectDefault(start.allInterfaces(), key);
}

}  // namespace classlint
