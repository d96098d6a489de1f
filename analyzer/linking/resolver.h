#pragma once

#include "analyzer/classfile/references.h"
#include "analyzer/linking/members.h"
#include "analyzer/loading/loaders.h"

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
    LoadMemo& memo = loaded_[(name.bucket() + loader) % kMemos];
    if (memo.name != name || memo.loader != loader) memo = {name, loaders_.load(loader, name), loader};
    return memo.found;
  }
  const Class* load(const Class& user, StringRef name) {
    return name == user.name.text() ? &user : load(user.loader, names_.intern(name));
  }

  /// `type` is what the user's loader finds.
  static Resolution resolveClass(const Class& user, const Class* type, bool instantiates);

  /// From a ClassModel. `owner` has resolved. Without the member's name, this takes a signature-polymorphic method
  /// for a missing one, so a fault is to be confirmed with resolve().
  Resolution resolveMember(const Class& user, const Class& owner, const MemberReference& reference);

  /// A reference in the method `inMethod` of `user`.
  Resolution resolve(const Class& user, const ClassFile& file, const Reference& reference, StringRef inMethod);

  /// The whole story of a failed resolution, for the instruction with this opcode.
  [[nodiscard]] Fault explain(const Resolution& failed, const Class& user, const ClassFile& file,
                              const Reference& reference, uint8_t opcode) const;

  /// The same for a call of `resolved` that finds no method to run in `receiver`.
  [[nodiscard]] Fault explainSelection(FaultKind kind, const Class& receiver, const Member& resolved, Use use) const;

 private:
  [[nodiscard]] JvmError errorOf(FaultKind kind, Use use) const;

  static constexpr size_t kMemos = 8192;
  struct LoadMemo {
    Name name;
    const Class* found = nullptr;
    LoaderId loader = 0;
  };
  struct MemberMemo {
    const Class* owner = nullptr;
    MemberKey key = 0;
    Member found;
  };

  Member lookUp(const Class& owner, MemberKey key, Use use);
  bool isAccessible(const Class& user, const Class& named, const Member& member, bool asHandle);
  bool areNestmates(const Class& a, const Class& b);
  [[nodiscard]] bool isSignaturePolymorphic(const Class& owner, StringRef name) const;

  const Loaders& loaders_;
  RecentNames names_;
  std::vector<LoadMemo> loaded_;
  std::vector<MemberMemo> inherited_;
};

}  // namespace classlint
