#pragma once

#include <llvm/ADT/StringMap.h>

#include "model/basics.h"

namespace classlint {

/// META-INF/MANIFEST.MF, read as java.util.jar.Manifest reads it. Signature files have the same form.
class Manifest {
 public:
  struct Attribute {
    std::string name;
    std::string value;
  };
  struct Section {
    SmallVector<Attribute, 1> attributes;
    /// Where it lies in text(), from its first line to the end of its blank line. A repeated name has several.
    SmallVector<std::pair<size_t, size_t>, 1> spans;

    [[nodiscard]] StringRef attribute(StringRef name) const;
  };

  Manifest() = default;
  explicit Manifest(std::string text);

  /// A main attribute, or empty. Names ignore letter case.
  [[nodiscard]] StringRef attribute(StringRef name) const;
  /// An attribute of the section `Name: section`, or empty.
  [[nodiscard]] StringRef attribute(StringRef section, StringRef name) const;

  /// Why the JVM would reject it, with the line; or empty. What comes before that line is still read.
  [[nodiscard]] StringRef malformed() const;

  [[nodiscard]] bool isMultiRelease() const;
  /// Whether it seals a package, given in internal form.
  [[nodiscard]] bool seals(StringRef package) const;

  [[nodiscard]] StringRef text() const { return text_; }
  [[nodiscard]] const Section& main() const { return main_; }
  [[nodiscard]] const llvm::StringMap<Section>& sections() const { return sections_; }

 private:
  class Parser;

  std::string text_;
  std::string malformed_;
  Section main_;
  llvm::StringMap<Section> sections_;
};

}  // namespace classlint
