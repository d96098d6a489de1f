// A checked view of the bytes of a class file (JVMS 4). It copies nothing, so the bytes must outlive it.
#pragma once

#include <llvm/Support/Endian.h>

#include "model/basics.h"

namespace classlint {

inline uint16_t readU2(const uint8_t* at) { return llvm::support::endian::read16be(at); }
inline uint32_t readU4(const uint8_t* at) { return llvm::support::endian::read32be(at); }

/// Reads big-endian values. Past the end it gives zeros and remembers, so a caller checks once.
class ByteReader {
 public:
  explicit ByteReader(ArrayRef<uint8_t> bytes) : at_(bytes.begin()), end_(bytes.end()) {}

  uint8_t u1() { return has(1) ? *at_++ : 0; }
  uint16_t u2() { return has(2) ? readU2(std::exchange(at_, at_ + 2)) : 0; }
  uint32_t u4() { return has(4) ? readU4(std::exchange(at_, at_ + 4)) : 0; }
  ArrayRef<uint8_t> take(size_t size) {
    return has(size) ? ArrayRef<uint8_t>(std::exchange(at_, at_ + size), size) : ArrayRef<uint8_t>();
  }

  void skip(size_t size) { (void)take(size); }

  [[nodiscard]] ArrayRef<uint8_t> rest() const { return {at_, end_}; }
  [[nodiscard]] bool truncated() const { return truncated_; }

 private:
  bool has(size_t size) {
    if (static_cast<size_t>(end_ - at_) >= size) [[likely]]
      return true;
    truncated_ = true;
    at_ = end_;
    return false;
  }

  const uint8_t* at_;
  const uint8_t* end_;
  bool truncated_ = false;
};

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
  [[nodiscard]] StringRef memberName(unsigned index) const { return utf8(first(second(index))); }
  [[nodiscard]] StringRef memberDescriptor(unsigned index) const { return utf8(second(second(index))); }

  /// The bits of an Integer, Float, Long or Double.
  [[nodiscard]] uint64_t bits(unsigned index) const;

  struct Handle {
    unsigned kind = 0;  ///< JVMS 5.4.3.5.
    unsigned member = 0;
  };
  [[nodiscard]] Handle handle(unsigned index) const {
    return tag(index) == Tag::MethodHandle ? Handle{*at(index), readU2(at(index) + 1)} : Handle{};
  }

  /// Lists the entries that refer to others and that an instruction could name. Fails unless each refers
  /// to entries of the right kinds (JVMS 4.4).
  Error checkReferences(std::vector<uint16_t>& referring) const;

  // For the scan, which has called checkReferences and so knows the kind of each entry that it asks about.
  [[nodiscard]] Tag knownTag(unsigned index) const { return static_cast<Tag>(entries_[index] & kTagMask); }
  [[nodiscard]] StringRef knownUtf8(unsigned index) const {
    return {reinterpret_cast<const char*>(at(index) + 2), readU2(at(index))};
  }
  [[nodiscard]] std::pair<unsigned, unsigned> knownIndices(unsigned index) const {
    return {readU2(at(index)), readU2(at(index) + 2)};
  }

 private:
  friend class ClassFile;
  static constexpr unsigned kTagBits = 5;
  static constexpr uint32_t kTagMask = (1U << kTagBits) - 1;
  static bool isPair(Tag tag) {
    return (tag >= Tag::Field && tag <= Tag::NameAndType) || tag == Tag::Dynamic || tag == Tag::InvokeDynamic;
  }
  [[nodiscard]] const uint8_t* at(unsigned index) const { return base_ + (entries_[index] >> kTagBits); }
  Error read(ByteReader& reader);

  const uint8_t* base_ = nullptr;
  std::vector<uint32_t> entries_;  ///< Each one's offset, above its tag.
};

