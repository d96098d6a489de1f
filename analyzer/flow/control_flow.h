#pragma once

#include <llvm/ADT/BitVector.h>

#include "analyzer/classfile/bytecode.h"

namespace classlint {

/// The basic blocks of a method. Every handler covers a block wholly or not at all.
class ControlFlow {
 public:
  static constexpr uint32_t kNone = ~uint32_t{0};

  /// Where control goes from a block without an exception.
  struct Exits {
    SmallVector<uint32_t, 2> successors;
    bool returns = false;
  };

  /// Replaces the content, reusing its memory.
  void build(const Code& code);

  [[nodiscard]] uint32_t size() const { return exits_.size(); }
  [[nodiscard]] uint32_t start(uint32_t block) const { return starts_[block]; }
  [[nodiscard]] uint32_t end(uint32_t block) const { return starts_[block + 1]; }
  [[nodiscard]] ArrayRef<Exits> exits() const { return exits_; }
  /// kNone past the end of the code.
  [[nodiscard]] uint32_t blockAt(uint32_t pc) const { return pc < blocks_.size() ? blocks_[pc] : kNone; }

  /// Whether some jump leads from this block or a later one, back to it or an earlier one.
  [[nodiscard]] bool isInLoop(uint32_t block) const;

  /// Those that control can get to without an exception.
  [[nodiscard]] llvm::BitVector ordinaryBlocks() const;

  /// The first block at which all of these are sure to arrive, if they return at all; or kNone.
  [[nodiscard]] uint32_t meetingPoint(ArrayRef<uint32_t> blocks) const;

 private:
  void findBlocks(const Code& code, ArrayRef<Instruction> enders);

  std::vector<uint16_t> blocks_;  ///< By pc.
  std::vector<uint32_t> starts_;
  std::vector<Exits> exits_;
};

/// The blocks on every way from `from` to a return, in order. Empty if there is no such way.
SmallVector<uint32_t, 16> inevitableBlocks(ArrayRef<ControlFlow::Exits> graph, uint32_t from);

}  // namespace classlint
