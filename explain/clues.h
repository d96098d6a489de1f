// What an exception says about where it came from. Every JDK words its messages differently, but all name the same
// classes and members, so a message is read as a set of names.
#pragma once

#include <llvm/ADT/StringSet.h>

#include "explain/thrown.h"
#include "model/finding.h"

namespace classlint {

class Clues {
 public:
  explicit Clues(const Thrown& thrown);

  /// Whether it is of a type that loading or linking throws.
  [[nodiscard]] bool isAboutLoading() const { return aboutLoading_; }
  /// X, if it is "Could not initialize class X".
  [[nodiscard]] const std::string& uninitializedClass() const { return uninitialized_; }
  /// The dotted names in its message that may be classes, in order.
  [[nodiscard]] const std::vector<std::string>& classNames() const { return classNames_; }

  /// How surely the finding is what was thrown. Zero if it is not.
  [[nodiscard]] unsigned match(const Finding& finding) const;

 private:
  void addName(StringRef name);
  [[nodiscard]] bool mentions(const std::string& name) const { return !name.empty() && names_.contains(name); }
  [[nodiscard]] bool isThrownBy(const Finding& finding) const;
  [[nodiscard]] bool passesThrough(const Finding& finding) const;
  [[nodiscard]] bool namesOtherOverload(const Subject& subject) const;
  [[nodiscard]] unsigned matchMember(const Finding& finding) const;

  const Thrown& thrown_;
  bool aboutLoading_ = false;
  std::string text_;  ///< With dots for slashes.
  llvm::StringSet<> names_;
  std::vector<std::string> classNames_;
  std::string uninitialized_;
};

}  // namespace classlint