/// A field or method.
struct MemberInfo {
  uint16_t flags = 0;
  uint16_t name = 0;
  uint16_t descriptor = 0;
  uint16_t constantValue = 0;  ///< A field's ConstantValue, as a pool index; or 0.
  uint32_t code = 0;           ///< Where a method's Code attribute starts; or 0.
};

/// JVMS 4.7.3.
struct Code {
  struct Handler {
    uint16_t start, end, target, catchType;
    [[nodiscard]] bool covers(uint32_t pc) const { return pc >= start && pc < end; }
  };

  uint16_t maxStack = 0;
  uint16_t maxLocals = 0;
  ArrayRef<uint8_t> bytes;  ///< Empty for an abstract or native method.
  ArrayRef<uint8_t> handlerTable;
  ArrayRef<uint8_t> attributes;  ///< From their count on.

  [[nodiscard]] size_t handlerCount() const { return handlerTable.size() / 8; }
  [[nodiscard]] Handler handler(size_t index) const {
    const uint8_t* at = handlerTable.data() + index * 8;
    return {readU2(at), readU2(at + 2), readU2(at + 4), readU2(at + 6)};
  }
};

/// JVMS 4.7.23.
struct BootstrapMethod {
  uint16_t handle = 0;
  ArrayRef<uint8_t> argumentTable;

  [[nodiscard]] size_t argumentCount() const { return argumentTable.size() / 2; }
  /// A pool index; 0 past the end.
  [[nodiscard]] unsigned argument(size_t n) const { return n < argumentCount() ? readU2(&argumentTable[n * 2]) : 0; }
};

class ClassFile {
 public:
  /// The newest major version whose format is known: Java 25.
  static constexpr unsigned kNewestMajor = 69;

  /// Replaces this view, reusing its memory. The error says what the JVM's format check would object to.
  Error parse(StringRef bytes);

  uint16_t minor = 0;
  uint16_t major = 0;  ///< Set even when parse fails later on.
  uint16_t flags = 0;
  uint16_t thisClass = 0;
  uint16_t superclass = 0;
  ConstantPool pool;
  SmallVector<uint16_t, 4> interfaces;
  std::vector<MemberInfo> fields;
  std::vector<MemberInfo> methods;
  std::vector<BootstrapMethod> bootstrapMethods;

  [[nodiscard]] StringRef name() const { return pool.text(thisClass); }
  [[nodiscard]] Code code(const MemberInfo& method) const {
    if (method.code == 0) return {};
    // parse has checked that all this is there.
    const uint8_t* at = &bytes_[method.code];
    const uint8_t* handlers = at + 8 + readU4(at + 4);
    const uint8_t* attributes = handlers + 2 + size_t{readU2(handlers)} * 8;
    return {
        readU2(at), readU2(at + 2), {at + 8, handlers}, {handlers + 2, attributes}, {attributes, at + readU4(at - 4)}};
  }

  /// The content of an attribute of the class, such as "Module".
  [[nodiscard]] std::optional<ArrayRef<uint8_t>> attribute(StringRef name) const { return find(attributes_, name); }
  [[nodiscard]] std::optional<ArrayRef<uint8_t>> attribute(const Code& code, StringRef name) const {
    return find(code.attributes, name);
  }
  /// The pool indices in an attribute that is a counted list of them, such as "NestMembers".
  [[nodiscard]] SmallVector<uint16_t, 8> indexList(StringRef attributeName) const;

  [[nodiscard]] StringRef sourceFile() const;
  /// The source line of an instruction, or 0.
  [[nodiscard]] unsigned line(const Code& code, uint32_t pc) const;

 private:
  [[nodiscard]] std::optional<ArrayRef<uint8_t>> find(ArrayRef<uint8_t> attributes, StringRef name) const;
  Error readMembers(ByteReader& reader, std::vector<MemberInfo>& members, bool areMethods);
  Error readAttributes(ByteReader& reader);

  ArrayRef<uint8_t> bytes_;
  ArrayRef<uint8_t> attributes_;
};

}  // namespace classlint
