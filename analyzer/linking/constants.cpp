#include "analyzer/linking/constants.h"

#include <bit>

#include <llvm/ADT/StringExtras.h>

#include "analyzer/classfile/bytecode.h"

namespace classlint {
namespace {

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
  if (instruction.in(kDconst0, kDconst1))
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

/// Whether a text has a whole number of several digits as a word of its own.
bool spells(StringRef text, std::pair<Tag, uint64_t> constant) {
  constexpr int64_t kLeastTelling = 100;
  const int64_t number =
      constant.first == Tag::Integer ? static_cast<int32_t>(constant.second) : static_cast<int64_t>(constant.second);
  if ((constant.first != Tag::Integer && constant.first != Tag::Long) || number < kLeastTelling) return false;
  const std::string digits = std::to_string(number);
  for (size_t at = text.find(digits); at != StringRef::npos; at = text.find(digits, at + 1)) {
    const size_t end = at + digits.size();
    if ((at == 0 || !llvm::isDigit(text[at - 1])) && (end == text.size() || !llvm::isDigit(text[end]))) return true;
  }
  return false;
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
        const Place place{&user, method, instruction.pc};
        if (tag == Tag::String) {
          if (text && (own.size() > 2 ? text->contains(own) : *text == own))
            found.push_back({place, field, own.size() > 2});
        } else if (number ? isSameNumber(*number, {tag, constants.pool.bits(value)})
                          : spells(*text, {tag, constants.pool.bits(value)})) {
          found.push_back({place, field, number && instruction.opcode() >= kSipush});
        }
      }
    });
  }
  return found;
}

}  // namespace classlint
