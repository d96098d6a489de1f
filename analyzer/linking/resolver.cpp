#include "analyzer/linking/resolver.h"

namespace classlint {
namespace {

/// JVMS 5.4.4.
bool isInNest(const Class& member, const Class& host) {
  return host.sharesPackageWith(member) &&
         (&member == &host || llvm::is_contained(host.model().nestMembers, member.name));
}

}  // namespace

Resolver::Resolver(const Loaders& loaders) : loaders_(loaders), inherited_(kMemos) {}

bool Resolver::isAccessible(const Class& user, const Class& named, Member member, bool asHandle) {
  const Class& declarer = *member.owner;
  if (&user == &declarer) return true;
  if (member.access.isPrivate() ? areNestmates(user, declarer) : user.sharesPackageWith(declarer)) return true;
  if (member.access.isProtected() && !user.isInterface() && (user.isSubclassOf(declarer) || user.isOpaque())) {
    return member.access.isStatic() || asHandle || named.isSubclassOf(user) || user.isSubclassOf(named) ||
           user.isOpaque();
  }
  // JDK 8 does not check access between old classes of one archive in its own loaders.
  constexpr unsigned kFirstCheckedMajor = 49;
  return loaders_.release() == 8 && user.loader <= kAppLoader && user.element == declarer.element &&
         std::max(user.model().major, declarer.model().major) < kFirstCheckedMajor;
}

bool Resolver::areNestmates(const Class& a, const Class& b) {
  const Name hostName = a.model().nestHost;
  if (hostName != b.model().nestHost || !a.sharesPackageWith(b)) return false;
  const Class* host = load(a.loader, hostName);
  return host != nullptr && host->fault() == nullptr && isInNest(a, *host) && isInNest(b, *host);
}

std::optional<JvmError> Resolver::errorOfNestHost(const Class& member) const {
  if (member.model().nestHost == member.name) return std::nullopt;
  const Class* host = loaders_.load(member.loader, member.model().nestHost);
  if (host == nullptr) return JvmError::NoClassDefFound;
  if (host->fault() != nullptr) return host->fault()->error;
  return isInNest(member, *host) ? std::nullopt : std::optional(JvmError::IncompatibleClassChange);
}

/// JVMS 2.9.3.
bool Resolver::isSignaturePolymorphic(const Class& owner, StringRef name) const {
  if (owner.name.text() != "java/lang/invoke/MethodHandle" && owner.name.text() != "java/lang/invoke/VarHandle")
    return false;
  const ClassBody& body = loaders_.body(owner);
  return llvm::any_of(body.file.methods, [&](const MemberInfo& method) {
    return body.nameOf(method) == name && (method.flags & kAccVarargs) != 0 &&
           ((method.flags & kAccNative) != 0 || loaders_.jdk().apiOnly());
  });
}

Resolution Resolver::resolve(const Class& user, const ClassBody& body, const Reference& reference, Access inMethod) {
  const Use use = reference.use;
  const Symbol& symbol = body.symbols[reference.index];
  const Name name = use == Use::Signature ? loaders_.intern(reference.className) : symbol.type;
  if (!name) return {};
  const Class* type = load(user, name);
  // Against JVMS 5.4.3.5, HotSpot loads the type of a field handle without checking access to it.
  if (reference.isTypeOfField && type != nullptr) return {.type = type};
  const Resolution named = resolveClass(user, type, use == Use::New || (use == Use::Construct && reference.asHandle));
  if (!isMemberUse(use) || named.failed() || symbol.isArray != 0) return named;

  Resolution resolved = resolveMember(
      user, *type, MemberReference::of(symbol.key(), 0, use, symbol.isInterfaceMethod != 0, reference.asHandle));
  if (resolved.fault == FaultKind::NoSuchMethod &&
      isSignaturePolymorphic(*type, body.file.pool.memberName(reference.index)))
    return named;
  if ((use == Use::PutField || use == Use::PutStatic) && !resolved.fault && resolved.member.access.isFinal() &&
      !(inMethod.has(kAccInitializer) && inMethod.isStatic() == (use == Use::PutStatic)) &&
      user.model().writesFinalLate) {
    resolved.fault = FaultKind::FinalFieldWrite;
  }
  return resolved;
}

JvmError Resolver::errorOf(FaultKind kind, Use use) const {
  switch (kind) {
    case FaultKind::AbsentClass: return JvmError::NoClassDefFound;
    case FaultKind::NoSuchField: return JvmError::NoSuchField;
    case FaultKind::NoSuchMethod: return JvmError::NoSuchMethod;
    case FaultKind::InstantiatesAbstract: return JvmError::Instantiation;
    case FaultKind::AbstractMethod: return JvmError::AbstractMethod;
    case FaultKind::InaccessibleClass:
    case FaultKind::NotExported:
    case FaultKind::InaccessibleMember:
    case FaultKind::InaccessibleImplementation:
    case FaultKind::FinalFieldWrite: return JvmError::IllegalAccess;
    case FaultKind::ConflictingDefaults:
      // HotSpot 11 to 21 leave such an itable entry empty, against JVMS 6.5.
      if (use == Use::InvokeInterface && loaders_.release() > 8 && loaders_.release() < 25)
        return JvmError::AbstractMethod;
      return JvmError::IncompatibleClassChange;
    default: return JvmError::IncompatibleClassChange;
  }
}

Fault Resolver::explain(const Resolution& failed, const Class& user, const ClassFile& file, const Reference& reference,
                        uint8_t opcode) const {
  if (!failed.fault) return *failed.type->fault();
  Fault fault{.kind = *failed.fault,
              .error = errorOf(*failed.fault, reference.use),
              .type = loaders_.intern(classNamedBy(file, reference)),
              .user = &user,
              .target = failed.member ? failed.member.owner : failed.type};
  const bool isAboutClass = fault.kind == FaultKind::AbsentClass || fault.kind == FaultKind::InaccessibleClass ||
                            fault.kind == FaultKind::NotExported || fault.kind == FaultKind::InstantiatesAbstract ||
                            fault.kind == FaultKind::ExpectedClass || fault.kind == FaultKind::ExpectedInterface;
  if (!isAboutClass) {
    fault.member = file.pool.memberName(reference.index);
    fault.descriptor = file.pool.memberDescriptor(reference.index);
  }
  if (fault.kind == FaultKind::AbstractMethod || fault.kind == FaultKind::ConflictingDefaults) fault.other = &user;
  // Before 15, a nest host that is absent or disowns its member fails in its own right, and does not just deny access.
  if (fault.kind == FaultKind::InaccessibleMember && failed.member.access.isPrivate() && loaders_.release() < 15)
    fault.error = errorOfNestHost(user).value_or(errorOfNestHost(*fault.target).value_or(fault.error));
  // It is java.lang.invoke, not the JVM, that asks whether the field of a handle is static.
  if (reference.asHandle && isFieldUse(reference.use) &&
      (fault.kind == FaultKind::ExpectedStatic || fault.kind == FaultKind::ExpectedInstance))
    fault.error = JvmError::IllegalAccess;
  // JDK 8 wraps whatever linking a call site throws.
  if (opcode == kInvokedynamic && loaders_.release() == 8) fault.error = JvmError::BootstrapMethod;
  return fault;
}

Fault Resolver::explainSelection(FaultKind kind, const Class& receiver, const Member& resolved, Use use) const {
  const ClassBody& body = loaders_.body(*resolved.owner);
  const MemberInfo& method = body.file.methods[resolved.index];
  return {.kind = kind,
          .error = errorOf(kind, use),
          .type = receiver.name,
          .user = &receiver,
          .target = resolved.owner,
          .other = &receiver,
          .member = body.nameOf(method),
          .descriptor = body.descriptorOf(method)};
}

}  // namespace classlint
