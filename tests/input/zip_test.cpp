#include <filesystem>

#include <tbb/parallel_for_each.h>

#include "analyzer/input/limits.h"
#include "analyzer/input/process_setup.h"
#include "tests/input/probe.h"
#include "tests/input/raw_zip.h"

namespace classlint::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

RawEntry text() { return {"a.txt", "hello"}; }
std::string with(const RawEntry& other) { return RawZip{{other, text()}}.bytes(); }

Files oddZips() {
  const std::string plain = RawZip{{text()}}.bytes();
  const std::string script = "#!/bin/sh\nexec java -jar \"$0\"\n";
  return {
      {"plain", plain},
      {"stored", RawZip{{{"a.txt", "hello", 0}}}.bytes()},
      {"repeated name", with({"a.txt", "hidden"})},
      {"script", RawZip{{text()}, script}.bytes()},
      {"script, adjusted", RawZip{{text()}, script, true}.bytes()},
      {"zip64", RawZip{.entries = {text()}, .zip64 = true}.bytes()},
      {"zip64, script", RawZip{{text()}, script, false, true}.bytes()},
      {"zip64, script, adjusted", RawZip{{text()}, script, true, true}.bytes()},
      {"trailing bytes", plain + "trailing"},
      {"comment", RawZip{.entries = {text()}, .comment = "PK\5\6" + std::string(30, 'x')}.bytes()},
      {"count too low", RawZip{.entries = {{"b", "b"}, text()}, .count = 1}.bytes()},
      {"empty zip stored last", RawZip{{text(), {"empty.zip", RawZip().bytes(), 0}}}.bytes()},
      {"stray extra bytes", with({.name = "b", .extra = "xy"})},
      {"overrunning extra field", with({.name = "b", .extra = "\xfe\xca\x10\0x"s})},
      {"control character", with({.name = "b\1", .flags = 0x800})},
      {"latin-1 name", with({"caf\xe9"})},
      {"bzip2", with({"b", "b", 12})},
      {"encrypted", with({.name = "b", .flags = 1})},
      {"bad local header", "X" + plain.substr(1)},
      {"cut short", plain.substr(0, plain.size() - 5)},
      {"empty file", ""},
      {"text", "<html>404</html>"},
  };
}

using Zips = OnEachJdk;
INSTANTIATE_TEST_SUITE_P(Jdk, Zips, kEachJdk, testing::PrintToStringParamName());

TEST_P(Zips, AreReadOrRefusedAsByTheJvm) {
  REQUIRE_JDK(jdk, GetParam());
  expectAsTheJvm(jdk, "content", oddZips(), [&](const std::string& path) -> std::string {
    ArchiveStore store;
    Expected<const Archive&> zip = store.open({path});
    if (llvm::errorToBool(zip.takeError()) || !zip->refusedBy(jdk.release).empty()) return "refused";
    const std::string content = contentOf(*zip, "a.txt");
    return startsWith(content, "is damaged") ? "refused" : content;
  });
}

std::string problemWith(const std::string& bytes, const std::vector<std::string>& nested = {}) {
  const TempDir dir;
  return errorOf(ArchiveStore().open({dir.file("a.jar", bytes), nested}));
}

std::string readFrom(const RawEntry& entry) {
  const TempDir dir;
  ArchiveStore store;
  return contentOf(mustOpen(store, {dir.file("a.jar", RawZip{{entry}}.bytes())}), entry.name);
}

TEST(Zip, ARefusalGivesItsReason) {
  const Files zips = oddZips();
  EXPECT_THAT(problemWith(zips.at("cut short")), HasSubstr("its end is missing"));
  EXPECT_THAT(problemWith(zips.at("bzip2")), HasSubstr("compression method 12"));
  EXPECT_THAT(problemWith(zips.at("zip64, script")), HasSubstr("launch script"));
  EXPECT_EQ(problemWith(zips.at("text")), "is not a zip archive");
  EXPECT_THAT(problemWith(with({.name = "META-INF/MANIFEST.MF", .content = "A: b\n", .size = 9})),
              HasSubstr("has a manifest that is damaged"));
  EXPECT_THAT(readFrom({.name = "a", .content = "abc", .method = 0, .size = 4}), HasSubstr("stated size"));
}

TEST(Zip, ListsFilesOnceInDirectoryOrder) {
  const TempDir dir;
  ArchiveStore store;
  const RawZip raw{{{"b", "old"}, {"dir/"}, {"c", ""}, {"b", "new"}, {"meta-inf/manifest.mf", "Key: value\n"}}};
  const Archive& zip = mustOpen(store, {dir.file("a.jar", raw.bytes())});
  std::vector<std::string> listed;
  for (const Entry& entry : zip.entries()) listed.push_back(entry.name.str() + "=" + contentOf(zip, entry.name));
  EXPECT_THAT(listed, testing::ElementsAre("c=", "b=new", testing::_));
  EXPECT_EQ(zip.manifest().attribute("Key"), "value");
  EXPECT_TRUE(mustOpen(store, {dir.file("empty.jar", RawZip().bytes())}).entries().empty());
}

