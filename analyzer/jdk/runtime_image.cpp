#include "analyzer/jdk/runtime_image.h"

#include <llvm/ADT/StringExtras.h>

#include "analyzer/classfile/bytecode.h"
#include "model/name.h"

namespace classlint {
namespace {

constexpr StringRef kBaseModule = "java.base";

/// The strings that a method loads, by the static field they go into, or else by the method's own name.
void collectStrings(const ClassFile& file, const MemberInfo& method,
                    llvm::function_ref<void(StringRef, ArrayRef<StringRef>)> take) {
  std::vector<StringRef> strings;
  forEachInstruction(file.code(method).bytes, [&](const Instruction& instruction) {
    if (instruction.in(kLdc, kLdcW) && file.pool.tag(instruction.poolIndex()) == Tag::String)
      strings.push_back(file.pool.text(instruction.poolIndex()));
    if (instruction.opcode() == kPutstatic)
      take(file.pool.memberName(instruction.poolIndex()), std::exchange(strings, {}));
  });
  take(file.pool.utf8(method.name), strings);
}

}  // namespace

StringRef stringConstant(const ClassFile& file, StringRef fieldName) {
  for (const MemberInfo& field : file.fields)
    if (file.pool.utf8(field.name) == fieldName) return file.pool.text(field.constantValue);
  return {};
}

Expected<RuntimeImage> RuntimeImage::parse(StringRef bytes) {
  RuntimeImage image;
  ReadBuffer buffer;
  if (Error error = JImage::parse(bytes).moveInto(image.files_)) return error;
  for (const auto step : {&RuntimeImage::readVersion, &RuntimeImage::readModules, &RuntimeImage::readLoaderMap,
                          &RuntimeImage::readJdk8Packages})
    if (Error error = (image.*step)(buffer)) return failure("cannot be used: {0}", toString(std::move(error)));
  return image;
}

Expected<StringRef> RuntimeImage::read(StringRef module, StringRef file, ReadBuffer& buffer) const {
  const std::optional<JImage::Resource> resource = files_.find(module, file);
  Expected<StringRef> content = resource ? files_.read(*resource, buffer) : failure("is missing");
  if (!content) return failure("{0}/{1} {2}", module, file, toString(content.takeError()));
  return content;
}

Error RuntimeImage::parseBaseClass(StringRef file, ReadBuffer& buffer, ClassFile& parsed) const {
  Expected<StringRef> bytes = read(kBaseModule, file, buffer);
  return bytes ? parsed.parse(*bytes) : bytes.takeError();
}

Error RuntimeImage::readModules(ReadBuffer& buffer) {
  for (const StringRef name : files_.moduleNames()) {
    Expected<StringRef> bytes = read(name, "module-info.class", buffer);
    if (!bytes) return bytes.takeError();
    if (Error error = ModuleDescriptor::parse(*bytes).moveInto(modules_.emplace_back())) return error;
  }
  return modules_.empty() ? failure("it lists no modules") : Error::success();
}

/// Not from the `release` file, which some distributions leave out.
Error RuntimeImage::readVersion(ReadBuffer& buffer) {
  ClassFile file;
  if (Error error = parseBaseClass("java/lang/VersionProps.class", buffer, file)) return error;
  version_ = stringConstant(file, "VERSION_NUMBER");
  if (StringRef(version_).split('.').first.getAsInteger(10, release_)) return failure("it names no Java version");
  if (const StringRef preRelease = stringConstant(file, "VERSION_PRE"); !preRelease.empty())
    version_ += "-" + preRelease.str();
  return Error::success();
}

/// The JDK's build writes the two lists into ModuleLoaderMap: into its methods at first, later into an inner class.
Error RuntimeImage::readLoaderMap(ReadBuffer& buffer) {
  for (const StringRef name :
       {"jdk/internal/module/ModuleLoaderMap.class", "jdk/internal/module/ModuleLoaderMap$Modules.class"}) {
    if (!files_.find(kBaseModule, name)) continue;
    ClassFile file;
    if (Error error = parseBaseClass(name, buffer, file)) return error;
    for (const MemberInfo& method : file.methods) {
      collectStrings(file, method, [&](StringRef list, ArrayRef<StringRef> modules) {
        if (list != "bootModules" && list != "platformModules") return;
        for (const StringRef module : modules)
          loaders_[module] = list == "bootModules" ? kBootstrapLoader : kPlatformLoader;
      });
    }
  }
  return loaders_.count(kBaseModule) == 0 ? failure("it does not say which loader has each module") : Error::success();
}

Error RuntimeImage::readJdk8Packages(ReadBuffer& buffer) {
  constexpr StringRef kList = "jdk/internal/module/jdk8_packages.dat";
  if (!files_.find(kBaseModule, kList)) return Error::success();
  Expected<StringRef> text = read(kBaseModule, kList, buffer);
  if (!text) return text.takeError();
  for (const StringRef line : llvm::split(*text, '\n')) {
    const std::string package = slashed(line.trim());
    if (!startsWith(package, "#")) jdk8Packages_.insert(package);
  }
  return Error::success();
}

LoaderId RuntimeImage::loaderOf(StringRef module) const {
  const auto found = loaders_.find(module);
  return found == loaders_.end() ? kAppLoader : found->second;
}

bool RuntimeImage::existedInJdk8(StringRef package) const {
  if (!jdk8Packages_.empty()) return jdk8Packages_.contains(package);
  // From 17 on there is no list, and only --release asks. What is new since 8 went under jdk.internal.
  return !startsWith(package, "jdk/internal/") || startsWith(package, "jdk/internal/org/");
}

}  // namespace classlint
