#include "analyzer/classfile/constant_pool.h"

namespace classlint {
namespace {

constexpr unsigned number(Tag tag) { return static_cast<unsigned>(tag); }

/// What a tag says.
struct TagFacts {
  uint8_t list = PoolLists::kNumbers;
  uint8_t size = 0;  ///< Without a Utf8 entry's text; 0 for an unknown tag.
  bool isRare = true;
};
constexpr auto kTagFacts = [] {
  std::array<TagFacts, 256> facts{};
  const auto set = [&](PoolLists::Kind list, uint8_t size, std::initializer_list<Tag> tags) {
    for (const Tag tag : tags) facts[number(tag)] = {list, size, size != 3 && size != 5};
  };
  set(PoolLists::kNumbers, 5, {Tag::Integer, Tag::Float});
  set(PoolLists::kNumbers, 9, {Tag::Long, Tag::Double});
  set(PoolLists::kClasses, 3, {Tag::Class});
  set(PoolLists::kMembers, 5, {Tag::Field, Tag::Method, Tag::InterfaceMethod});
  set(PoolLists::kNamesAndTypes, 5, {Tag::NameAndType});
  set(PoolLists::kTexts, 3, {Tag::String, Tag::Module, Tag::Package});
  set(PoolLists::kCompound, 3, {Tag::MethodType});
  set(PoolLists::kCompound, 4, {Tag::MethodHandle});
  set(PoolLists::kCompound, 5, {Tag::Dynamic, Tag::InvokeDynamic});
  set(PoolLists::kFirstUtf8, 3, {Tag::Utf8});
  return facts;
}();

/// Shifted right by a tag, this has the bit 2 if such entries take five bytes. That is quicker than the table, and each
/// entry's place waits for the size of the one before.
constexpr uint32_t kTwoMoreBytes = [] {
  uint32_t bits = 0;
  for (unsigned tag = 0; tag <= number(Tag::Package); ++tag) bits |= (kTagFacts[tag].size == 5 ? 2U : 0U) << tag;
  return bits;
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

void PoolLists::reset(size_t count) {
  std::fill_n(tags_.begin(), stride_, Tag::None);
  stride_ = count + 1;
  if (indices_.size() < stride_ * kCount) indices_.resize(stride_ * kCount);
  for (unsigned kind = 0; kind < kCount; ++kind) ends_[kind] = &indices_[kind * stride_];
}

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
  lists.reset(count);
  Tag* const tags = lists.tags_.data();

  // More follows the pool in any class file, so any entry can be read as if it had four bytes.
  constexpr size_t kLookAhead = 5;
  const size_t limit = std::min<size_t>(bytes.size(), UINT32_MAX >> kTagBits);
  size_t offset = 0;
  size_t index = 1;
  for (; index < count && offset + kLookAhead <= limit; ++index) {
    const uint8_t* entry = &bytes[offset];
    const size_t tag = *entry;
    const TagFacts& facts = kTagFacts[tag];
    entries[index] = ((offset + 1) << kTagBits) + tag;
    tags[index] = static_cast<Tag>(tag);
    if (facts.isRare) [[unlikely]] {
      if (facts.size == 0) return failure("Unknown constant tag {0}", size_t{tag});
      *lists.ends_[facts.list]++ = index;
      offset += facts.size;
      index += facts.list == PoolLists::kNumbers ? 1 : 0;  // JVMS 4.4.5.
      continue;
    }
    // Masked, not branched on. Utf8 is the only tag below 2.
    const size_t length = readU2(entry + 1) & static_cast<int64_t>(tag - 2) >> 63;
    *lists.ends_[size_t{facts.list} + kListOfLength[std::min(length, kShortestLongText)]]++ = index;
    offset += 3 + ((kTwoMoreBytes >> tag & 2) | length);
  }
  if (index < count) return offset + kLookAhead > bytes.size() ? truncatedFile() : failure("Constant pool too large");
  reader.skip(offset);
  return reader.truncated() ? truncatedFile() : Error::success();
}

Error ConstantPool::checkReferences(const PoolLists& lists) const {
  const Tag* const tags = lists.tags_.data();
  const auto misfit = [&](unsigned index, Tag wanted) { return number(tags[index]) ^ number(wanted); };
  unsigned misfits = 0;
  for (const PoolLists::Kind kind : {PoolLists::kClasses, PoolLists::kTexts}) {
    for (const unsigned index : lists[kind]) misfits |= misfit(knownIndices(index).first, Tag::Utf8);
  }
  for (const unsigned index : lists[PoolLists::kMembers]) {
    const auto [owner, nameAndType] = knownIndices(index);
    misfits |= misfit(owner, Tag::Class) | misfit(nameAndType, Tag::NameAndType);
  }
  for (const unsigned index : lists[PoolLists::kNamesAndTypes]) {
    const auto [name, descriptor] = knownIndices(index);
    misfits |= misfit(name, Tag::Utf8) | misfit(descriptor, Tag::Utf8);
  }
  for (const unsigned index : lists[PoolLists::kCompound]) {
    const auto [first, second] = knownIndices(index);
    if (tags[index] == Tag::MethodType) misfits |= misfit(first, Tag::Utf8);
    if (tags[index] >= Tag::Dynamic) misfits |= misfit(second, Tag::NameAndType);
  }
  return misfits == 0 ? Error::success() : failure("A constant pool entry refers to one of the wrong kind");
}

}  // namespace classlint
