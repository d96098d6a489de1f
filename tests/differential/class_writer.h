// Writes class files (JVMS 4), so that a generated program costs no run of javac and need not be valid Java.
#pragma once

#include <map>

#include "model/basics.h"

namespace classlint::test::generated {

/// Big-endian bytes.
struct Bytes {
  std::string data;

  Bytes& u1(size_t value) { return raw(std::string(1, static_cast<char>(value))); }
  Bytes& u2(size_t value) { return u1(value >> 8).u1(value); }
  Bytes& u4(size_t value) { return u2(value >> 16).u2(value); }
  Bytes& raw(const std::string& more) {
    data += more;
    return *this;
  }
  /// A count, and then the items.
  Bytes& table(const std::vector<Bytes>& items);
};

/// A field or method, as a constant pool names it.
struct Reference {
  std::string owner;
  std::string name;
  std::string descriptor;
  bool onInterface = false;

  [[nodiscard]] bool isMethod() const { return startsWith(descriptor, "("); }
  auto operator<=>(const Reference&) const = default;
};

enum class HandleKind : uint8_t { GetStatic = 2, InvokeStatic = 6 };

/// The constant pool and the bootstrap methods of one class. Each function returns an index.
class Constants {
 public:
  /// Each "@" in any text becomes `prefix`.
  explicit Constants(std::string prefix) : prefix_(std::move(prefix)) {}

  unsigned utf8(StringRef text);
  unsigned integer(unsigned value);
  unsigned string(StringRef text);
  unsigned type(StringRef name);
  unsigned member(const Reference& reference);
  unsigned handle(HandleKind kind, const Reference& reference);
  unsigned methodType(StringRef descriptor);
  /// A call site or a dynamic constant, according to the descriptor.
  unsigned dynamic(const Reference& bootstrap, const std::vector<unsigned>& arguments, StringRef name,
                   StringRef descriptor);

  Bytes attribute(StringRef name, const Bytes& contents);

  /// The whole class file. `body` reaches from the access flags to the end of the methods.
  std::string finish(unsigned major, const Bytes& body, std::vector<Bytes> attributes);

 private:
  unsigned intern(const Bytes& entry);
  unsigned nameAndType(StringRef name, StringRef descriptor);

  std::string prefix_;
  std::map<std::string, unsigned> indices_;
  Bytes pool_;
  std::vector<Bytes> bootstraps_;
};

}  // namespace classlint::test::generated
