#pragma once

#include "analyzer/classfile/references.h"
#include "analyzer/linking/members.h"
#include "analyzer/loading/access_rules.h"
#include "analyzer/loading/loaders.h"
#include "analyzer/loading/lookup_memo.h"

namespace classlint {

struct Resolution {
  /// The class that the reference names. Null if it is absent, or an array of primitives.
  const Class* type = nullptr;
  /// For invokespecial, the method that runs. None if an opaque class is taken to have it.
  Member member;
  /// The reference's own fault. If `type` cannot be defined, that fault is the class's, and this is empty.
  std::optional<FaultKind> fault;

  [[nodiscard]] bool failed() const { return fault || (type != nullptr && type->fault() != nullptr); }
};

/// Resolves symbolic references (JVMS 5.4.3), with the checks of the instructions that use them (JVMS 6.5).
/// It remembers recent answers, so keep one for each thread.
class Resolver {
 public:
  explicit Resolver(const Loaders& loaders);

  [[nodiscard]] const Loaders& loaders() const { return loaders_; }

  /// Loaders::load, remembered.
  const Class* load(LoaderId loader, Name name) {
    return loaded_->find(loader, name, [&] { return loaders_.load(loader, name); });
  }
  /// What load has lately found, or null.
  [[nodiscard]] const Class* recall(LoaderId loader, Name name) const { return loaded_->recall(loader, name); }
  /// A class's own name is itself, even where its loader would find another copy.
  const Class* load(const Class& user, Name name) { return name == user.name ? &user : load(user.loader, name); }
  const Class* load(const Class& user, StringRef name) { return load(user, loaders_.intern(name)); }

  /// `type` is what the user's loader finds.
  static Resolution resolveClass(const Class& user, const Class* type, bool instantiates);

  /// From a ClassModel. `owner` has resolved. Without the member's name, this takes a signature-polymorphic method
  /// for a missing one, so a fault is to be confirmed with resolve().
  Resolution resolveMember(const Class& user, const Class& owner, const MemberReference& reference);

  /// A reference in a method of `user` that has the flags `inMethod`.
  Resolution resolve(const Class& user, const ClassBody& body, const Reference& reference, Access inMethod);

  /// The whole story of a failed resolution, for the instruction with this opcode.
  [[nodiscard]] Fault explain(const Resolution& failed, const Class& user, const ClassFile& file,
                              const Reference& reference, uint8_t opcode) const;

  /// The same for a call of `resolved` that finds no method to run in `receiver`.
  [[nodiscard]] Fault explainSelection(FaultKind kind, const Class& receiver, const Member& resolved, Use use) const;

 private:
  [[nodiscard]] JvmError errorOf(FaultKind kind, Use use) const;

  static constexpr size_t kMemos = 8192;
  struct MemberMemo {
    const Class* owner = nullptr;
    MemberKey key = 0;
    Member found;
  };

  Member lookUp(const Class& owner, MemberKey key, Use use);
  bool isAccessible(const Class& user, const Class& named, Member member, bool asHandle);
  bool areNestmates(const Class& a, const Class& b);
  [[nodiscard]] std::optional<JvmError> errorOfNestHost(const Class& member) const;
  [[nodiscard]] bool isSignaturePolymorphic(const Class& owner, StringRef name) const;

  const Loaders& loaders_;

  std::unique_ptr<LookupMemo<kMemos>> loaded_ = std::make_unique<LookupMemo<kMemos>>();
  std::vector<MemberMemo> inherited_;
};

/// The reference that a field, call or type instruction makes.
inline Reference operandOf(Instruction instruction, const ClassBody& body) {
  const unsigned index = instruction.poolIndex();
  return {useOf(instruction, body.symbols[index].isConstructor != 0), index};
}

// These run for every reference of every class.

inline Resolution Resolver::resolveClass(const Class& user, const Class* type, bool instantiates) {
  if (type == nullptr) return {.fault = FaultKind::AbsentClass};
  if (type->fault() != nullptr) return {.type = type};
  if (const std::optional<FaultKind> fault = classAccessFault(user, *type)) return {.type = type, .fault = fault};
  if (instantiates && type->access().has(kAccAbstract | kAccInterface)) {
    return {.type = type, .fault = FaultKind::InstantiatesAbstract};
  }
  return {.type = type};
}

[[gnu::always_inline]] inline Member Resolver::lookUp(const Class& owner, MemberKey key, Use use) {
  if (isFieldUse(use)) return lookUpField(owner, key);
  const Member declared = declaredMethod(owner, key);
  if (declared || use == Use::Construct) return declared;
  MemberMemo& memo = inherited_[((key >> 24) + owner.name.bucket()) % kMemos];
  if (memo.owner != &owner || memo.key != key) memo = {&owner, key, lookUpMethod(owner, key)};
  return memo.found;
}

[[gnu::always_inline]] inline Resolution Resolver::resolveMember(const Class& user, const Class& owner,
                                                                 const MemberReference& reference) {
  const Use use = reference.use;
  const bool isField = isFieldUse(use);
  // JDK 8 overlooks the wrong kind of constant on a static call.
  if (!isField && reference.interfaceTag != owner.isInterface() && !owner.isAssumed() &&
      (loaders_.release() > 8 || use != Use::InvokeStatic)) {
    return {&owner, {}, reference.interfaceTag ? FaultKind::ExpectedInterface : FaultKind::ExpectedClass};
  }
  const Member member = lookUp(owner, reference.key(), use);
  if (!member) {
    if (use == Use::Construct ? owner.isAssumed() : owner.isOpaque()) return {&owner, {}, std::nullopt};
    return {&owner, {}, isField ? FaultKind::NoSuchField : FaultKind::NoSuchMethod};
  }
  if (!member.access.isPublic() && !isAccessible(user, owner, member, reference.asHandle)) {
    return {&owner, member, FaultKind::InaccessibleMember};
  }
  if (member.access.isStatic() != isStaticUse(use)) {
    return {&owner, member, isStaticUse(use) ? FaultKind::ExpectedStatic : FaultKind::ExpectedInstance};
  }
  if ((use == Use::PutField || use == Use::PutStatic) && member.access.isFinal() && member.owner != &user) {
    return {&owner, member, FaultKind::FinalFieldWrite};
  }
  if (use == Use::InvokeSpecial && !member.access.isPrivate()) {
    const bool isSuperCall = !owner.isInterface() && &owner != &user && user.isSubclassOf(owner);
    const Selection selected = selectSpecial(isSuperCall ? *user.superclass() : owner, reference.key());
    return {&owner, selected.method ? selected.method : member, user.isOpaque() ? std::nullopt : selected.fault};
  }
  return {&owner, member, std::nullopt};
}

}  // namespace classlint
