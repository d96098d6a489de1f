#pragma once

#include "analyzer/classfile/class_file.h"
#include "analyzer/classfile/symbols.h"
#include "analyzer/input/archive.h"
#include "analyzer/jdk/jdk.h"

namespace classlint {

/// A class file in full, for the few analyses that need more than its ClassModel. Empty if it has a defect.
struct ClassBody {
  SymbolTable symbols;
  ClassFile file;

  [[nodiscard]] StringRef nameOf(const MemberInfo& member) const { return file.pool.utf8(member.name); }
  [[nodiscard]] StringRef descriptorOf(const MemberInfo& member) const { return file.pool.utf8(member.descriptor); }
};

/// One class file, shared by all loaders that define it. The Workspace reads it when it is first needed.
struct ClassSource {
  Name name;  ///< What a loader would ask for to get it.
  /// Either these two,
  const Archive* archive = nullptr;
  const Entry* entry = nullptr;
  /// or these.
  const JdkModules* modules = nullptr;
  const JdkPackage* package = nullptr;

  uint16_t release = 0;  ///< The N of META-INF/versions/N, or 0.
  bool partOfJdk = false;

  // Hints, by which the scan inflates less.
  mutable std::atomic<bool> willBeExplored = false;
  mutable std::atomic<const ClassSource*> lookalike = nullptr;  ///< An earlier one that may have the same bytes.

  mutable std::atomic<const ClassModel*> model = nullptr;
  mutable std::atomic<const ClassBody*> body = nullptr;
  mutable std::atomic<uint64_t> contentHash = 0;
};

/// The entries of an archive, sorted into classes and the rest.
struct ArchiveIndex {
  const Archive* archive = nullptr;
  ArrayRef<ClassSource> classes;
  std::vector<const Entry*> resources;
};

}  // namespace classlint
