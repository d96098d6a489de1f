// A checked view of the bytes of a class file (JVMS 4). It copies nothing, so the bytes must outlive it.
#pragma once

#include "analyzer/classfile/constant_pool.h"

namespace classlint {

/// A field or method.
struct MemberInfo {
  uint16_t flags = 0;
  uint16_t name = 0;
  uint16_t descriptor = 0;
  uint16_t constantValue = 0;  ///< A field's ConstantValue, as a pool index; or 0.
  uint32_t attributes = 0;     ///< Where its attributes start, with their count.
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
  Error parse(StringRef bytes, PoolLists& lists);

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

  /// Its generic type (JVMS 4.7.9), or empty.
  [[nodiscard]] StringRef signatureOf(const MemberInfo& member) const;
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
