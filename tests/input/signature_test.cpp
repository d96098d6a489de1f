#include "analyzer/input/signature.h"

#include "tests/input/probe.h"
#include "tests/input/raw_zip.h"

namespace classlint::test {
namespace {

/// A copy of a jar after `change`.
std::string repacked(const std::string& path, llvm::function_ref<void(Files&)> change) {
  ArchiveStore store;
  const Archive& jar = mustOpen(store, {path});
  Files files;
  for (const Entry& entry : jar.entries()) files[entry.name.str()] = contentOf(jar, entry.name);
  change(files);
  RawZip zip;
  for (const auto& [name, content] : files) zip.entries.push_back({name, content});
  return zip.bytes();
}

void replace(std::string& text, const std::string& from, const std::string& to) {
  text.replace(text.find(from), from.size(), to);
}

Files makeSignedJars() {
  const TempDir classes;
  const std::string keytool = "--add-exports=java.base/sun.security.tools.keytool=ALL-UNNAMED";
  const std::string x509 = "--add-exports=java.base/sun.security.x509=ALL-UNNAMED";
  classes.tree(".", compile({.sources = {{"Sign.java", readFile(sourcePath("tests/input/Sign.java"))}},
                             .options = {keytool, x509}}));
  const TempDir dir;
  dir.jar("plain", {{"a.txt", "a"}, {"b.txt", "b"}});
  const Outcome outcome = runJava({keytool, x509, "-cp", classes.path(), "Sign"}, {.directory = dir.path()});
  if (outcome.status != 0) throw std::runtime_error(outcome.err);

  Files jars = readTree(dir.path());
  const std::string manifest = "META-INF/MANIFEST.MF";
  const auto add = [&](const char* name, llvm::function_ref<void(Files&)> change) {
    jars[name] = repacked(dir / "rsa", change);
  };
  add("altered entry", [](Files& files) { files["a.txt"] = "other"; });
  add("new manifest", [&](Files& files) { files[manifest] = "Manifest-Version: 1.0\r\n\r\n"; });
  add("added section", [&](Files& files) { files[manifest] += "Name: c.txt\r\nA: b\r\n\r\n"; });
  add("renamed section", [&](Files& files) { replace(files[manifest], "Name: b.txt", "Name: c.txt"); });
  add("altered section", [&](Files& files) { replace(files[manifest], "b.txt\r\n", "b.txt\r\nA: b\r\n"); });
  add("altered signature file", [](Files& files) { files["META-INF/ALICE.SF"] += "\r\n"; });
  add("no manifest", [&](Files& files) { files.erase(manifest); });
  add("no block", [](Files& files) { files.erase("META-INF/ALICE.RSA"); });
  add("garbled block", [](Files& files) { files["META-INF/ALICE.RSA"].resize(100); });
  add("in a subfolder", [](Files& files) {
    for (const std::string name : {"ALICE.SF", "ALICE.RSA"})
      files["META-INF/x/" + name] = files.extract("META-INF/" + name).mapped();
  });
  return jars;
}

const Files& signedJars() {
  static const Files jars = makeSignedJars();
  return jars;
}

using Signatures = OnEachJdk;
INSTANTIATE_TEST_SUITE_P(Jdk, Signatures, kEachJdk, testing::PrintToStringParamName());

TEST_P(Signatures, AreCheckedAsByTheJvm) {
  REQUIRE_JDK(jdk, GetParam());
  expectAsTheJvm(jdk, "signers", signedJars(), [&](const std::string& path) -> std::string {
    ArchiveStore store;
    const Archive& jar = mustOpen(store, {path});
    const JarSignature signature = JarSignature::of(jar, jdk.release);
    if (!signature.broken().empty()) return signature.broken().str();
    const Entry& entry = *jar.find("a.txt");
    if (std::string altered = signature.altered(entry, contentOf(jar, "a.txt")); !altered.empty()) return altered;
    return std::to_string(StringRef(signature.signersOf(entry).identity).count('=')) + " certificates";
  });
}

TEST(Signature, IdentityIsTheSetOfCertificates) {
  const TempDir dir;
  ArchiveStore store;
  const auto signersOf = [&](const std::string& name) {
    const Archive& jar = mustOpen(store, {dir.file(name, signedJars().at(name))});
    const JarSignature signature = JarSignature::of(jar, 17);
    EXPECT_EQ(signature.isSigned(), name != "plain");
    return signature.signersOf(*jar.find("a.txt"));
  };
  const JarSignature::Signers alice = signersOf("rsa");
  EXPECT_EQ(alice.identity, signersOf("added section").identity);
  EXPECT_NE(alice.identity, signersOf("curve").identity);
  EXPECT_EQ(signersOf("twice").names, "ALICE and BOB");
  EXPECT_EQ(signersOf("plain").identity, "");
}

}  // namespace
}  // namespace classlint::test
