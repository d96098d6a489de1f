#pragma once

#include "analyzer/loading/class.h"
#include "model/jvm_error.h"

namespace classlint {

enum class FaultKind : uint8_t {
  // `type` cannot be found by `user`'s loader.
  AbsentClass,
  // `target` cannot be defined (JVMS 5.3.5).
  WrongName,
  Unreadable,
  Malformed,
  BadManifest,
  ClassVersion,
  ProhibitedPackage,
  BrokenSignature,
  // `user` cannot be defined, because of its supertype `target`.
  Circularity,
  SuperclassIsInterface,
  SuperinterfaceIsClass,
  FinalSuperclass,
  SealedSupertype,
  OverridesFinalMethod,
  InaccessibleSupertype,
  // `user` cannot resolve a reference to `type`, or its `member`, which `target` declares if anything does
  // (JVMS 5.4.3).
  InaccessibleClass,
  NotExported,
  NoSuchField,
  NoSuchMethod,
  ExpectedInterface,
  ExpectedClass,
  ExpectedStatic,
  ExpectedInstance,
  InaccessibleMember,
  FinalFieldWrite,
  InstantiatesAbstract,
  // `user` fails verification: `other` is no `target`, or `target`'s member is protected (JVMS 4.10.1).
  NotAssignable,
  BadProtectedAccess,
  // Selecting `target`'s `member` fails for a receiver of class `other` (JVMS 5.4.6).
  AbstractMethod,
  ConflictingDefaults,
  InaccessibleImplementation,
  LacksInterface,
  // `user` casts `other` to `target`, though it is of another class of that name.
  CrossLoaderCast,
  // `user` looks `type` up by name, and no handler there takes the failure.
  AbsentByName,
  // The provider `member` of the service `type`, listed in `listing`; `other` is the provider if it is there.
  ProviderAbsent,
  ProviderNotSubtype,
  ProviderNotConstructible,
};

/// One reason for the JVM to throw. Its texts live as long as the analysis.
struct Fault {
  FaultKind kind = FaultKind::AbsentClass;
  JvmError error = JvmError::NoClassDefFound;  ///< What the chosen JDK throws.
  Name type;                                   ///< The class that the fault is about.
  const Class* user = nullptr;
  const Class* target = nullptr;
  const Class* other = nullptr;
  StringRef member;
  StringRef descriptor;
  StringRef detail;  ///< More of the JVM's message.
  const PathElement* listing = nullptr;

  static Fault absent(Name type, const Class& user) { return {.type = type, .user = &user}; }

  /// The class whose own definition fails, when this is Class::fault().
  [[nodiscard]] const Class& culprit() const { return user != nullptr ? *user : *target; }
};

/// A fault, and where the JVM meets it.
struct Occurrence {
  enum class When : uint8_t { Loading, Linking, Executing };
  Fault fault;
  When when = When::Executing;
  Place place;  ///< Its owner is the class being loaded or linked.
};

}  // namespace classlint
