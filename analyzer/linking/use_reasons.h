// Which uses of a class initialize it (JVMS 5.5).
#pragma once

#include "analyzer/linking/resolver.h"

namespace classlint {

enum class UseReason : uint8_t {
  New,
  StaticCall,
  StaticField,
  MethodHandle,
  Reflection,
  Subclass,
  DefaultMethods,
  MainClass,
  // Passive from here on.
  InheritedStatic,
  Array,
  InlinedConstant,
  Literal,
  Cast,
  InstanceOf,
  Catch,
  Signature,
  Interface,
  LoadOnly,
};

inline bool isActive(UseReason reason) { return reason <= UseReason::MainClass; }

inline StringRef describe(UseReason reason) {
  static constexpr std::array kTexts = {
      "new",
      "static call",
      "static field access",
      "method handle",
      "reflection",
      "subclass",
      "implementation of an interface with a default method",
      "main class",
      "static member inherited from a supertype",
      "array",
      "inlined constant",
      "class literal",
      "cast",
      "instanceof",
      "catch type",
      "method type",
      "implementation of an interface without a default method",
      "loaded without initialization",
  };
  return kTexts[static_cast<size_t>(reason)];
}

/// Calls `visit(class, reason)` for what one resolved reference means to initialization. An instance member means
/// nothing: whoever made the object initialized its class.
template <typename Visit>
void forEachUseReason(Use use, bool asHandle, const Resolution& resolved, Visit&& visit) {
  if (resolved.type == nullptr) return;
  const Class& named = *resolved.type;
  switch (use) {
    case Use::GetStatic:
    case Use::PutStatic:
    case Use::InvokeStatic:
      if (!resolved.member) return;
      if (resolved.member.owner != &named) visit(named, UseReason::InheritedStatic);
      return visit(*resolved.member.owner, asHandle                   ? UseReason::MethodHandle
                                           : use == Use::InvokeStatic ? UseReason::StaticCall
                                                                      : UseReason::StaticField);
    case Use::Construct: return asHandle ? visit(named, UseReason::MethodHandle) : void();
    case Use::New: return visit(named, UseReason::New);
    case Use::Array: return visit(named, UseReason::Array);
    case Use::Cast: return visit(named, UseReason::Cast);
    case Use::InstanceOf: return visit(named, UseReason::InstanceOf);
    case Use::Literal: return visit(named, UseReason::Literal);
    case Use::Catch: return visit(named, UseReason::Catch);
    case Use::Signature: return visit(named, UseReason::Signature);
    default: return;
  }
}

/// The same for what a class's declaration means to its direct supertypes, and to the interfaces that it initializes.
template <typename Visit>
void forEachSupertypeReason(const Class& subject, Visit&& visit) {
  if (!subject.isInterface() && subject.superclass() != nullptr) visit(*subject.superclass(), UseReason::Subclass);
  for (const Class* interface : subject.allInterfaces()) {
    if (!interface->hasInitializer()) continue;
    if (!subject.isInterface() && interface->model().hasConcreteInstanceMethod) {
      visit(*interface, UseReason::DefaultMethods);
    } else if (llvm::is_contained(subject.interfaces(), interface)) {
      visit(*interface, UseReason::Interface);
    }
  }
}

}  // namespace classlint
