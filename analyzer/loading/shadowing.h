#pragma once

#include <llvm/ADT/DenseSet.h>

#include "analyzer/loading/loaders.h"

namespace classlint {

/// A class file that a loader could see, and never gets because it finds another first.
struct Shadow {
  /// Null when a module owns the package and lacks the class.
  const Class* winner = nullptr;
  const Class* hidden = nullptr;
  LoaderId viewer = 0;
};

/// Which copies of each name are in use, and which are hidden. It needs the archives' directories only.
class Shadowing {
 public:
  explicit Shadowing(const Loaders& loaders);

  /// The classes that some lookup arrives at, the JDK's aside, in path order.
  [[nodiscard]] ArrayRef<const Class*> visible() const { return visible_; }
  [[nodiscard]] ArrayRef<const Class*> visibleIn(const PathElement& element) const;
  [[nodiscard]] ArrayRef<Shadow> shadows() const { return shadows_; }

  /// Every copy of a name that has more than one, visible or not.
  [[nodiscard]] ArrayRef<const Class*> copiesOf(Name name) const;

  /// The same for each such name, in no particular order.
  void forEachCopied(llvm::function_ref<void(ArrayRef<const Class*>)> visit) const {
    llvm::for_each(llvm::make_second_range(copies_), visit);
  }
  /// Whether two loaders take this name to different classes, which any loader constraint or cast needs to fail.
  [[nodiscard]] bool isContested(Name name) const { return contested_.contains(name); }
  [[nodiscard]] bool anyContested() const { return !contested_.empty(); }

  /// Whether one of those is a name of the JDK's. Its members have no others in their descriptors.
  [[nodiscard]] bool isJdkContested() const { return isJdkContested_; }

  /// A class of this name on any path at all, or null.
  [[nodiscard]] const Class* anywhere(Name name) const;
  /// The archives that hold classes of a package, in path order.
  [[nodiscard]] ArrayRef<const PathElement*> holdersOf(Name package) const;
  /// Those that have holders, in no particular order.
  [[nodiscard]] auto packages() const { return llvm::make_first_range(holders_); }
  /// The first of the JDK's own jars that holds classes of a package, or null.
  [[nodiscard]] const PathElement* jdkHolderOf(Name package) const { return jdkHolders_.lookup(package); }
  /// Whether some archive has classes in this package or below it.
  [[nodiscard]] bool hasPackagesUnder(Name package) const { return prefixes_.contains(package); }

 private:
  void addViews(const Class& subject, ArrayRef<LoaderId> viewers);
  void addHolder(const Class& subject);

  const Loaders& loaders_;
  std::vector<const Class*> visible_;
  std::vector<Shadow> shadows_;
  llvm::DenseMap<Name, SmallVector<const Class*, 2>> copies_;
  llvm::DenseSet<Name> contested_;
  bool isJdkContested_ = false;
  llvm::DenseSet<Name> prefixes_;
  llvm::DenseMap<Name, SmallVector<const PathElement*, 1>> holders_;
  llvm::DenseMap<Name, const PathElement*> jdkHolders_;
};

}  // namespace classlint
