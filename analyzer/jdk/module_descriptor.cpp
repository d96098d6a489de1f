#include "analyzer/jdk/module_descriptor.h"

#include "analyzer/classfile/class_file.h"

namespace classlint {
namespace {

constexpr uint16_t kStaticPhase = 0x0040;
constexpr uint16_t kDoNotResolveByDefault = 0x0001;

/// Calls `readItem` for each item of a counted table.
template <typename Read>
void readTable(ByteReader& reader, Read readItem) {
  for (unsigned count = reader.u2(); count > 0 && !reader.truncated(); --count) readItem();
}

/// The exports or the opens. Returns whether any is to all modules.
bool readPackages(ByteReader& reader, const ConstantPool& pool, ModuleDescriptor& module) {
  bool anyToAll = false;
  readTable(reader, [&] {
    bool& toAll = module.packages[pool.text(reader.u2())];
    reader.skip(2);
    const size_t targets = reader.u2();
    reader.skip(targets * 2);
    if (targets == 0) anyToAll = toAll = true;
  });
  return anyToAll;
}

void readModule(ByteReader& reader, const ConstantPool& pool, ModuleDescriptor& module) {
  module.name = pool.text(reader.u2());
  reader.skip(4);
  readTable(reader, [&] {
    const StringRef name = pool.text(reader.u2());
    if ((reader.u2() & kStaticPhase) == 0) module.required.emplace_back(name);
    reader.skip(2);
  });
  module.exportsApi = readPackages(reader, pool, module);
  readPackages(reader, pool, module);
  readTable(reader, [&] { module.uses.emplace_back(pool.text(reader.u2())); });
  readTable(reader, [&] {
    module.provides.emplace_back(pool.text(reader.u2()));
    readTable(reader, [&] { module.packages.try_emplace(pool.text(reader.u2()).rsplit('/').first, false); });
  });
}

}  // namespace

Expected<ModuleDescriptor> ModuleDescriptor::parse(StringRef classFile) {
  ClassFile file;
  if (Error error = file.parse(classFile)) return error;
  ModuleDescriptor module;
  ByteReader reader(file.attribute("Module").value_or(ArrayRef<uint8_t>()));
  readModule(reader, file.pool, module);
  if (reader.truncated()) return failure("Invalid Module attribute");

  // jlink leaves this attribute out when the Module attribute names every package.
  for (const uint16_t index : file.indexList("ModulePackages"))
    module.packages.try_emplace(file.pool.text(index), false);
  if (const auto resolution = file.attribute("ModuleResolution"))
    module.resolvedByDefault = (ByteReader(*resolution).u2() & kDoNotResolveByDefault) == 0;
  return module;
}

}  // namespace classlint
