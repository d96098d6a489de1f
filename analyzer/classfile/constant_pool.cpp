#include "analyzer/classfile/constant_pool.h"

namespace classlint {
namespace {

constexpr unsigned number(Tag tag) { return static_cast<unsigned>(tag); }

/// The size of each kind of entry, less two, in three bits. A Utf8 entry's text follows. Shifting
/// is quicker than a table, and each entry's place waits for the size of the one before.
constexpr uint64_t kEntrySizes = [] {
  uint64_t sizes = 0;
  unsigned tag = 0;
  for (const uint64_t size : {2, 3, 2, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 2, 2, 4, 3, 5, 5, 3, 3})
    sizes |= (size - 2) << 3 * tag++;
  return sizes;
}();

/// What else a tag says.
struct TagFacts {
  uint8_t list = PoolLists::kNumbers;
  uint8_t indices = 0;  ///< How many the entry takes (JVMS 4.4.5); 0 for an unknown tag.
};
constexpr auto kTagFacts = [] {
  std::array<TagFacts, 256> facts{};
  const auto set = [&](PoolLists::Kind list, uint8_t indices, std::initializer_list<Tag> tags) {
    for (const Tag tag : tags) facts[number(tag)] = {list, indices};
  };
  set(PoolLists::kNumbers, 1, {Tag::Integer, Tag::Float});
  set(PoolLists::kNumbers, 2, {Tag::Long, Tag::Double});
  set(PoolLists::kClasses, 1, {Tag::Class});
  set(PoolLists::kMembers, 1, {Tag::Field, Tag::Method, Tag::InterfaceMethod});
  set(PoolLists::kNamesAndTypes, 1, {Tag::NameAndType});
  set(PoolLists::kTexts, 1, {Tag::String, Tag::Module, Tag::Package});
  set(PoolLists::kCompound, 1, {Tag::MethodHandle, Tag::MethodType, Tag::Dynamic, Tag::InvokeDynamic});
  set(PoolLists::kFirstUtf8, 1, {Tag::Utf8});
  return facts;
}();

constexpr size_t kShortestLongText = 129;
/// How far after kFirstUtf8 the list for each length is.
constexpr auto kListOfLength = [] {
  std::array<uint8_t, kShortestLongText + 1> lists{};
  for (unsigned length = 0; length < lists.size(); ++length) {
    for (const size_t bound : std::array<size_t, 7>{4, 9, 17, 33, 65, 97, kShortestLongText})
      lists[length] += length >= bound ? 1 : 0;
  }
  return lists;
}();
static_assert(PoolLists::kFirstUtf8 + kListOfLength.back() == PoolLists::kLongUtf8);

}  // namespace

bool ConstantPool::namesClass(StringRef name) const {
  for (unsigned index = 0; index < size(); ++index) {
    if (knownTag(index) == Tag::Class && text(index) == name) return true;
  }
  return false;
}

uint64_t ConstantPool::bits(unsigned index) const {
  switch (tag(index)) {
    case Tag::Integer:
    case Tag::Float: return readU4(at(index));
    case Tag::Long:
    case Tag::Double: return llvm::support::endian::read64be(at(index));
    default: return 0;
  }
}

Error ConstantPool::read(ByteReader& reader, PoolLists& lists) {
  const unsigned count = reader.u2();
  const ArrayRef<uint8_t> bytes = reader.rest();
  base_ = bytes.data();
  entries_.assign(count, 0);
  uint32_t* const entries = entries_.data();
  lists.stride_ = count + 1;
  if (lists.indices_.size() < lists.stride_ * PoolLists::kCount)
    lists.indices_.resize(lists.stride_ * PoolLists::kCount);
  for (unsigned kind = 0; kind < PoolLists::kCount; ++kind) lists.ends_[kind] = &lists.indices_[kind * lists.stride_];

  // More follows the pool in any class file, so any entry can be read as if it had four bytes.
  constexpr size_t kLookAhead = 5;
  const size_t limit = std::min<size_t>(bytes.size(), UINT32_MAX >> kTagBits);
  size_t offset = 0;
  size_t index = 1;
  while (index < count && offset + kLookAhead <= limit) {
    const size_t tag = bytes[offset];
    const TagFacts facts = kTagFacts[tag];
    if (facts.indices == 0) [[unlikely]]
      return failure("Unknown constant tag {0}", size_t{tag});
    // Masked, not branched on. Utf8 is the only tag below 2.
    const size_t length = readU4(&bytes[offset + 1]) >> 16 & static_cast<int64_t>(tag - 2) >> 63;
    entries[index] = ((offset + 1) << kTagBits) + tag;
    *lists.ends_[size_t{facts.list} + kListOfLength[std::min(length, kShortestLongText)]]++ = index;
    offset += 2 + length + (kEntrySizes >> 3 * tag & 7);
    index += facts.indices;
  }
  if (index < count) return offset + kLookAhead > bytes.size() ? truncatedFile() : failure("Constant pool too large");
  reader.skip(offset);
  return reader.truncated() ? truncatedFile() : Error::success();
}

Error ConstantPool::checkReferences(const PoolLists& lists) const {
  const auto is = [entries = entries_.data(), count = size()](unsigned index, Tag wanted) {
    return static_cast<unsigned>((entries[index < count ? index : 0] & kTagMask) == number(wanted));
  };
  unsigned fit = 1;
  for (const PoolLists::Kind kind : {PoolLists::kClasses, PoolLists::kTexts}) {
    for (const unsigned index : lists[kind]) fit &= is(knownIndices(index).first, Tag::Utf8);
  }
  for (const unsigned index : lists[PoolLists::kMembers]) {
    const auto [owner, nameAndType] = knownIndices(index);
    fit &= is(owner, Tag::Class) & is(nameAndType, Tag::NameAndType);
  }
  for (const unsigned index : lists[PoolLists::kNamesAndTypes]) {
    const auto [name, descriptor] = knownIndices(index);
    fit &= is(name, Tag::Utf8) & is(descriptor, Tag::Utf8);
  }
  for (const unsigned index : lists[PoolLists::kCompound]) {
    const auto [first, second] = knownIndices(index);
    fit &= is(index, Tag::MethodHandle) | (is(index, Tag::MethodType) & is(first, Tag::Utf8)) |
           (~is(index, Tag::MethodType) & is(second, Tag::NameAndType));
  }
  return fit != 0 ? Error::success() : failure("A constant pool entry refers to one of the wrong kind");
}

}  // namespace classlint
