#pragma once

#include <llvm/ADT/DenseMap.h>

#include "analyzer/input/archive.h"

namespace classlint {

/// Who signed a jar, as JarVerifier would find.
class JarSignature {
 public:
  /// Cheap for an unsigned jar. A signature that JDK `release` does not check counts as none. The archive must
  /// outlive the result.
  static JarSignature of(const Archive& archive, unsigned release);

  /// The message of the SecurityException that loading any class throws, because the signature files no longer match
  /// the manifest; or empty.
  [[nodiscard]] StringRef broken() const;

  /// The message of the SecurityException that loading this entry throws, because it was altered; or empty.
  [[nodiscard]] std::string altered(const Entry& entry, StringRef content) const;

  struct Signers {
    std::string identity;  ///< Equal exactly when the sets of certificates are. Empty if unsigned.
    std::string names;     ///< The signers' common names, for a message.
  };
  [[nodiscard]] const Signers& signersOf(const Entry& entry) const;
  [[nodiscard]] bool isSigned() const;

 private:
  class Verifier;

  const Manifest* manifest_ = nullptr;
  std::string broken_;
  std::vector<Signers> signerSets_ = {Signers()};
  llvm::DenseMap<const Entry*, size_t> signerSetOf_;  ///< Signed entries only.
  bool allowsSha1_ = false;
};

}  // namespace classlint
