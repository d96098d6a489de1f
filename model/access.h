// Access and property flags of classes, fields and methods (JVMS 4.1, 4.5, 4.6).
#pragma once

#include <cstdint>

namespace classlint {

inline constexpr uint16_t kAccPublic = 0x0001;
inline constexpr uint16_t kAccPrivate = 0x0002;
inline constexpr uint16_t kAccProtected = 0x0004;
inline constexpr uint16_t kAccStatic = 0x0008;
inline constexpr uint16_t kAccFinal = 0x0010;
inline constexpr uint16_t kAccBridge = 0x0040;
inline constexpr uint16_t kAccVarargs = 0x0080;
inline constexpr uint16_t kAccNative = 0x0100;
inline constexpr uint16_t kAccInterface = 0x0200;
inline constexpr uint16_t kAccAbstract = 0x0400;
inline constexpr uint16_t kAccSynthetic = 0x1000;
inline constexpr uint16_t kAccEnum = 0x4000;
inline constexpr uint16_t kAccModule = 0x8000;
/// Not in class files: the scan sets it on <init> and <clinit>, since a ClassModel has no member names.
inline constexpr uint16_t kAccInitializer = 0x8000;

struct Access {
  uint16_t flags = 0;

  [[nodiscard]] bool has(uint16_t any) const { return (flags & any) != 0; }
  [[nodiscard]] bool isPublic() const { return has(kAccPublic); }
  [[nodiscard]] bool isPrivate() const { return has(kAccPrivate); }
  [[nodiscard]] bool isProtected() const { return has(kAccProtected); }
  [[nodiscard]] bool isPackagePrivate() const { return !has(kAccPublic | kAccPrivate | kAccProtected); }
  [[nodiscard]] bool isStatic() const { return has(kAccStatic); }
  /// Whether a method can override and be overridden.
  [[nodiscard]] bool isVirtual() const { return !has(kAccPrivate | kAccStatic | kAccInitializer); }
  [[nodiscard]] bool isConstructor() const { return has(kAccInitializer) && !isStatic(); }
  [[nodiscard]] bool isStaticInitializer() const { return has(kAccInitializer) && isStatic(); }
  [[nodiscard]] bool isFinal() const { return has(kAccFinal); }
  [[nodiscard]] bool isInterface() const { return has(kAccInterface); }
  [[nodiscard]] bool isAbstract() const { return has(kAccAbstract); }
};

}  // namespace classlint
