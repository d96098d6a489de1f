#pragma once

#include "model/descriptor.h"

namespace classlint::verifier {

/// A verification type (JVMS 4.10.1.2). Only references matter when a hierarchy changes, so the rest are one kind.
struct Type {
  enum class Kind : uint8_t { Other, Null, Reference, Uninitialized };
  static constexpr uint16_t kThis = 0xFFFF;

  const char* text = nullptr;
  uint32_t size = 0;
  uint16_t madeAt = 0;  ///< Of an uninitialized object: the pc of its `new`, or kThis.
  Kind kind = Kind::Other;

  /// From a class name, or an array's descriptor.
  static Type named(StringRef name) { return {name.data(), static_cast<uint32_t>(name.size()), 0, Kind::Reference}; }
  static Type described(StringRef descriptor) {
    if (!isReferenceType(descriptor)) return {};
    return named(descriptor.front() == 'L' ? descriptor.drop_front().drop_back() : descriptor);
  }
  static Type null() { return {.kind = Kind::Null}; }
  static Type uninitialized(uint16_t madeAt) { return {.madeAt = madeAt, .kind = Kind::Uninitialized}; }

  [[nodiscard]] StringRef name() const { return {text, size}; }
  [[nodiscard]] bool isReference() const { return kind == Kind::Reference; }
  [[nodiscard]] bool isArray() const { return size != 0 && *text == '['; }
  [[nodiscard]] bool isObject() const { return name() == "java/lang/Object"; }
  [[nodiscard]] Type component() const {
    return isArray() ? described(name().drop_front()) : kind == Kind::Null ? *this : Type();
  }

  bool operator==(const Type& other) const {
    return kind == other.kind && madeAt == other.madeAt && size == other.size &&
           (text == other.text || name() == other.name());
  }
};

/// A method whose frames would hold more than this is not verified.
inline constexpr size_t kMostTypes = size_t{1} << 22;

struct Frame {
  SmallVector<Type, 16> locals;
  SmallVector<Type, 16> stack;
};

}  // namespace classlint::verifier
