#include "analyzer/jdk/ct_sym.h"

namespace classlint {

/// A name is <releases>/<module>/<class>.sig, with one base-36 digit for each release that the file holds for. Up to
/// JDK 11 a class has no module in its name, and descriptors are under <releases>-modules.
Expected<CtSym> CtSym::select(const Archive& archive, unsigned release) {
  const auto digit = static_cast<char>(release < 10 ? '0' + release : 'A' + release - 10);
  CtSym api(archive);
  ReadBuffer buffer;
  for (const Entry& entry : archive.entries()) {
    auto [releases, name] = entry.name.split('/');
    if (!releases.split('-').first.contains(digit) || !name.consume_back(".sig")) continue;
    if (const auto [module, rest] = name.split('/'); module.contains('.')) name = rest;
    if (name == "module-info") {
      if (Error error = api.addModule(entry, buffer))
        return failure("{0}: {1}", entry.name, toString(std::move(error)));
    } else {
      api.classes_[name] = &entry;
      api.packages_.insert(name.rsplit('/').first);
    }
  }
  if (!api.contains("java/lang/Object.class")) return failure("does not describe release {0}", release);
  return api;
}

Error CtSym::addModule(const Entry& entry, ReadBuffer& buffer) {
  Expected<StringRef> bytes = archive_->read(entry, buffer);
  if (!bytes) return bytes.takeError();
  ModuleDescriptor& module = modules_.emplace_back();
  if (Error error = ModuleDescriptor::parse(*bytes).moveInto(module)) return error;
  // Older files lack the attribute that says so.
  if (startsWith(module.name, "jdk.incubator.")) module.resolvedByDefault = false;
  return Error::success();
}

const Entry* CtSym::find(StringRef file) const { return file.consume_back(".class") ? classes_.lookup(file) : nullptr; }

Expected<StringRef> CtSym::read(StringRef file, ReadBuffer& buffer) const {
  const Entry* entry = find(file);
  Expected<StringRef> content = entry != nullptr ? archive_->read(*entry, buffer) : failure("is missing");
  if (!content) return failure("{0} in {1} {2}", file, archive_->location().text(), toString(content.takeError()));
  return content;
}

}  // namespace classlint
