// Field and method descriptors (JVMS 4.3). Malformed text never makes these read out of bounds.
#pragma once

#include "model/basics.h"

namespace classlint {

/// Removes the first type from `types` and returns it: "I", "[J", "Ljava/lang/String;".
[[gnu::always_inline]] inline StringRef takeType(StringRef& types) {
  size_t end = 0;
  while (end < types.size() && types[end] == '[') ++end;
  if (end < types.size() && types[end] == 'L') end = std::min(types.find(';', end), types.size());
  const StringRef type = types.take_front(end + 1);
  types = types.drop_front(type.size());
  return type;
}

/// Calls `visit` on each parameter type of a method descriptor, and returns its return type.
template <typename Visit>
StringRef forEachParameter(StringRef descriptor, Visit&& visit) {
  descriptor.consume_front("(");
  while (!descriptor.empty() && descriptor.front() != ')') visit(takeType(descriptor));
  descriptor.consume_front(")");
  return descriptor;
}

inline StringRef returnType(StringRef descriptor) {
  return forEachParameter(descriptor, [](StringRef) {});
}

inline bool isReferenceType(StringRef type) { return type.size() > 1; }

/// How many local variables or stack slots a value of this type takes.
inline unsigned slotsOf(StringRef type) {
  const char kind = type.empty() ? 'I' : type.front();
  return 1 + unsigned{kind == 'J'} + unsigned{kind == 'D'} - unsigned{kind == 'V'};
}

struct MethodSlots {
  unsigned parameters = 0;  ///< Without a receiver.
  unsigned result = 0;
};
inline MethodSlots slotsOfMethod(StringRef descriptor) {
  MethodSlots slots;
  slots.result = slotsOf(forEachParameter(descriptor, [&](StringRef type) { slots.parameters += slotsOf(type); }));
  return slots;
}

/// The class of a type, or of its elements; empty for primitives and arrays of them.
inline StringRef classOfType(StringRef type) {
  while (!type.empty() && type.front() == '[') type = type.drop_front();
  return type.size() > 2 ? type.drop_front().drop_back() : StringRef();
}

/// The class that a Class constant names, which for an array is that of its elements.
inline StringRef classOfConstant(StringRef name) { return startsWith(name, "[") ? classOfType(name) : name; }

/// "a/B" of "a/B$C", by the convention of JLS 13.1.
inline StringRef topLevelOf(StringRef className) { return className.split('$').first; }

/// Calls `visit` on each class that a field or method descriptor names.
template <typename Visit>
void forEachClassIn(StringRef descriptor, Visit&& visit) {
  const auto visitType = [&](StringRef type) {
    if (const StringRef name = classOfType(type); !name.empty()) visit(name);
  };
  visitType(startsWith(descriptor, "(") ? forEachParameter(descriptor, visitType) : descriptor);
}

/// "java.lang.String[]".
std::string javaType(StringRef type);

/// "void a.B.run(int, java.lang.String)" or "int a.B.count". `owner` may be empty.
std::string javaMember(StringRef owner, StringRef name, StringRef descriptor);

}  // namespace classlint
