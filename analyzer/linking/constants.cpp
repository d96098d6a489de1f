#include "analyzer/linking/constants.h"

#include <bit>

#include "analyzer/classfile/bytecode.h"

namespace classlint {
namespace {

constexpr uint8_t kFconst0 = 11;
constexpr uint8_t kDconst0 = 14;

/// The bits of the number that an instruction loads, with the kind of constant that would hold them.
std::optional<std::pair<Tag, uint64_t>> numberLoadedBy(Instruction instruction, const ConstantPool& pool) {
  const auto integer = [](int32_t value) {
    return std::pair<Tag, uint64_t>(Tag::Integer, static_cast<uint32_t>(value));
  };
  if (instruction.in(kIconstM1, kIconst5)) return integer(instruction.opcode() - kIconst0);
  if (instruction.in(kIconst5 + 1, kIconst5 + 2))
    return std::pair<Tag, uint64_t>(Tag::Long, instruction.opcode() - kIconst5 - 1);
  if (instruction.in(kFconst0, kDconst0 - 1))
    return std::pair<Tag, uint64_t>(Tag::Float,
                                    std::bit_cast<uint32_t>(static_cast<float>(instruction.opcode() - kFconst0)));
  if (instruction.in(kDconst0, kDconst0 + 1))
    return std::pair(Tag::Double, std::bit_cast<uint64_t>(static_cast<double>(instruction.opcode() - kDconst0)));
  if (instruction.opcode() == kBipush) return integer(static_cast<int8_t>(instruction.at[1]));
  if (instruction.opcode() == kSipush) return integer(static_cast<int16_t>(readU2(instruction.at + 1)));
  if (!instruction.in(kLdc, kLdc2W) || pool.tag(instruction.poolIndex()) > Tag::Double) return std::nullopt;
  return std::pair(pool.tag(instruction.poolIndex()), pool.bits(instruction.poolIndex()));
}

/// A compiler widens an int constant to the long that is needed.
bool isSameNumber(std::pair<Tag, uint64_t> loaded, std::pair<Tag, uint64_t> constant) {
  const bool isWidened = loaded.first == Tag::Long && constant.first == Tag::Integer;
  return isWidened ? static_cast<int64_t>(loaded.second) == static_cast<int32_t>(constant.second) : loaded == constant;
}

/// The text that an instruction loads, or joins other strings with.
std::optional<StringRef> textLoadedBy(Instruction instruction, const ClassFile& file) {
  unsigned index = instruction.in(kLdc, kLdcW) ? instruction.poolIndex() : 0;
  if (instruction.opcode() == kInvokedynamic &&
      file.pool.first(instruction.poolIndex()) < file.bootstrapMethods.size()) {
    index = file.bootstrapMethods[file.pool.first(instruction.poolIndex())].argument(0);
  }
  return file.pool.tag(index) == Tag::String ? std::optional(file.pool.text(index)) : std::nullopt;
}

}  // namespace

std::vector<InlinedConstant> findInlinedConstants(const Class& user, const Class& holder, const Loaders& loaders) {
  if (!loaders.modelOf(holder).hasConstant) return {};
  const ClassFile& constants = loaders.body(holder).file;
  const ClassFile& file = loaders.body(user).file;
  std::vector<InlinedConstant> found;
  for (uint32_t method = 0; method < file.methods.size(); ++method) {
    forEachInstruction(file.code(file.methods[method]).bytes, [&](Instruction instruction) {
      const auto number = numberLoadedBy(instruction, file.pool);
      const std::optional<StringRef> text = textLoadedBy(instruction, file);
      for (uint32_t field = 0; (number || text) && field < constants.fields.size(); ++field) {
        const unsigned value = constants.fields[field].constantValue;
        if (value == 0 || (constants.fields[field].flags & kAccPrivate) != 0) continue;
        const Tag tag = constants.pool.tag(value);
        // A compiler also folds a constant into the strings beside it.
        const StringRef own = tag == Tag::String ? constants.pool.text(value) : StringRef();
        if (tag == Tag::String ? text && (own.size() > 2 ? text->contains(own) : *text == own)
                               : number && isSameNumber(*number, {tag, constants.pool.bits(value)})) {
          found.push_back(
              {{&user, method, instruction.pc}, field, text ? own.size() > 2 : instruction.opcode() >= kSipush});
        }
      }
    });
  }
  return found;
}

}  // namespace classlint
