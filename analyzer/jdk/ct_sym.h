#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringSet.h>

#include "analyzer/input/archive.h"
#include "analyzer/jdk/module_descriptor.h"

namespace classlint {

/// The API of one older release, from a JDK's lib/ct.sym: class files without code or private members.
class CtSym {
 public:
  /// The archive must outlive it.
  static Expected<CtSym> select(const Archive& archive, unsigned release);

  /// Empty for release 8.
  [[nodiscard]] ArrayRef<ModuleDescriptor> modules() const { return modules_; }
  [[nodiscard]] const llvm::StringSet<>& packages() const { return packages_; }

  /// `file` is such as "java/lang/Object.class".
  [[nodiscard]] bool contains(StringRef file) const { return find(file) != nullptr; }
  Expected<StringRef> read(StringRef file, ReadBuffer& buffer) const;

 private:
  explicit CtSym(const Archive& archive) : archive_(&archive) {}
  [[nodiscard]] const Entry* find(StringRef file) const;
  Error addModule(const Entry& entry, ReadBuffer& buffer);

  const Archive* archive_;
  llvm::DenseMap<StringRef, const Entry*> classes_;
  llvm::StringSet<> packages_;
  std::vector<ModuleDescriptor> modules_;
};

}  // namespace classlint
