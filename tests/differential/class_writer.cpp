#include "tests/differential/class_writer.h"

#include <llvm/ADT/StringExtras.h>

#include "analyzer/classfile/class_file.h"

namespace classlint::test::generated {
namespace {

Bytes entry(Tag tag) { return Bytes().u1(static_cast<size_t>(tag)); }

}  // namespace

Bytes& Bytes::table(const std::vector<Bytes>& items) {
  u2(items.size());
  for (const Bytes& item : items) raw(item.data);
  return *this;
}

unsigned Constants::intern(const Bytes& entry) {
  const auto [position, added] = indices_.emplace(entry.data, indices_.size() + 1);
  if (added) pool_.raw(entry.data);
  return position->second;
}

unsigned Constants::utf8(StringRef text) {
  const std::string full = llvm::join(llvm::split(text, '@'), prefix_);
  return intern(entry(Tag::Utf8).u2(full.size()).raw(full));
}

unsigned Constants::integer(unsigned value) { return intern(entry(Tag::Integer).u4(value)); }
unsigned Constants::string(StringRef text) { return intern(entry(Tag::String).u2(utf8(text))); }
unsigned Constants::type(StringRef name) { return intern(entry(Tag::Class).u2(utf8(name))); }
unsigned Constants::methodType(StringRef descriptor) { return intern(entry(Tag::MethodType).u2(utf8(descriptor))); }

unsigned Constants::nameAndType(StringRef name, StringRef descriptor) {
  return intern(entry(Tag::NameAndType).u2(utf8(name)).u2(utf8(descriptor)));
}

unsigned Constants::member(const Reference& reference) {
  const Tag method = reference.onInterface ? Tag::InterfaceMethod : Tag::Method;
  return intern(entry(reference.isMethod() ? method : Tag::Field)
                    .u2(type(reference.owner))
                    .u2(nameAndType(reference.name, reference.descriptor)));
}

unsigned Constants::handle(HandleKind kind, const Reference& reference) {
  return intern(entry(Tag::MethodHandle).u1(static_cast<size_t>(kind)).u2(member(reference)));
}

unsigned Constants::dynamic(const Reference& bootstrap, const std::vector<unsigned>& arguments, StringRef name,
                            StringRef descriptor) {
  Bytes& method = bootstraps_.emplace_back().u2(handle(HandleKind::InvokeStatic, bootstrap)).u2(arguments.size());
  for (const unsigned argument : arguments) method.u2(argument);
  const Tag tag = startsWith(descriptor, "(") ? Tag::InvokeDynamic : Tag::Dynamic;
  return intern(entry(tag).u2(bootstraps_.size() - 1).u2(nameAndType(name, descriptor)));
}

Bytes Constants::attribute(StringRef name, const Bytes& contents) {
  return Bytes().u2(utf8(name)).u4(contents.data.size()).raw(contents.data);
}

std::string Constants::finish(unsigned major, const Bytes& body, std::vector<Bytes> attributes) {
  if (!bootstraps_.empty()) attributes.push_back(attribute("BootstrapMethods", Bytes().table(bootstraps_)));
  return Bytes()
      .u4(0xCAFEBABE)
      .u2(0)
      .u2(major)
      .u2(indices_.size() + 1)
      .raw(pool_.data)
      .raw(body.data)
      .table(attributes)
      .data;
}

}  // namespace classlint::test::generated
