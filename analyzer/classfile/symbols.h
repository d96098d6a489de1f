// The Class and member entries of a constant pool, ready to be resolved. Read from the pool itself, a member takes a
// dozen trips to memory and three hashes.
#pragma once

#include "model/class_model.h"

namespace classlint {

struct Symbol {
  /// The class that the entry names, or whose array or member it names. None for an array of primitives.
  Name type;
  uint64_t keyBits : 48 = 0;
  uint64_t parameterSlots : 8 = 0;  ///< Without a receiver (JVMS 4.3.3).
  uint64_t valueSlots : 2 = 0;      ///< Of a field, or of a method's result.
  uint64_t isArray : 1 = 0;
  uint64_t isInterfaceMethod : 1 = 0;
  uint64_t isConstructor : 1 = 0;
  // Of a field.
  uint64_t holdsReference : 1 = 0;
  uint64_t holdsFlag : 1 = 0;  ///< A boolean or a Boolean.

  [[nodiscard]] MemberKey key() const { return MemberKey{keyBits} << 16; }
};

struct SymbolTable {
  ArrayRef<uint16_t> positions;  ///< By pool index.
  const Symbol* symbols = &kNone;

  /// An empty one for an entry of any other kind.
  const Symbol& operator[](unsigned index) const { return symbols[index < positions.size() ? positions[index] : 0]; }

  static constexpr Symbol kNone{};
};

}  // namespace classlint
