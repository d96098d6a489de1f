#include "model/class_model.h"

#include <bit>

#include "model/hash.h"

namespace classlint {

MemberKey memberKey(StringRef name, StringRef descriptor) { return memberKey(hashOf(name), hashOf(descriptor)); }

MemberTable::MemberTable(ArrayRef<uint64_t> members, Arena& arena) : size_(members.size()) {
  constexpr size_t kLongestToScan = 12;
  const size_t slotCount = members.size() > kLongestToScan ? std::bit_ceil(members.size() * 3 / 2) : 0;
  uint64_t* memory = arena.array<uint64_t>(members.size() + slotCount / 4).data();
  std::copy(members.begin(), members.end(), memory);
  members_ = memory;
  for (const uint64_t member : members) filter_ |= filterBit(member);
  if (slotCount == 0) return;

  slotMask_ = slotCount - 1;
  auto* slots = new (memory + size_) uint16_t[slotCount]();
  for (unsigned index = 0; index < size_; ++index) {
    uint32_t slot = members[index] >> 32;
    while (slots[slot & slotMask_] != 0) ++slot;
    slots[slot & slotMask_] = index + 1;
  }
}

}  // namespace classlint
