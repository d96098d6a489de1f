#include "analyzer/classfile/summarizer.h"

#include <random>

#include <gmock/gmock.h>

#include "tests/support/java.h"

namespace classlint::test {
namespace {

const std::string& sample() {
  static const std::string bytes = compile({.sources = {{"p/A.java", R"(
      package p;
      public class A extends Thread implements Cloneable {
        public static final long BIG = 1L << 40;
        static int count = 1;
        Object own(int n) { return own(n - 1); }
        Object pick(int n) {
          switch (n) { case 1: return new java.util.BitSet(); case 900: return java.util.UUID.class; default: }
          try { return (Runnable) java.time.Instant::now; } catch (java.io.UncheckedIOException e) { return new java.io.File[n]; }
        }
      })"}}}).at("p/A.class");
  return bytes;
}

UseSet usesOf(const ClassModel& model, StringRef name) {
  const auto* found = llvm::find_if(model.classNames, [&](Name other) { return other.text() == name; });
  return found == model.classNames.end() ? 0 : model.classUses[found - model.classNames.begin()];
}

TEST(Summarizer, KeepsDeclarationsAndHowEachClassIsUsed) {
  NameTable names;
  Summarizer summarizer(names);
  const ClassModel& model = summarizer.summarize(sample(), true);
  EXPECT_EQ(model.name.text(), "p/A");
  EXPECT_EQ(model.superclass.text(), "java/lang/Thread");
  EXPECT_TRUE(model.hasInitializer && model.hasConstant);
  EXPECT_TRUE(model.methods.find(memberKey("pick", "(I)Ljava/lang/Object;")));
  EXPECT_FALSE(model.methods.find(memberKey("pick", "(J)Ljava/lang/Object;")));
  EXPECT_EQ(usesOf(model, "java/util/BitSet"), only(Use::New) | only(Use::Construct));
  EXPECT_EQ(usesOf(model, "java/util/UUID"), only(Use::Literal));
  EXPECT_EQ(usesOf(model, "java/io/File"), only(Use::Array));
  EXPECT_EQ(usesOf(model, "java/io/UncheckedIOException"), only(Use::Catch));
  EXPECT_EQ(usesOf(model, "java/time/Instant"), only(Use::InvokeStatic) | only(Use::Signature));
  EXPECT_EQ(usesOf(model, "p/A"), 0) << "a reference that the class itself satisfies needs no linking";
}

TEST(Summarizer, ListsEachNameOnceHoweverManyThereAre) {
  std::string source = "class Many { void use(Object o) {";
  std::string types;
  for (int n = 0; n < 600; ++n) {
    source += format("o = (T{0}) o; o = (T{0}[]) o;", n);
    types += "class T" + std::to_string(n) + " {}";
  }
  NameTable names;
  Summarizer summarizer(names);
  const std::string bytes = compile({.sources = {{"Many.java", source + "} }" + types}}}).at("Many.class");
  for (int round = 0; round < 2; ++round) EXPECT_EQ(summarizer.summarize(bytes, true).classNames.size(), 600U + 1);
}

TEST(Summarizer, EveryTruncationIsMalformed) {
  NameTable names;
  Summarizer summarizer(names);
  for (size_t size = 0; size < sample().size(); ++size) {
    // A copy of just that size, so that a sanitizer sees any read past it.
    const std::vector<char> bytes(sample().begin(), sample().begin() + static_cast<std::ptrdiff_t>(size));
    ASSERT_EQ(summarizer.summarize({bytes.data(), size}, true).defect, ClassModel::Defect::Malformed) << size;
  }
  EXPECT_THAT(summarizer.summarize(sample() + "x", true).defectReason.str(), testing::HasSubstr("Extra bytes"));
}

TEST(Summarizer, DamageGivesAModelOrAReason) {
  NameTable names;
  Summarizer summarizer(names);
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): seeded on purpose.
  for (int round = 0; round < 5000; ++round) {
    std::string bytes = sample();
    for (int n = 0; n < 3; ++n) bytes[random() % bytes.size()] = static_cast<char>(random());
    const ClassModel& model = summarizer.summarize(bytes, true);
    ASSERT_TRUE(model.defect == ClassModel::Defect::None ? static_cast<bool>(model.name) : !model.defectReason.empty());
  }
}

}  // namespace
}  // namespace classlint::test
