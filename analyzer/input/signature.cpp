#include "analyzer/input/signature.h"

#include <map>

#include <llvm/ADT/StringExtras.h>

#include "analyzer/input/signature_block.h"

namespace classlint {
namespace {

/// From this release on, signature files count only directly in META-INF.
constexpr unsigned kSubfoldersIgnoredSince = 21;

bool endsWithIgnoringCase(StringRef text, StringRef suffix) {
  return text.take_back(suffix.size()).equals_insensitive(suffix);
}

/// The attributes of a section whose names are an algorithm and a suffix, such as SHA-256-Digest.
class Digests {
 public:
  Digests(const Manifest::Section& section, StringRef suffix, bool allowsSha1) {
    for (const Manifest::Attribute& attribute : section.attributes) {
      if (!endsWithIgnoringCase(attribute.name, suffix)) continue;
      const StringRef algorithm = StringRef(attribute.name).drop_back(suffix.size());
      present_ = true;
      if (isDigestPermitted(algorithm, allowsSha1)) permitted_.emplace_back(algorithm, attribute.value);
    }
  }

  [[nodiscard]] bool present() const { return present_; }
  /// The JVM then treats what they cover as unsigned.
  [[nodiscard]] bool allDisabled() const { return present_ && permitted_.empty(); }

  /// The first algorithm by which `bytes` are not what was digested; or empty.
  [[nodiscard]] StringRef mismatch(StringRef bytes) const {
    for (const auto& [algorithm, expected] : permitted_)
      if (const auto actual = digestOf(algorithm, bytes); actual && *actual != expected.trim()) return algorithm;
    return {};
  }

 private:
  bool present_ = false;
  SmallVector<std::pair<StringRef, StringRef>, 2> permitted_;
};

std::string textOf(const Manifest& manifest, const Manifest::Section& section) {
  std::string text;
  for (const auto& [start, end] : section.spans) text += manifest.text().slice(start, end);
  return text;
}

const Manifest::Section* sectionOf(const Manifest& manifest, StringRef name) {
  const auto found = manifest.sections().find(name);
  return found == manifest.sections().end() ? nullptr : &found->second;
}

StringRef withoutLastLineBreak(StringRef text) {
  text.consume_back("\n");
  text.consume_back("\r");
  return text;
}

}  // namespace

/// Follows SignatureFileVerifier, whose messages these are.
class JarSignature::Verifier {
 public:
  Verifier(const Archive& archive, unsigned release, JarSignature& result)
      : archive_(archive), manifest_(archive.manifest()), release_(release), result_(result) {}

  void verify() {
    std::map<std::string, const Entry*> files;
    for (const Entry& entry : archive_.entries()) {
      if (!entry.name.take_front(9).equals_insensitive("META-INF/")) continue;
      if (release_ < kSubfoldersIgnoredSince || entry.name.count('/') == 1) files[entry.name.upper()] = &entry;
    }
    for (const auto& [name, entry] : files) {
      const auto [base, extension] = StringRef(name).rsplit('.');
      if (extension != "RSA" && extension != "DSA" && extension != "EC") continue;
      if (const auto signatureFile = files.find(base.str() + ".SF"); signatureFile != files.end())
        verifyPair(*entry, *signatureFile->second, base);
      if (!result_.broken_.empty()) return;
    }
    groupEntries();
  }

 private:
  void verifyPair(const Entry& blockEntry, const Entry& signatureEntry, StringRef base) {
    const Manifest signatureFile(archive_.content(signatureEntry));
    if (!signatureFile.malformed().empty() || signatureFile.attribute("Signature-Version") != "1.0") return;
    std::optional<SignatureBlock> block =
        SignatureBlock::read(archive_.content(blockEntry), signatureFile.text(), release_);
    if (!block) return;
    if (!block->matches) {
      result_.broken_ = "cannot verify signature block file " + base.str();
      return;
    }
    if (!coversManifest(signatureFile, block->allowsSha1)) return;

    result_.allowsSha1_ |= block->allowsSha1;
    for (const StringRef name : signatureFile.sections().keys()) {
      const Entry* entry = archive_.find(name);
      const Manifest::Section* section = sectionOf(manifest_, name);
      if (entry != nullptr && section != nullptr && !Digests(*section, "-Digest", block->allowsSha1).allDisabled())
        blocksOf_[entry].push_back(blocks_.size());
    }
    blocks_.push_back(std::move(*block));
  }

