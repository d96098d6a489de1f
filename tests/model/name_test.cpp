#include "model/name.h"

#include <gtest/gtest.h>
#include <tbb/parallel_for.h>

#include "model/descriptor.h"
#include "model/hash.h"
#include "model/name_filter.h"

namespace classlint::test {
namespace {

TEST(Names, EqualTextsAreEqualHandlesOnEveryThread) {
  constexpr size_t kNames = 20'000;
  NameTable table;
  std::vector<Name> names(kNames * 4);
  tbb::parallel_for(size_t{0}, names.size(),
                    [&](size_t n) { names[n] = table.intern(format("p/q/C{0}", n % kNames)); });
  for (size_t n = 0; n < names.size(); ++n) ASSERT_EQ(names[n].text(), format("p/q/C{0}", n % kNames));
  for (size_t n = kNames; n < names.size(); ++n) ASSERT_TRUE(names[n] == names[n % kNames]);
  EXPECT_TRUE(names[0].package() == table.intern("p/q"));
  EXPECT_EQ(table.intern("Main").package().text(), "");
}

TEST(Names, MoreThanTheFirstLevelHoldsStayDistinct) {
  NameTable table;
  std::vector<Name> names(200'000);
  tbb::parallel_for(size_t{0}, names.size(), [&](size_t n) { names[n] = table.intern(std::to_string(n)); });
  for (size_t n = 0; n < names.size(); ++n) {
    ASSERT_EQ(names[n].text(), std::to_string(n));
    ASSERT_TRUE(names[n] == table.intern(names[n].text()));
  }
}

TEST(Names, CharactersPastTheBasicPlaneSurviveModifiedUtf8) {
  const std::string typed = "p.\xF0\x9D\x94\x98\xC3\xA9";
  EXPECT_EQ(slashed(typed), "p/\xED\xA0\xB5\xED\xB4\x98\xC3\xA9");
  EXPECT_EQ(dotted(slashed(typed)), typed);
}

TEST(Names, TheHashBehindFingerprintsNeverChanges) { EXPECT_EQ(hashOf(""), 0x2D06800538D394C2U); }

TEST(Descriptors, ReadAsJava) {
  EXPECT_EQ(javaMember("a/B", "run", "(I[[Ljava/lang/String;J)V"), "void a.B.run(int, java.lang.String[][], long)");
  EXPECT_EQ(javaMember("", "cells", "[Z"), "boolean[] cells");
}

TEST(Descriptors, MalformedOnesEndWithTheirText) {
  std::vector<std::string> names;
  for (const StringRef descriptor : {"", "(", "([[", "(La/B;L", "(I)La/C;"}) {
    forEachClassIn(descriptor, [&](StringRef name) { names.push_back(name.str()); });
  }
  EXPECT_EQ(names, (std::vector<std::string>{"a/B", "a/C"}));
}

TEST(Patterns, OneStarStaysInItsSegment) {
  EXPECT_TRUE(matchesPattern("a.*", "a.B"));
  EXPECT_FALSE(matchesPattern("a.*", "a.b.C"));
  EXPECT_TRUE(matchesPattern("a.**", "a.b.C"));
  EXPECT_TRUE(matchesPattern("**.C?", "a.b.C1"));
  EXPECT_FALSE(matchesPattern("a.B", "a.Bc"));
}

}  // namespace
}  // namespace classlint::test
