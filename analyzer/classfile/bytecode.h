// Decodes the instructions of a method (JVMS 6).
#pragma once

#include <algorithm>
#include <array>

#include "analyzer/classfile/class_file.h"

namespace classlint {

/// The opcodes that analyses name. Runs of similar ones are given by their ends.
enum Opcode : uint8_t {
  kNop = 0,
  kAconstNull = 1,
  kIconstM1 = 2,
  kIconst0 = 3,
  kIconst5 = 8,
  kLconst0 = 9,
  kFconst0 = 11,
  kDconst0 = 14,
  kDconst1 = 15,
  kBipush = 16,
  kSipush = 17,
  kLdc = 18,
  kLdcW = 19,
  kLdc2W = 20,
  kIload = 21,
  kAload0 = 42,
  kAload3 = 45,
  kAaload = 50,
  kIstore = 54,
  kAastore = 83,
  kPop = 87,
  kPop2 = 88,
  kDup = 89,
  kDupX1 = 90,
  kDupX2 = 91,
  kDup2 = 92,
  kDup2X1 = 93,
  kDup2X2 = 94,
  kSwap = 95,
  kIadd = 96,
  kIsub = 100,
  kIand = 126,
  kIor = 128,
  kIxor = 130,
  kIinc = 132,
  kIfeq = 153,
  kIfne = 154,
  kIfIcmple = 164,
  kIfAcmpeq = 165,
  kIfAcmpne = 166,
  kGoto = 167,
  kJsr = 168,
  kRet = 169,
  kTableswitch = 170,
  kLookupswitch = 171,
  kIreturn = 172,
  kAreturn = 176,
  kReturn = 177,
  kGetstatic = 178,
  kPutstatic = 179,
  kGetfield = 180,
  kPutfield = 181,
  kInvokevirtual = 182,
  kInvokespecial = 183,
  kInvokestatic = 184,
  kInvokeinterface = 185,
  kInvokedynamic = 186,
  kNew = 187,
  kNewarray = 188,
  kAnewarray = 189,
  kArraylength = 190,
  kAthrow = 191,
  kCheckcast = 192,
  kInstanceof = 193,
  kWide = 196,
  kMultianewarray = 197,
  kIfnull = 198,
  kIfnonnull = 199,
  kGotoW = 200,
  kJsrW = 201,
};

/// Instructions that analyses treat alike.
enum class Family : uint8_t {
  Plain,    ///< It takes Instruction::pops slots, and gives Instruction::pushes.
  Local,    ///< A load or a store.
  Shuffle,  ///< A dup or a swap.
  Constant,
  Field,
  Call,
  Type,     ///< Any other that names a class.
  Element,  ///< Of an array of references.
  // From here on, it ends a block.
  Jump,
  Switch,
  Exit,  ///< From a method or a subroutine.
};

namespace bytecode_tables {

// One character an opcode, sixteen to a group.
constexpr std::array<uint8_t, 256> digits(std::string_view text) {
  std::array<uint8_t, 256> table{};
  size_t opcode = 0;
  for (const char digit : text) {
    if (digit != ' ') table[opcode++] = digit - '0';
  }
  return table;
}

/// 0 where the length varies or the opcode is undefined.
inline constexpr auto kLength = digits(
    "1111111111111111 2323322222111111 1111111111111111 1111112222211111 1111111111111111 1111111111111111 "
    "1111111111111111 1111111111111111 1111311111111111 1111111113333333 3333333332001111 1133333335532311 "
    "3311043355");
/// Stack slots taken and given, where the opcode alone decides.
inline constexpr auto kPops = digits(
    "0000000000000000 0000000000000000 0000000000000022 2222221212111112 2221111222211113 4343333120000000 "
    "2424242424242424 2424121223232324 2424011122211122 2111422441111112 2222222000111212 1000000000001111 "
    "1111001100");
inline constexpr auto kPushes = digits(
    "0111111112211122 1111212121111122 2211112222111112 1211110000000000 0000000000000000 0000000000000000 "
    "1212121212121212 1212121212121212 1212021211212212 1111111110000000 0000000010000000 0000000000011110 "
    "1100010001");

/// A load or store of a local variable. Without one, the width is 0.
struct LocalForm {
  static constexpr uint8_t kInOperand = 4;
  uint8_t slot = 0;
  uint8_t width = 0;
  bool isStore = false;
};
inline constexpr auto kLocalForm = [] {
  std::array<LocalForm, 256> forms{};
  for (const bool isStore : {false, true}) {
    for (unsigned form = 0; form <= kAload3 - kIload; ++form) {
      const unsigned type = form < 5 ? form : (form - 5) / 4;  // int, long, float, double, reference
      forms[(isStore ? kIstore : kIload) + form] = {
          static_cast<uint8_t>(form < 5 ? LocalForm::kInOperand : (form - 5) % 4), static_cast<uint8_t>(1 + type % 2),
          isStore};
    }
  }
  return forms;
}();

inline constexpr auto kFamily = [] {
  std::array<Family, 256> families{};
  const auto set = [&](Family family, unsigned first, unsigned last) {
    std::fill(&families[first], &families[last + 1], family);
  };
  set(Family::Local, kIload, kAload3);
  set(Family::Local, kIstore, kIstore + kAload3 - kIload);
  set(Family::Shuffle, kDup, kSwap);
  set(Family::Constant, kLdc, kLdc2W);
  set(Family::Field, kGetstatic, kPutfield);
  set(Family::Call, kInvokevirtual, kInvokedynamic);
  for (const Opcode opcode : {kNew, kAnewarray, kCheckcast, kInstanceof, kMultianewarray})
    families[opcode] = Family::Type;
  for (const Opcode opcode : {kAaload, kAastore}) families[opcode] = Family::Element;
  set(Family::Jump, kIfeq, kJsr);
  set(Family::Jump, kIfnull, kJsrW);
  set(Family::Switch, kTableswitch, kLookupswitch);
  set(Family::Exit, kIreturn, kReturn);
  for (const Opcode opcode : {kRet, kAthrow}) families[opcode] = Family::Exit;
  return families;
}();

}  // namespace bytecode_tables

/// One instruction, which lies wholly inside its method.
struct Instruction {
  const uint8_t* at = nullptr;
  uint32_t pc = 0;
  uint32_t length = 0;  ///< 0 if there is no valid instruction here.