  /// Either the whole manifest is as it was signed, or its main attributes and each signed section are.
  bool coversManifest(const Manifest& signatureFile, bool allowsSha1) {
    const Digests whole(signatureFile.main(), "-Digest-Manifest", allowsSha1);
    if (whole.allDisabled()) return false;
    if (whole.present() && whole.mismatch(manifest_.text()).empty()) return true;

    const Digests main(signatureFile.main(), "-Digest-Manifest-Main-Attributes", allowsSha1);
    if (!main.mismatch(textOf(manifest_, manifest_.main())).empty())
      return fail("Invalid signature file digest for Manifest main attributes");
    const auto keys = signatureFile.sections().keys();
    const std::set<StringRef> names(keys.begin(), keys.end());
    return !main.allDisabled() && llvm::all_of(names, [&](StringRef name) {
      return coversSection(name, Digests(*sectionOf(signatureFile, name), "-Digest", allowsSha1));
    });
  }

  bool coversSection(StringRef name, const Digests& digests) {
    const Manifest::Section* section = sectionOf(manifest_, name);
    if (section == nullptr) return fail("no manifest section for signature file entry " + name.str());
    const std::string text = textOf(manifest_, *section);
    // Some old signers left out the blank line.
    const StringRef algorithm = digests.mismatch(text);
    if (!algorithm.empty() && !digests.mismatch(withoutLastLineBreak(text)).empty())
      return fail(classlint::format("invalid {0} signature file digest for {1}", algorithm, name));
    return !digests.allDisabled();
  }

  void groupEntries() {
    std::map<SmallVector<size_t, 1>, size_t> setOfBlocks;
    for (const auto& [entry, blocks] : blocksOf_) {
      const auto [known, isNew] = setOfBlocks.try_emplace(blocks, result_.signerSets_.size());
      if (isNew) result_.signerSets_.push_back(signersOf(blocks));
      result_.signerSetOf_[entry] = known->second;
    }
  }

  [[nodiscard]] Signers signersOf(ArrayRef<size_t> blocks) const {
    std::set<std::string> certificates;
    std::set<std::string> names;
    for (const size_t index : blocks) {
      certificates.insert(blocks_[index].certificates.begin(), blocks_[index].certificates.end());
      names.insert(blocks_[index].names.begin(), blocks_[index].names.end());
    }
    return {llvm::join(certificates, " "), llvm::join(names, " and ")};
  }

  bool fail(std::string message) {
    result_.broken_ = std::move(message);
    return false;
  }

  const Archive& archive_;
  const Manifest& manifest_;
  unsigned release_;
  JarSignature& result_;
  std::vector<SignatureBlock> blocks_;
  llvm::DenseMap<const Entry*, SmallVector<size_t, 1>> blocksOf_;
};

JarSignature JarSignature::of(const Archive& archive, unsigned release) {
  JarSignature signature;
  signature.manifest_ = &archive.manifest();
  const auto isSignatureFile = [](const Entry& entry) { return endsWithIgnoringCase(entry.name, ".SF"); };
  if (!archive.isFolder() && !archive.manifest().text().empty() && llvm::any_of(archive.entries(), isSignatureFile))
    Verifier(archive, release, signature).verify();
  return signature;
}

StringRef JarSignature::broken() const { return broken_; }

std::string JarSignature::altered(const Entry& entry, StringRef content) const {
  if (signerSetOf_.count(&entry) == 0) return {};
  const Digests digests(*sectionOf(*manifest_, entry.name), "-Digest", allowsSha1_);
  if (!digests.present()) return "digest missing for " + entry.name.str();
  const StringRef algorithm = digests.mismatch(content);
  return algorithm.empty() ? "" : classlint::format("{0} digest error for {1}", algorithm, entry.name);
}

const JarSignature::Signers& JarSignature::signersOf(const Entry& entry) const {
  return signerSets_[signerSetOf_.lookup(&entry)];
}

bool JarSignature::isSigned() const { return !signerSetOf_.empty(); }

}  // namespace classlint
