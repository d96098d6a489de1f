#pragma once

#include "analyzer/loading/shadowing.h"

namespace classlint {

/// The classes that the user answers for, and where execution starts among them.
class ApplicationCode {
 public:
  /// Fails if an entry point names no class.
  static Expected<ApplicationCode> find(const Loaders& loaders, const Shadowing& shadowing);

  [[nodiscard]] bool contains(const Class& subject) const { return classes_.contains(&subject); }

  /// Main classes, defined; each may have a fault.
  [[nodiscard]] ArrayRef<const Class*> mains() const { return mains_; }
  /// Classes of which every method is a root, not yet defined.
  [[nodiscard]] ArrayRef<const Class*> roots() const { return roots_; }
  /// Library classes that a container creates and calls.
  [[nodiscard]] ArrayRef<const Class*> components() const { return components_; }
  [[nodiscard]] ArrayRef<const Class*> agents() const { return agents_; }

 private:
  Error add(const EntryPoint& entry, const Loaders& loaders, const Shadowing& shadowing);
  void addRoot(const Class& subject);

  llvm::DenseSet<const Class*> classes_;
  std::vector<const Class*> mains_;
  std::vector<const Class*> roots_;
  std::vector<const Class*> components_;
  std::vector<const Class*> agents_;
};

/// The method that the launcher calls, or none.
Member mainMethod(const Class& mainClass, unsigned release);

}  // namespace classlint
