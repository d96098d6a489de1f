#pragma once

#include <array>

#include "analyzer/classfile/byte_reader.h"

namespace classlint {

/// JVMS 4.4.
enum class Tag : uint8_t {
  None = 0,
  Utf8 = 1,
  Integer = 3,
  Float = 4,
  Long = 5,
  Double = 6,
  Class = 7,
  String = 8,
  Field = 9,
  Method = 10,
  InterfaceMethod = 11,
  NameAndType = 12,
  MethodHandle = 15,
  MethodType = 16,
  Dynamic = 17,
  InvokeDynamic = 18,
  Module = 19,
  Package = 20,
};

/// The indices of a pool's entries, sorted by kind. Kinds alternate unpredictably in a pool, and a loop over one kind
/// mispredicts few branches.
class PoolLists {
 public:
  enum Kind : uint8_t {
    kNumbers,
    kClasses,
    kMembers,
    kNamesAndTypes,
    kTexts,     ///< String, Module and Package.
    kCompound,  ///< Method handles and types, dynamic constants and call sites.
    /// Utf8 entries follow in several lists, by length, since hashing a text branches on that.
    kFirstUtf8,
    kLongUtf8 = kFirstUtf8 + 7,
    kCount,
  };
  [[nodiscard]] ArrayRef<uint16_t> operator[](unsigned kind) const { return {&indices_[kind * stride_], ends_[kind]}; }

 private:
  friend class ConstantPool;
  void reset(size_t count);

  std::vector<Tag> tags_ = std::vector<Tag>(size_t{1} << 16);  ///< For every index, in the pool or not.
  std::vector<uint16_t> indices_;
  size_t stride_ = 0;
  std::array<uint16_t*, kCount> ends_{};
};

/// Every accessor takes any index, and gives an empty answer for one of the wrong kind.
class ConstantPool {
 public:
  [[nodiscard]] size_t size() const { return entries_.size(); }
  [[nodiscard]] Tag tag(unsigned index) const { return index < size() ? knownTag(index) : Tag::None; }

  /// In modified UTF-8, as stored.
  [[nodiscard]] StringRef utf8(unsigned index) const {
    return tag(index) == Tag::Utf8 ? knownUtf8(index) : StringRef();
  }
  /// The text that a Class, String, MethodType, Module or Package entry points to.
  [[nodiscard]] StringRef text(unsigned index) const { return utf8(first(index)); }

  /// The first index that an entry holds: a member's class, a name, a bootstrap method.
  [[nodiscard]] unsigned first(unsigned index) const { return tag(index) >= Tag::Class ? readU2(at(index)) : 0; }
  /// The second index of a member reference, NameAndType or dynamic entry.
  [[nodiscard]] unsigned second(unsigned index) const { return isPair(tag(index)) ? readU2(at(index) + 2) : 0; }

  /// Of a member reference or dynamic entry.
  [[nodiscard]] StringRef memberName(unsigned index) const { return utf8(nameAndTypeOf(index).first); }
  [[nodiscard]] StringRef memberDescriptor(unsigned index) const { return utf8(nameAndTypeOf(index).second); }

  /// Whether some Class entry has this name.
  [[nodiscard]] bool namesClass(StringRef name) const;

  /// The bits of an Integer, Float, Long or Double.
  [[nodiscard]] uint64_t bits(unsigned index) const;

  struct Handle {
    unsigned kind = 0;  ///< JVMS 5.4.3.5.
    unsigned member = 0;
  };
  [[nodiscard]] Handle handle(unsigned index) const {
    return tag(index) == Tag::MethodHandle ? Handle{*at(index), readU2(at(index) + 1)} : Handle{};
  }

  /// Fails unless each entry refers to entries of the right kinds (JVMS 4.4).
  Error checkReferences(const PoolLists& lists) const;

  // For the scan, which has called checkReferences and so knows the kind of each entry that it asks about.
  [[nodiscard]] Tag knownTag(unsigned index) const { return static_cast<Tag>(entries_[index] & kTagMask); }
  [[nodiscard]] StringRef knownUtf8(unsigned index) const {
    return {reinterpret_cast<const char*>(at(index) + 2), readU2(at(index))};
  }
  [[nodiscard]] std::pair<unsigned, unsigned> knownIndices(unsigned index) const {
    const uint32_t both = readU4(at(index));
    return {both >> 16, both & 0xFFFF};
  }

 private:
  friend class ClassFile;
  static constexpr unsigned kTagBits = 5;
  static constexpr uint32_t kTagMask = (1U << kTagBits) - 1;
  static bool isPair(Tag tag) {
    constexpr uint32_t kPairs = 15U << static_cast<unsigned>(Tag::Field) | 3U << static_cast<unsigned>(Tag::Dynamic);
    return (kPairs >> static_cast<unsigned>(tag) & 1) != 0;
  }
  [[nodiscard]] std::pair<unsigned, unsigned> nameAndTypeOf(unsigned index) const {
    const unsigned entry = second(index);
    return tag(entry) == Tag::NameAndType ? knownIndices(entry) : std::pair(0U, 0U);
  }
  [[nodiscard]] const uint8_t* at(unsigned index) const { return base_ + (entries_[index] >> kTagBits); }
  Error read(ByteReader& reader, PoolLists& lists);

  const uint8_t* base_ = nullptr;
  std::vector<uint32_t> entries_;  ///< Each one's offset, above its tag.
};

}  // namespace classlint
