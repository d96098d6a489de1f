#include "model/class_model.h"

#include "model/hash.h"

namespace classlint {

MemberKey memberKey(StringRef name, StringRef descriptor) { return memberKey(hashOf(name), hashOf(descriptor)); }

MemberTable::MemberTable(ArrayRef<uint64_t> members, Arena& arena) : size_(members.size()) {
  if (members.size() <= kLargestSmall) {
    members_ = arena.copy(members).data();
    for (unsigned index = 0; index < size_; ++index) digest_ |= tagOf(members[index]) << 8 * index;
    return;
  }
  const size_t slotCount = std::bit_ceil(members.size() * 2);
  uint64_t* memory = arena.array<uint64_t>(members.size() + slotCount / 4).data();
  std::copy(members.begin(), members.end(), memory);
  members_ = memory;
  slotMask_ = slotCount - 1;
  auto* slots = new (memory + size_) uint16_t[slotCount]();
  for (unsigned index = 0; index < size_; ++index) {
    digest_ |= KeyFilter::of(members[index]).bits;
    uint32_t slot = members[index] >> 32;
    while (slots[slot & slotMask_] != 0) ++slot;
    slots[slot & slotMask_] = index + 1;
  }
}

}  // namespace classlint
