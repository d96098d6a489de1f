// What the scan keeps of every class file: its declarations and its references, in about a tenth of its size.
#pragma once

#include <array>
#include <bit>

#include "model/access.h"
#include "model/name.h"

namespace classlint {

/// Stands for a member's name and descriptor: 48 bits of their hash, with the low 16 bits clear. Keys are compared
/// only within one hierarchy, so a collision is too unlikely to matter, and a million names need no table.
using MemberKey = uint64_t;
inline constexpr MemberKey kMemberKeyMask = ~uint64_t{0xFFFF};

MemberKey memberKey(StringRef name, StringRef descriptor);
inline MemberKey memberKey(uint64_t nameHash, uint64_t descriptorHash) {
  return (nameHash * 0x9E3779B97F4A7C15 + descriptorHash) & kMemberKeyMask;
}

/// Stands for a few keys: it has each that was added, and seldom another.
struct KeyFilter {
  uint64_t bits = 0;

  static KeyFilter of(MemberKey key) { return {uint64_t{1} << (key >> 58) | uint64_t{1} << (key >> 52 & 63)}; }
  void add(KeyFilter other) { bits |= other.bits; }
  [[nodiscard]] bool mayHave(MemberKey key) const { return (~bits & of(key).bits) == 0; }
};

/// The fields or the methods of a class, in the order of its class file.
class MemberTable {
 public:
  MemberTable() = default;
  /// Each of `members` is a key with the access flags in its low bits.
  MemberTable(ArrayRef<uint64_t> members, Arena& arena);

  [[nodiscard]] unsigned size() const { return size_; }
  [[nodiscard]] MemberKey key(unsigned index) const { return members_[index] & kMemberKeyMask; }
  [[nodiscard]] Access access(unsigned index) const { return {static_cast<uint16_t>(members_[index])}; }

  /// Finding a member of a large table takes two trips to memory. These start them early, one some time after the
  /// other.
  void prefetchSlot(MemberKey wanted) const {
    prefetch(slotMask_ == 0 ? static_cast<const void*>(this) : &slots()[wanted >> 32 & slotMask_]);
  }
  void prefetchMember(MemberKey wanted) const {
    if (size_ != 0) prefetch(members_ + (slotMask_ == 0 ? 1 : slots()[wanted >> 32 & slotMask_]) - 1);
  }
  void prefetchKeys() const { prefetchAll(ArrayRef<uint64_t>(members_, size_)); }

  [[nodiscard]] std::optional<unsigned> find(MemberKey wanted) const {
    if (slotMask_ == 0) {
      // The top bit of each byte that equals the tag, and perhaps of the next.
      constexpr uint64_t kOnes = 0x0101010101010101;
      const uint64_t difference = digest_ ^ tagOf(wanted) * kOnes;
      for (uint64_t left = (difference - kOnes) & ~difference & kOnes << 7; left != 0; left &= left - 1) {
        if (const unsigned index = std::countr_zero(left) / 8; key(index) == wanted) return index;
      }
      return std::nullopt;
    }
    if (!KeyFilter{digest_}.mayHave(wanted)) return std::nullopt;
    for (uint32_t slot = wanted >> 32;; ++slot) {
      const unsigned entry = slots()[slot & slotMask_];
      if (entry == 0) return std::nullopt;
      if (key(entry - 1) == wanted) return entry - 1;
    }
  }

 private:
  static constexpr size_t kLargestSmall = sizeof(uint64_t);
  static uint64_t tagOf(MemberKey key) { return key >> 56 | 0x80; }
  /// A large table is followed by a hash index, of positions plus one.
  [[nodiscard]] const uint16_t* slots() const { return reinterpret_cast<const uint16_t*>(members_ + size_); }

