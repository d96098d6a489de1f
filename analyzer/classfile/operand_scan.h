#pragma once

#include "analyzer/classfile/references.h"

namespace classlint {

/// Finds how the code of a class uses each entry of its constant pool. It reuses its memory from one class to the next.
///
/// Where an instruction starts is known only once the one before it is decoded, which leaves a processor idle. So the
/// methods are laid end to end in a few lanes, and the lanes are decoded side by side.
class OperandScan {
 public:
  /// Fails if an instruction is invalid, or its operand lies outside the pool.
  Error scan(const ClassFile& file);

  /// By pool index. The caller may change them.
  llvm::MutableArrayRef<UseSet> uses() { return uses_; }

  /// Whether some putfield or putstatic, given by its pool index and its method, passes the test.
  bool anyFieldWrite(llvm::function_ref<bool(unsigned index, unsigned method)> test) const;

 private:
  static constexpr size_t kLanes = 4;
  struct Lane {
    uint32_t start = 0;  ///< In code_, and in marks_.
    uint32_t markCount = 0;
    uint32_t firstSpan = 0;
    uint32_t endSpan = 0;  ///< The one that stands for its end, after those of its methods.
  };
  /// Where a method lies in code_.
  struct Span {
    uint32_t start, end, method;
  };

  void layOut(const ClassFile& file);
  void decode();
  [[nodiscard]] const Span& spanAt(uint32_t at) const;
  [[nodiscard]] ArrayRef<uint32_t> marksOf(const Lane& lane) const { return {&marks_[lane.start], lane.markCount}; }
  [[nodiscard]] uint32_t variableLength(uint32_t at) const;
  /// The method in which the lane goes wrong, if it does.
  std::optional<uint32_t> collect(const Lane& lane);

  std::vector<uint8_t> code_;
  std::vector<Span> spans_;
  std::array<Lane, kLanes> lanes_;
  std::vector<uint32_t> marks_;  ///< Where an instruction has a pool operand, or a method ends.
  std::vector<UseSet> uses_;
};

}  // namespace classlint
