#pragma once

#include <set>

#include "model/basics.h"

namespace classlint {

/// The PKCS #7 file that signs a jar's .SF file.
struct SignatureBlock {
  /// Nothing if JDK `release` would ignore it: it is unreadable, or uses an algorithm or key size that is disabled.
  static std::optional<SignatureBlock> read(StringRef block, StringRef signatureFile, unsigned release);

  bool matches = false;                ///< The .SF file is the one that was signed.
  bool allowsSha1 = false;             ///< It was timestamped before SHA-1 was disabled.
  std::set<std::string> certificates;  ///< A fingerprint of each in the signers' chains.
  std::set<std::string> names;         ///< The signers' common names.
};

/// By the default of jdk.jar.disabledAlgorithms, which current updates of every release share.
bool isDigestPermitted(StringRef algorithm, bool allowsSha1);

/// In Base64, as manifests hold it; or nothing for an unknown algorithm.
std::optional<std::string> digestOf(StringRef algorithm, StringRef bytes);

}  // namespace classlint