  const uint64_t* members_ = nullptr;
  /// Answers most misses, which a walk up a hierarchy mostly is, without touching the table. For a small table it has
  /// each member's tag, a byte each; for a large one, it is a KeyFilter.
  uint64_t digest_ = 0;
  uint32_t size_ = 0;
  uint32_t slotMask_ = 0;
};

/// How code uses a class or member. The first nine are the kinds of method handle (JVMS 5.4.3.5), less one.
enum class Use : uint8_t {
  GetField,
  GetStatic,
  PutField,
  PutStatic,
  InvokeVirtual,
  InvokeStatic,
  InvokeSpecial,
  Construct,
  InvokeInterface,
  New,
  Array,
  Cast,
  InstanceOf,
  Literal,
  Catch,
  Signature,  ///< Named by a method type, a method handle's descriptor or a call site's.
};

/// A set of Uses, one bit each.
using UseSet = uint16_t;
constexpr UseSet only(Use use) { return static_cast<UseSet>(1U << static_cast<unsigned>(use)); }

inline constexpr UseSet kMemberUses = only(Use::New) - 1;
inline constexpr UseSet kStaticUses = only(Use::GetStatic) | only(Use::PutStatic) | only(Use::InvokeStatic);

inline bool isFieldUse(Use use) { return use <= Use::PutStatic; }
inline bool isMemberUse(Use use) { return (only(use) & kMemberUses) != 0; }
inline bool isStaticUse(Use use) { return (only(use) & kStaticUses) != 0; }

struct MemberReference {
  std::array<uint16_t, 3> keyParts;  ///< From the lowest.
  uint16_t owner;                    ///< Into ClassModel::classNames.
  Use use;
  bool interfaceTag : 1;  ///< It is an InterfaceMethodref.
  bool asHandle : 1;

  static MemberReference of(MemberKey key, uint16_t owner, Use use, bool interfaceTag, bool asHandle) {
    const auto part = [&](unsigned shift) { return static_cast<uint16_t>(key >> shift); };
    return {{part(16), part(32), part(48)}, owner, use, interfaceTag, asHandle};
  }
  [[nodiscard]] MemberKey key() const {
    return uint64_t{keyParts[0]} << 16 | uint64_t{keyParts[1]} << 32 | uint64_t{keyParts[2]} << 48;
  }
  /// All but the owner.
  [[nodiscard]] uint64_t bits() const {
    return key() | static_cast<unsigned>(use) | unsigned{interfaceTag} << 8 | unsigned{asHandle} << 9;
  }
};

/// The major version of the class files of a Java release (JVMS 4.1).
constexpr unsigned majorOf(unsigned release) { return release + 44; }

struct ClassModel {
  enum class Defect : uint8_t { None, Unreadable, Malformed };

  Name name;  ///< As the class file declares it, wherever it is stored.
  Name superclass;
  ArrayRef<Name> interfaces;
  Name nestHost;  ///< Its own name, if it names no other.
  ArrayRef<Name> nestMembers;
  MemberTable fields;
  MemberTable methods;
  KeyFilter finalMethods;  ///< Those that a subclass must not override.

  /// The other classes that its code uses, and how. The owner of a member has that member's uses. One with no
  /// uses is only mentioned in the constant pool, as javac mentions a class whose constant it has inlined.
  /// Mentions within its own top-level class are left out.
  ArrayRef<Name> classNames;
  const UseSet* classUses = nullptr;
  /// Without those that its own members satisfy.
  ArrayRef<MemberReference> memberReferences;

  Access access;
  uint16_t major = 0;
  uint16_t minor = 0;
  bool hasInitializer = false;
  bool hasAbstractMethod = false;
  bool hasConcreteInstanceMethod = false;
  bool hasConstant = false;  ///< One that other classes can inline.
  bool isSealed = false;
  /// It writes a final field of its own from a method that is no initializer (JVMS 6.5 putfield).
  bool writesFinalLate = false;

  /// With a defect, only the version may be known.
  Defect defect = Defect::None;
  StringRef defectReason;
};

}  // namespace classlint
