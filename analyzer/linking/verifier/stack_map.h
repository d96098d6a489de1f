#pragma once

#include "analyzer/classfile/class_file.h"
#include "analyzer/linking/verifier/type.h"

namespace classlint::verifier {

/// A method's StackMapTable (JVMS 4.7.4), with a long or double as two slots.
class StackMap {
 public:
  struct Entry {
    uint32_t pc;
    uint32_t localsStart, localCount, stackStart, stackCount;
  };

  /// Replaces the content. False if the attribute is malformed, or unreasonably large.
  bool decode(ArrayRef<uint8_t> attribute, const ConstantPool& pool, ArrayRef<Type> parameters, StringRef descriptor);

  [[nodiscard]] ArrayRef<Entry> entries() const { return entries_; }
  [[nodiscard]] const Entry* at(uint32_t pc) const;
  [[nodiscard]] ArrayRef<Type> locals(const Entry& entry) const { return slice(entry.localsStart, entry.localCount); }
  [[nodiscard]] ArrayRef<Type> stack(const Entry& entry) const { return slice(entry.stackStart, entry.stackCount); }

 private:
  [[nodiscard]] ArrayRef<Type> slice(uint32_t start, uint32_t count) const {
    return ArrayRef<Type>(types_).slice(start, count);
  }

  std::vector<Entry> entries_;
  std::vector<Type> types_;
};

}  // namespace classlint::verifier