TEST(Zip, WithMoreEntriesThanItsCountHoldsIsReadOnManyThreads) {
  RawZip raw;
  for (unsigned n = 0; n < 66000; ++n) raw.entries.push_back({std::to_string(n), std::to_string(n), 0});
  const TempDir dir;
  ArchiveStore store;
  const Archive& zip = mustOpen(store, {dir.file("a.jar", raw.bytes())});
  std::atomic<size_t> right = 0;
  tbb::parallel_for_each(zip.entries(), [&](const Entry& entry) {
    if (entry.name == "33000") zip.releasePages();
    if (contentOf(zip, entry.name) == entry.name) ++right;
  });
  EXPECT_EQ(right, raw.entries.size());
}

TEST(Zip, DamagedAnywhereGivesTheStatedSizeOrAReason) {
  const std::string intact = RawZip{.entries = {text()}, .zip64 = true}.bytes();
  const TempDir dir;
  for (size_t at = 0; at < intact.size(); ++at) {
    std::string bytes = intact;
    bytes[at] = '\xff';
    ArchiveStore store;
    Expected<const Archive&> zip = store.open({dir.file("a.jar", bytes)});
    if (zip)
      EXPECT_THAT(contentOf(*zip, "a.txt"),
                  testing::AnyOf(testing::SizeIs(5), "(absent)", HasSubstr("is damaged"), HasSubstr("past the limit")));
    else
      EXPECT_THAT(toString(zip.takeError()), testing::AnyOf(HasSubstr("zip"), HasSubstr("JVM"), HasSubstr("limit")));
  }
}

TEST(NestedArchive, IsReadStoredOrCompressedAndThroughFolders) {
  const std::string jar = RawZip{{text()}}.bytes();
  const std::string war =
      RawZip{{{"lib/stored.jar", jar, 0}, {"lib/packed.jar", jar}, {"classes/a.txt", "own"}}}.bytes();
  const TempDir dir;
  const std::string ear = dir.file("app.ear", RawZip{{{"app.war", war}}}.bytes());
  ArchiveStore store;
  const Archive& stored = mustOpen(store, {ear, {"app.war", "lib/stored.jar"}});
  EXPECT_EQ(contentOf(stored, "a.txt"), "hello");
  EXPECT_EQ(contentOf(mustOpen(store, {ear, {"app.war", "lib/packed.jar"}}), "a.txt"), "hello");
  EXPECT_EQ(contentOf(mustOpen(store, {ear, {"app.war", "classes/"}}), "a.txt"), "own");
  EXPECT_EQ(&mustOpen(store, {dir.path(), {"app.ear", "app.war", "lib/", "stored.jar"}}), &stored);
  EXPECT_EQ(errorOf(store.open({ear, {"app.war", "other/"}})), "does not exist");
  EXPECT_EQ(errorOf(store.open({ear, {"app.war", "classes/a.txt"}})), "is not a zip archive");
  EXPECT_EQ(errorOf(store.open({dir / "gone", {"a.jar"}})), "is inside an archive that does not exist");
}

TEST(Limits, AreRefusedByName) {
  EXPECT_THAT(readFrom({.name = "A.class", .size = limits::kEntrySize + 1}), HasSubstr("limit on entry size"));
  EXPECT_THAT(readFrom({.name = "A.class", .size = limits::kEntrySize}), HasSubstr("size is impossible"));
  EXPECT_THAT(problemWith(with({.name = "b.jar", .size = limits::kNestedArchiveSize + 1}), {"b.jar"}),
              HasSubstr("limit on a compressed nested archive"));

  RawZip bomb;
  for (uint64_t total = 0; total <= limits::kInflatedSize; total += limits::kEntrySize)
    bomb.entries.push_back({.name = std::to_string(total) + ".class", .size = limits::kEntrySize});
  EXPECT_THAT(problemWith(bomb.bytes()), HasSubstr("limit on total inflated size"));

  std::string onion = RawZip{{text()}}.bytes();
  for (size_t depth = 0; depth <= limits::kNesting; ++depth) onion = RawZip{{{"in.jar", onion}}}.bytes();
  EXPECT_EQ(problemWith(onion, std::vector(limits::kNesting, "in.jar"s)), "(no error)");
  EXPECT_THAT(problemWith(onion, std::vector(limits::kNesting + 1, "in.jar"s)), HasSubstr("limit on nesting"));
}

TEST(ChangedJar, IsNoticedWhenReplaced) {
  const TempDir dir;
  ArchiveStore store;
  mustOpen(store, {dir.file("a.jar", with({"b"}))});
  EXPECT_EQ(toString(store.checkUnchanged()), "");
  std::filesystem::rename(dir.file("new.jar", with({"c"})), dir / "a.jar");
  EXPECT_THAT(toString(store.checkUnchanged()), HasSubstr("a.jar changed while it was being read"));
}

TEST(ChangedJar, EndsTheProcessWithAMessageWhenTruncated) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto readTruncated = [] {
    prepareProcessForArchives(2);
    ArchiveStore store;
    const Archive* zip = nullptr;
    {
      const TempDir dir;  // Removed now, since no destructor runs later.
      zip = &mustOpen(store, {dir.file("a.jar", with({"b"}))});
      std::filesystem::resize_file(dir / "a.jar", 0);
    }
    contentOf(*zip, "a.txt");
  };
  EXPECT_EXIT(readTruncated(), testing::ExitedWithCode(2), "a.jar changed while it was being read");
}

}  // namespace
}  // namespace classlint::test
