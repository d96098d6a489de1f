#pragma once

#include <llvm/ADT/StringSet.h>

#include "analyzer/classfile/class_file.h"
#include "analyzer/jdk/jimage.h"
#include "analyzer/jdk/module_descriptor.h"
#include "model/deployment.h"

namespace classlint {

/// The value of a String constant of a class; or empty.
StringRef stringConstant(const ClassFile& file, StringRef fieldName);

/// What lib/modules says about its JDK. The bytes must outlive it.
class RuntimeImage {
 public:
  static Expected<RuntimeImage> parse(StringRef bytes);

  [[nodiscard]] const JImage& files() const { return files_; }
  [[nodiscard]] ArrayRef<ModuleDescriptor> modules() const { return modules_; }
  [[nodiscard]] const std::string& version() const { return version_; }
  [[nodiscard]] unsigned release() const { return release_; }
  [[nodiscard]] LoaderId loaderOf(StringRef module) const;
  /// Whether --illegal-access=permit opens this package.
  [[nodiscard]] bool existedInJdk8(StringRef package) const;

  /// Valid until `buffer` is used again. The error names the file.
  Expected<StringRef> read(StringRef module, StringRef file, ReadBuffer& buffer) const;

 private:
  Error parseBaseClass(StringRef file, ReadBuffer& buffer, ClassFile& parsed) const;
  Error readModules(ReadBuffer& buffer);
  Error readVersion(ReadBuffer& buffer);
  Error readLoaderMap(ReadBuffer& buffer);
  Error readJdk8Packages(ReadBuffer& buffer);

  JImage files_;
  std::vector<ModuleDescriptor> modules_;
  std::string version_;
  unsigned release_ = 0;
  llvm::StringMap<LoaderId> loaders_;
  llvm::StringSet<> jdk8Packages_;
};

}  // namespace classlint
