// Access control between classes, and overriding, which both derivation and linking need (JVMS 5.4.4, 5.4.5).
#pragma once

#include "analyzer/loading/fault.h"

namespace classlint {

/// Why `user` may not name `target`, if it may not.
inline std::optional<FaultKind> classAccessFault(const Class& user, const Class& target) {
  if (user.jdk) return std::nullopt;
  if (!target.access().isPublic() && !user.sharesPackageWith(target)) return FaultKind::InaccessibleClass;
  if (target.jdk && target.jdkPackage() != nullptr && !target.jdkPackage()->accessible) return FaultKind::NotExported;
  return std::nullopt;
}

/// Whether a method of `subclass` can directly override `inherited`, which has the same name and descriptor.
inline bool canOverride(const Class& subclass, const Member& inherited) {
  if (inherited.access.has(kAccPrivate | kAccStatic)) return false;
  return !inherited.access.isPackagePrivate() || subclass.sharesPackageWith(*inherited.owner);
}

}  // namespace classlint
