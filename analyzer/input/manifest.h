#pragma once

#include "model/basics.h"

namespace classlint {

/// META-INF/MANIFEST.MF, read as java.util.jar.Manifest reads it.
class Manifest {
 public:
  Manifest() = default;
  explicit Manifest(std::string text);

  /// A main attribute, or empty. Names ignore letter case.
  [[nodiscard]] StringRef attribute(StringRef name) const;
  /// An attribute of the section `Name: section`, or empty.
  [[nodiscard]] StringRef attribute(StringRef section, StringRef name) const;

  /// Why the JVM would reject it, with the line; or empty.
  [[nodiscard]] StringRef malformed() const;

  [[nodiscard]] bool isMultiRelease() const;
  /// Whether it seals a package, given in internal form.
  [[nodiscard]] bool seals(StringRef package) const;
};

}  // namespace classlint
