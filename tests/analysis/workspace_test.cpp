#include "analyzer/scan/workspace.h"

#include <gtest/gtest.h>
#include <tbb/task_arena.h>

#include "tests/support/java.h"

namespace classlint::test {
namespace {

class Copies : public testing::Test {
 protected:
  static Files classWith(const std::string& field) {
    return compile({.sources = {{"A.java", "class A { int " + field + "; }"}}});
  }

  const ArchiveIndex& indexOf(const std::string& path) {
    Expected<const Archive&> archive = workspace.archives().open({path});
    if (!archive) throw std::runtime_error(llvm::toString(archive.takeError()));
    return workspace.index(*archive, false);
  }

  void scan(const std::string& earlierPath, const std::string& laterPath) {
    const std::array indexes = {&indexOf(earlierPath), &indexOf(laterPath)};
    earlier = indexes[0]->classes.data();
    later = indexes[1]->classes.data();
    Workspace::noteCopies(*earlier, *later);
    Progress silent;
    tbb::task_arena(1).execute([&] { workspace.scan(indexes, silent); });
  }

  TempDir folder;
  Workspace workspace;
  const ClassSource* earlier = nullptr;
  const ClassSource* later = nullptr;
};

TEST_F(Copies, ThoseWithTheSameDeflatedBytesShareAModel) {
  scan(folder.jar("a.jar", classWith("x")), folder.jar("b.jar", classWith("x")));
  EXPECT_EQ(&workspace.model(*earlier), &workspace.model(*later));
  EXPECT_TRUE(workspace.areIdentical(*earlier, *later));
}

TEST_F(Copies, OneInAFolderIsStillIdentical) {
  scan(folder.tree("a", classWith("x")), folder.jar("b.jar", classWith("x")));
  EXPECT_TRUE(workspace.areIdentical(*earlier, *later));
}

TEST_F(Copies, TheSameSizeIsNotEnough) {
  scan(folder.tree("a", classWith("x")), folder.jar("b.jar", classWith("y")));
  EXPECT_FALSE(workspace.areIdentical(*earlier, *later));
  EXPECT_TRUE(workspace.model(*later).fields.find(memberKey("y", "I")));
}

TEST_F(Copies, EachArchiveAnswersForItsOwnMalformedCopy) {
  const Files damaged = {{"A.class", classWith("x").at("A.class") + "more"}};
  scan(folder.jar("a.jar", damaged), folder.jar("b.jar", damaged));
  EXPECT_TRUE(workspace.hasIrregularClass(*earlier->archive));
  EXPECT_TRUE(workspace.hasIrregularClass(*later->archive));
}

}  // namespace
}  // namespace classlint::test