  static Instruction decode(ArrayRef<uint8_t> code, uint32_t pc) {
    if (pc >= code.size()) return {nullptr, pc, 0};
    uint64_t length = bytecode_tables::kLength[code[pc]];
    if (length == 0) [[unlikely]]
      length = variableLength(code, pc);
    return {&code[pc], pc, pc + length <= code.size() ? static_cast<uint32_t>(length) : 0};
  }

  explicit operator bool() const { return length != 0; }
  [[nodiscard]] uint32_t next() const { return pc + length; }
  [[nodiscard]] uint8_t opcode() const { return *at; }
  [[nodiscard]] bool in(uint8_t first, uint8_t last) const { return *at >= first && *at <= last; }

  /// The constant-pool operand.
  [[nodiscard]] unsigned poolIndex() const { return *at == kLdc ? at[1] : readU2(at + 1); }
  [[nodiscard]] unsigned pops() const { return bytecode_tables::kPops[*at]; }
  [[nodiscard]] unsigned pushes() const { return bytecode_tables::kPushes[*at]; }

  [[nodiscard]] Family family() const { return bytecode_tables::kFamily[widened()]; }
  [[nodiscard]] bool endsBlock() const { return family() >= Family::Jump; }
  [[nodiscard]] bool isInvoke() const { return in(kInvokevirtual, kInvokeinterface); }
  [[nodiscard]] bool isReturn() const { return in(kIreturn, kReturn); }
  [[nodiscard]] bool isSwitch() const { return in(kTableswitch, kLookupswitch); }
  [[nodiscard]] bool isConditional() const { return in(kIfeq, kIfAcmpne) || in(kIfnull, kIfnonnull); }
  [[nodiscard]] bool isJump() const { return bytecode_tables::kFamily[*at] == Family::Jump; }
  /// Whether control can go on to the next instruction. A subroutine call returns there.
  [[nodiscard]] bool fallsThrough() const { return family() <= Family::Jump && *at != kGoto && *at != kGotoW; }

  /// Where a jump goes.
  [[nodiscard]] uint32_t target() const {
    return pc + (*at >= kGotoW ? readU4(at + 1) : static_cast<uint32_t>(static_cast<int16_t>(readU2(at + 1))));
  }
  /// Every target of a jump or switch; a switch's default comes first.
  template <typename Visit>
  void forEachTarget(Visit&& visit) const {
    if (isJump()) visit(target());
    if (isSwitch()) forEachCase(visit);
  }
  /// Where a switch goes for `key`.
  [[nodiscard]] uint32_t switchTarget(int32_t key) const;

  struct LocalAccess {
    unsigned slot;
    unsigned width;
    bool isStore;
  };
  /// For a load or store of a local variable, in any of its encodings.
  [[nodiscard]] std::optional<LocalAccess> localAccess() const {
    const bytecode_tables::LocalForm form = bytecode_tables::kLocalForm[widened()];
    if (form.width == 0) return std::nullopt;
    // A table of two, because a branch would often be mispredicted.
    const std::array<unsigned, 2> slots = {form.slot, *at == kWide ? unsigned{readU2(at + 2)} : at[length - 1]};
    return LocalAccess{slots[form.slot / bytecode_tables::LocalForm::kInOperand], form.width, form.isStore};
  }

 private:
  /// The opcode, or the one that a `wide` modifies (JVMS 6.5).
  [[nodiscard]] uint8_t widened() const {
    if (*at != kWide) [[likely]]
      return *at;
    return at[1] == kRet || bytecode_tables::kLocalForm[at[1]].slot == bytecode_tables::LocalForm::kInOperand ? at[1]
                                                                                                              : *at;
  }
  void forEachCase(llvm::function_ref<void(uint32_t)> visit) const;
  static uint64_t variableLength(ArrayRef<uint8_t> code, uint32_t pc);
};

/// Calls `visit` on each instruction in order. False if one is invalid.
template <typename Visit>
bool forEachInstruction(ArrayRef<uint8_t> code, Visit&& visit) {
  for (uint32_t pc = 0; pc < code.size();) {
    const Instruction instruction = Instruction::decode(code, pc);
    if (!instruction) return false;
    visit(instruction);
    pc = instruction.next();
  }
  return true;
}

/// Applies a dup or swap to a stack of slots. False if the stack is too short.
template <typename Stack>
bool shuffleStack(uint8_t opcode, Stack& stack) {
  if (opcode == kDup && !stack.empty()) [[likely]] {
    stack.push_back(stack.back());
    return true;
  }
  const size_t copied = opcode >= kDup2 && opcode != kSwap ? 2 : 1;
  const size_t depth = opcode == kSwap ? 2 : copied + (opcode - kDup) % 3;
  const size_t size = stack.size();
  if (size < depth) return false;
  if (opcode == kSwap) {
    std::swap(stack[size - 1], stack[size - 2]);
    return true;
  }
  stack.resize(size + copied);
  for (size_t n = size; n-- > size - depth;) stack[n + copied] = stack[n];
  for (size_t n = 0; n < copied && depth != copied; ++n) stack[size - depth + n] = stack[size + n];
  return true;
}

}  // namespace classlint
