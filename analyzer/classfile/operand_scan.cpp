#include "analyzer/classfile/operand_scan.h"

namespace classlint {
namespace {

// No class file may hold these two (JVMS 6.2), so they are free to mark ends.
constexpr uint8_t kEndOfLane = 0xFE;
constexpr uint8_t kEndOfMethod = 0xFF;
/// With an operand that is in any pool, it needs no special case.
constexpr std::array<uint8_t, 3> kMethodTrailer = {kEndOfMethod, 0, 1};
constexpr size_t kLongestFixedInstruction = 5;

constexpr uint8_t kVariable = 0x80;
constexpr auto kStride = [] {
  std::array<uint8_t, 256> stride = bytecode_tables::kLength;
  for (const uint8_t opcode : {kTableswitch, kLookupswitch, kWide}) stride[opcode] = kVariable;
  stride[kEndOfMethod] = kMethodTrailer.size();
  return stride;
}();

constexpr auto kOperandShift = [] {
  std::array<uint8_t, 256> shift{};
  shift[kLdc] = 8;
  return shift;
}();

constexpr auto kIsMarked = [] {
  std::array<uint8_t, 256> marked{};
  for (size_t opcode = 0; opcode < marked.size(); ++opcode)
    marked[opcode] = kUseOfOpcode[opcode] != 0 || opcode == kEndOfMethod ? 1 : 0;
  return marked;
}();

template <typename T>
void growTo(std::vector<T>& items, size_t size) {
  if (items.size() < size) items.resize(size);
}

}  // namespace

Error OperandScan::scan(const ClassFile& file) {
  // One more, for the catch types that are out of range.
  uses_.assign(file.pool.size() + 1, 0);

  layOut(file);
  decode();
  for (const Lane& lane : lanes_) {
    if (const std::optional<uint32_t> method = collect(lane))
      return failure("Bad instruction in method {0}", file.pool.utf8(file.methods[*method].name));
  }
  return uses_.back() == 0 ? Error::success() : failure("Bad catch type");
}

void OperandScan::layOut(const ClassFile& file) {
  size_t total = 0;
  for (const MemberInfo& method : file.methods) total += file.code(method).bytes.size() + kMethodTrailer.size();
  growTo(code_, total + kLanes * kLongestFixedInstruction);
  growTo(marks_, code_.size());
  growTo(spans_, file.methods.size() + kLanes);

  uint32_t at = 0;
  uint32_t method = 0;
  uint32_t span = 0;
  for (size_t n = 0; n < kLanes; ++n) {
    Lane& lane = lanes_[n];
    lane = {.start = at, .firstSpan = span};
    const size_t goal = n + 1 == kLanes ? SIZE_MAX : at + (total + n * kLongestFixedInstruction - at) / (kLanes - n);
    for (; method < file.methods.size(); ++method) {
      const Code code = file.code(file.methods[method]);
      if (at + code.bytes.size() / 2 > goal && at != lane.start) break;
      if (code.bytes.empty()) continue;
      std::memcpy(&code_[at], code.bytes.data(), code.bytes.size());
      spans_[span++] = {at, static_cast<uint32_t>(at + code.bytes.size()), method};
      at += code.bytes.size();
      llvm::copy(kMethodTrailer, &code_[at]);
      at += kMethodTrailer.size();
      for (size_t handler = 0; handler < code.handlerCount(); ++handler) {
        if (const size_t index = code.handler(handler).catchType; index != 0)
          uses_[std::min(index, file.pool.size())] |= only(Use::Catch);
      }
    }
    lane.endSpan = span;
    spans_[span++] = {at, at, method};
    std::memset(&code_[at], kEndOfLane, kLongestFixedInstruction);
    at += kLongestFixedInstruction;
  }
}

/// A lane stays where it is at its end, and at an invalid instruction.
void OperandScan::decode() {
  const uint8_t* const code = code_.data();
  struct Cursor {
    size_t at;
    uint32_t* mark;
  };
  const auto advance = [&](Cursor& cursor) {
    // Every instruction writes a mark, and only some keep it: a branch here would be mispredicted all the time.
    const size_t opcode = code[cursor.at];
    *cursor.mark = cursor.at;
    cursor.mark += kIsMarked[opcode];
    size_t stride = kStride[opcode];
    if (stride == kVariable) [[unlikely]]
      stride = variableLength(cursor.at);
    cursor.at += stride;
    return stride;
  };
  [&]<size_t... kLane>(std::index_sequence<kLane...>) {
    std::array<Cursor, kLanes> cursors = {Cursor{lanes_[kLane].start, &marks_[lanes_[kLane].start]}...};
    while ((advance(cursors[kLane]) | ...) != 0) {
    }
    ((lanes_[kLane].markCount = cursors[kLane].mark - &marks_[lanes_[kLane].start]), ...);
  }(std::make_index_sequence<kLanes>());
}

const OperandScan::Span& OperandScan::spanAt(uint32_t at) const {
  return *llvm::partition_point(ArrayRef<Span>(spans_.data(), lanes_.back().endSpan),
                                [&](const Span& span) { return span.end <= at; });
}

uint32_t OperandScan::variableLength(uint32_t at) const {
  const Span& span = spanAt(at);
  return Instruction::decode({&code_[span.start], &code_[span.end]}, at - span.start).length;
}

std::optional<uint32_t> OperandScan::collect(const Lane& lane) {
  const uint8_t* const code = code_.data();
  UseSet* const uses = uses_.data();
  const unsigned poolSize = uses_.size() - 1;
  const Span* span = &spans_[lane.firstSpan];
  for (const uint32_t at : marksOf(lane)) {
    const unsigned opcode = code[at];
    const unsigned index = readU2(code + at + 1) >> kOperandShift[opcode];
    const auto endsMethod = static_cast<unsigned>(opcode == kEndOfMethod);
    // An instruction that runs past the end of its method skips the mark there.
    if (endsMethod != static_cast<unsigned>(at == span->end) || index - 1 >= poolSize - 1) [[unlikely]]
      return span->method;
    uses[index] |= kUseOfOpcode[opcode];
    span += endsMethod;
  }
  return span == &spans_[lane.endSpan] ? std::nullopt : std::optional(span->method);
}

bool OperandScan::anyFieldWrite(llvm::function_ref<bool(unsigned index, unsigned method)> test) const {
  return llvm::any_of(lanes_, [&](const Lane& lane) {
    return llvm::any_of(marksOf(lane), [&](uint32_t at) {
      return (code_[at] == kPutfield || code_[at] == kPutstatic) && test(readU2(&code_[at + 1]), spanAt(at).method);
    });
  });
}

}  // namespace classlint
