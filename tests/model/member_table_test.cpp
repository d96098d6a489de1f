#include <random>

#include <gtest/gtest.h>

#include "model/class_model.h"

namespace classlint::test {
namespace {

TEST(MemberTable, FindsEachMemberAndNothingElseAtAnySize) {
  std::mt19937_64 random(1);
  // Few distinct top bytes, so that tags and digests collide.
  const auto key = [&] { return random() & kMemberKeyMask & ~(uint64_t{0x7E} << 56); };
  Arena arena;
  for (unsigned size = 0; size < 300; size += 1 + size / 20) {
    std::vector<uint64_t> members(size);
    for (uint64_t& member : members) member = key() | kAccPublic;
    const MemberTable table(members, arena);
    for (unsigned index = 0; index < size; ++index) ASSERT_EQ(table.find(members[index] & kMemberKeyMask), index);
    for (int round = 0; round < 200; ++round) ASSERT_FALSE(table.find(key())) << size;
  }
}

}  // namespace
}  // namespace classlint::test
