#include "analyzer/classfile/class_file.h"

#include <llvm/ADT/StringExtras.h>

#include "model/access.h"

namespace classlint {
namespace {

/// Whether a Code attribute holds all the code and handlers that it declares (JVMS 4.7.3).
bool isWholeCode(ArrayRef<uint8_t> content) {
  constexpr size_t kBesidesCode = 10;
  const size_t length = content.size() >= kBesidesCode ? readU4(&content[4]) : 0;
  if (length == 0 || length > 0xFFFF || content.size() < kBesidesCode + length) return false;
  return content.size() >= kBesidesCode + length + size_t{readU2(&content[8 + length])} * 8;
}

Error badIndex(unsigned index) { return failure("Invalid constant pool index {0}", index); }

}  // namespace

Error ClassFile::parse(StringRef bytes) {
  PoolLists lists;
  return parse(bytes, lists);
}

Error ClassFile::parse(StringRef bytes, PoolLists& lists) {
  bytes_ = llvm::arrayRefFromStringRef(bytes);
  major = minor = 0;
  ByteReader reader(bytes_);
  const uint32_t magic = reader.u4();
  if (reader.truncated()) return truncatedFile();
  if (magic != 0xCAFEBABE) return failure("Incompatible magic value {0}", magic);
  minor = reader.u2();
  major = reader.u2();
  if (Error error = pool.read(reader, lists)) return error;

  flags = reader.u2();
  thisClass = reader.u2();
  superclass = reader.u2();
  interfaces.resize(reader.u2());
  for (uint16_t& index : interfaces) index = reader.u2();
  if (reader.truncated()) return truncatedFile();
  if (pool.tag(thisClass) != Tag::Class) return badIndex(thisClass);
  const bool isRoot = superclass == 0 && (name() == "java/lang/Object" || (flags & kAccModule) != 0);
  if (!isRoot && pool.tag(superclass) != Tag::Class) return failure("Invalid superclass index {0}", superclass);
  for (const uint16_t index : interfaces) {
    if (pool.tag(index) != Tag::Class) return badIndex(index);
  }

  if (Error error = readMembers(reader, fields, false)) return error;
  if (Error error = readMembers(reader, methods, true)) return error;
  if (Error error = readAttributes(reader)) return error;
  return reader.rest().empty() ? Error::success() : failure("Extra bytes at the end of class file");
}

Error ClassFile::readMembers(ByteReader& reader, std::vector<MemberInfo>& members, bool areMethods) {
  constexpr size_t kMemberHeader = 8;
  constexpr size_t kAttributeHeader = 6;
  const StringRef wanted = areMethods ? "Code" : "ConstantValue";
  unsigned wantedIndex = ~0U;
  members.resize(reader.u2());
  const uint8_t* at = reader.rest().begin();
  const uint8_t* const end = reader.rest().end();
  const auto lacks = [&](size_t size) { return static_cast<size_t>(end - at) < size; };
  for (MemberInfo& member : members) {
    if (lacks(kMemberHeader)) return truncatedFile();
    member = {.flags = readU2(at),
              .name = readU2(at + 2),
              .descriptor = readU2(at + 4),
              .attributes = static_cast<uint32_t>(at + 6 - bytes_.data())};
    if (pool.tag(member.name) != Tag::Utf8) return badIndex(member.name);
    if (pool.tag(member.descriptor) != Tag::Utf8) return badIndex(member.descriptor);
    unsigned count = readU2(at + 6);
    for (at += kMemberHeader; count > 0; --count) {
      if (lacks(kAttributeHeader) || lacks(kAttributeHeader + readU4(at + 2))) return truncatedFile();
      const unsigned name = readU2(at);
      const ArrayRef<uint8_t> content(at + kAttributeHeader, readU4(at + 2));
      at = content.end();
      if (name != wantedIndex && pool.utf8(name) != wanted) continue;
      wantedIndex = name;
      if (!areMethods) {
        if ((member.flags & kAccStatic) != 0) member.constantValue = ByteReader(content).u2();
      } else if (isWholeCode(content)) {
        member.code = content.data() - bytes_.data();
      } else {
        return failure("Invalid Code attribute in method {0}", pool.utf8(member.name));
      }
    }
  }
  reader.skip(at - reader.rest().begin());
  return Error::success();
}

Error ClassFile::readAttributes(ByteReader& reader) {
  attributes_ = reader.rest();
  bootstrapMethods.clear();
  for (unsigned count = reader.u2(); count > 0 && !reader.truncated(); --count) {
    const StringRef name = pool.utf8(reader.u2());
    ByteReader content(reader.take(reader.u4()));
    if (name != "BootstrapMethods") continue;
    bootstrapMethods.resize(content.u2());
    for (BootstrapMethod& method : bootstrapMethods) {
      method.handle = content.u2();
      method.argumentTable = content.take(size_t{content.u2()} * 2);
    }
    if (content.truncated()) return truncatedFile();
  }
  return reader.truncated() ? truncatedFile() : Error::success();
}

std::optional<ArrayRef<uint8_t>> ClassFile::find(ArrayRef<uint8_t> attributes, StringRef name) const {
  ByteReader reader(attributes);
  for (unsigned count = reader.u2(); count > 0 && !reader.truncated(); --count) {
    const bool wanted = pool.utf8(reader.u2()) == name;
    const ArrayRef<uint8_t> content = reader.take(reader.u4());
    if (wanted) return content;
  }
  return std::nullopt;
}

SmallVector<uint16_t, 8> ClassFile::indexList(StringRef attributeName) const {
  ByteReader reader(attribute(attributeName).value_or(ArrayRef<uint8_t>()));
  SmallVector<uint16_t, 8> indices(reader.u2());
  for (uint16_t& index : indices) index = reader.u2();
  return indices;
}

StringRef ClassFile::signatureOf(const MemberInfo& member) const {
  return pool.utf8(
      ByteReader(find(bytes_.drop_front(member.attributes), "Signature").value_or(ArrayRef<uint8_t>())).u2());
}

StringRef ClassFile::sourceFile() const {
  return pool.utf8(ByteReader(attribute("SourceFile").value_or(ArrayRef<uint8_t>())).u2());
}

unsigned ClassFile::line(const Code& code, uint32_t pc) const {
  ByteReader reader(attribute(code, "LineNumberTable").value_or(ArrayRef<uint8_t>()));
  unsigned bestStart = 0;
  unsigned bestLine = 0;
  for (unsigned count = reader.u2(); count > 0; --count) {
    const unsigned start = reader.u2();
    const unsigned line = reader.u2();
    if (start <= pc && start >= bestStart && !reader.truncated()) {
      bestStart = start;
      bestLine = line;
    }
  }
  return bestLine;
}

}  // namespace classlint
