#include <filesystem>

#include "tests/input/probe.h"

namespace classlint::test {
namespace {

namespace fs = std::filesystem;

TEST(Folder, ListsFilesByNameAndSurvivesCyclicLinks) {
  const TempDir dir;
  const std::string classes = dir.tree("classes", {{"p/B.class", "b"}, {"A.class", "a"}, {"p/empty", ""}});
  fs::create_directory_symlink(dir.tree("elsewhere", {{"C.class", "c"}}), classes + "/linked");
  fs::create_directory_symlink("..", classes + "/p/up");
  fs::create_symlink("self", classes + "/self");
  fs::create_symlink("nowhere", classes + "/dangling");

  ArchiveStore store;
  const Archive& folder = mustOpen(store, {classes});
  std::vector<std::string> listed;
  for (const Entry& entry : folder.entries()) listed.push_back(entry.name.str() + "=" + contentOf(folder, entry.name));
  EXPECT_THAT(listed, testing::ElementsAre("A.class=a", "linked/C.class=c", "p/B.class=b", "p/empty="));
  EXPECT_TRUE(folder.isFolder());
}

TEST(Folder, MayHaveFoldersThatAllLinkToEachOther) {
  const TempDir dir;
  const std::string classes = dir.tree("classes", {{"0/A.class", "a"}});
  for (int from = 0; from < 12; ++from) {
    fs::create_directories(format("{0}/{1}", classes, from));
    for (int to = 0; to < 12; ++to)
      fs::create_directory_symlink(format("../{0}", to), format("{0}/{1}/to{2}", classes, from, to));
  }
  ArchiveStore store;
  const Archive& folder = mustOpen(store, {classes});
  for (const char* name : {"0/A.class", "1/to0/A.class", "9/to0/A.class"}) EXPECT_EQ(contentOf(folder, name), "a");
}

TEST(Folder, AFileThatChangesIsAnError) {
  const TempDir dir;
  ArchiveStore store;
  const Archive& folder = mustOpen(store, {dir.tree("classes", {{"grows", "a"}, {"shrinks", "ab"}, {"goes", "a"}})});
  dir.tree("classes", {{"grows", "ab"}, {"shrinks", "a"}});
  fs::remove(dir / "classes/goes");
  EXPECT_EQ(contentOf(folder, "grows"), "changed while it was being read");
  EXPECT_EQ(contentOf(folder, "shrinks"), "changed while it was being read");
  EXPECT_EQ(contentOf(folder, "goes"), "does not exist");
}

TEST(Folder, AnUnreadableSubfolderIsAnError) {
  const TempDir dir;
  const std::string classes = dir.tree("classes", {{"p/A.class", "a"}});
  fs::permissions(classes + "/p", fs::perms::none);
  std::error_code denied;
  const fs::directory_iterator listing(classes + "/p", denied);
  const std::string problem = errorOf(ArchiveStore().open({classes}));
  fs::permissions(classes + "/p", fs::perms::owner_all);
  if (!denied) GTEST_SKIP() << "this user may read anything";
  EXPECT_THAT(problem, testing::StartsWith("holds p/, which cannot be read"));
}

TEST(ArchiveStore, OpensAFileOnceUnderItsFirstSpelling) {
  const TempDir dir;
  const std::string jar = dir.jar("lib/a.jar", {{"a.txt", "a"}});
  fs::create_symlink(jar, dir / "link.jar");
  ArchiveStore store;
  store.prefetch({{dir / "link.jar"}, {jar}, {dir / "gone.jar"}});
  EXPECT_EQ(&mustOpen(store, {jar}), &mustOpen(store, {dir / "lib/../lib/a.jar"}));
  EXPECT_EQ(mustOpen(store, {jar}).location().path, dir / "link.jar");
  EXPECT_EQ(errorOf(store.open({dir / "gone.jar"})), "does not exist");
}

}  // namespace
}  // namespace classlint::test
