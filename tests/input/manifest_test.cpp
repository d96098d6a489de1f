#include <random>

#include "tests/input/probe.h"

namespace classlint::test {
namespace {

/// Manifests put together from well-formed and malformed lines.
Files randomManifests(unsigned release) {
  const std::vector<std::string> good = {"Key: a", "KEY: b ", "Other: x", " more", "", "\nName: p/", "\nname: p\n /"};
  const std::vector<std::string> bad = {
      "Key:c", "Key", "K y: d", ": e", "\xef\xbb\xbfKey: f", "Name: p/", "Key: " + std::string(600, 'x')};
  // JDK 8 alone does not take a lone CR for a line break.
  const std::vector<std::string> breaks = {"\n", "\r\n", release == 8 ? "\n" : "\r"};
  std::mt19937 random(1);
  const auto pick = [&](const std::vector<std::string>& from) { return from[random() % from.size()]; };
  Files manifests = {{"longest", "Key: " + std::string(506, 'x') + "\n"},
                     {"long", "Key: " + std::string(507, 'x') + "\n"}};
  for (unsigned n = 0; n < 200; ++n) {
    std::string& text = manifests[std::to_string(n)];
    for (unsigned line = 0; line < 2 + n % 5; ++line) text += pick(random() % 12 == 0 ? bad : good) + pick(breaks);
    if (n % 4 == 0) text += pick(good);
  }
  return manifests;
}

using Manifests = OnEachJdk;
INSTANTIATE_TEST_SUITE_P(Jdk, Manifests, kEachJdk, testing::PrintToStringParamName());

TEST_P(Manifests, AreReadAsByTheJvm) {
  REQUIRE_JDK(jdk, GetParam());
  expectAsTheJvm(jdk, "manifest", randomManifests(jdk.release), [](const std::string& path) -> std::string {
    const Manifest manifest(readFile(path));
    if (!manifest.malformed().empty()) return "refused";
    return (manifest.attribute("key") + "|" + manifest.attribute("p/", "key")).str();
  });
}

TEST(Manifest, AMalformedOneGivesTheLine) {
  const Manifest manifest("A: b\nClass-Path:x.jar\n");
  EXPECT_EQ(manifest.malformed(), "invalid header field (line 2)");
  EXPECT_EQ(manifest.attribute("A"), "b");
}

TEST(Manifest, ASectionOverridesTheMainSealing) {
  const Manifest manifest("Sealed: TRUE\n\nName: p/q/\nSealed: false\n");
  EXPECT_TRUE(manifest.seals("p"));
  EXPECT_FALSE(manifest.seals("p/q"));
  EXPECT_FALSE(Manifest().seals("p"));
}

TEST(Manifest, ATrailingSpaceDefeatsMultiRelease) {
  EXPECT_TRUE(Manifest("multi-release: True\r\n").isMultiRelease());
  EXPECT_FALSE(Manifest("Multi-Release: true \r\n").isMultiRelease());
}

}  // namespace
}  // namespace classlint::test
