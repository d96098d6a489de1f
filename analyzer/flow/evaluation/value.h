#pragma once

#include <bit>
#include <cstring>

#include "analyzer/flow/call_graph.h"

namespace classlint::flow {

struct LambdaObject;

/// What is known of a local variable, a stack slot or a field. A long or double has it in its first slot.
struct Value {
  enum class Kind : uint8_t {
    Unknown,
    Int,
    Real,
    Null,
    // From here on, not null.
    NonNull,
    Text,
    Builder,  ///< A StringBuilder that only the operand stack holds.
    Boxed,    ///< A Boolean or an Integer.
    Version,  ///< A Runtime.Version.
    Array,    ///< Of classes or strings, and short.
    Object,   ///< Of exactly this class.
    Lambda,
    Class,
    PlainType,  ///< The Class of a primitive or array type, by its descriptor.
    Method,     ///< Or a constructor.
    Field,
    Loader,
    CurrentThread,
    ForeignClass,   ///< Of unknown name, from this loader; or its constructor.
    ForeignObject,  ///< An instance of that.
  };
  /// The loader that Thread.getContextClassLoader gives.
  static constexpr int32_t kContextLoader = -1;

  /// In the payload of an Unknown or NonNull: reflection may have made it, of a class that is not known. The low bits
  /// are the errors that handlers around that recover from.
  static constexpr uint64_t kCreated = uint64_t{1} << 32;
  /// Beside that: what its constructor throws arrives in an InvocationTargetException.
  static constexpr uint64_t kWrapped = uint64_t{1} << 33;

  uint64_t payload = 0;
  /// The test that it depends on. An Unknown has one only if that test is undecided.
  TestId test;
  /// The length of a Text, Builder or Array. Of an Unknown or NonNull, the parameters that it may come from. Of an
  /// Object that is a known constant of an enum, its field plus one.
  uint16_t extent = 0;
  Kind kind = Kind::Unknown;
  /// Of an object: it was made here and is not yet in a variable. Of a Boxed or an Unknown: whatever else it may be,
  /// some run sees null or zero. Of a Loader or something foreign: it may be null.
  bool flag = false;

  static Value of(Kind kind, const void* pointer = nullptr) {
    return {.payload = reinterpret_cast<uintptr_t>(pointer), .kind = kind};
  }
  static Value ofNumber(Kind kind, int32_t number) { return {.payload = static_cast<uint32_t>(number), .kind = kind}; }
  static Value ofInt(int32_t number) { return ofNumber(Kind::Int, number); }
  static Value ofBool(bool truth) { return ofInt(truth ? 1 : 0); }
  static Value ofReal(double real) { return {.payload = std::bit_cast<uint64_t>(real), .kind = Kind::Real}; }
  static Value ofText(StringRef text) {
    if (text.size() > UINT16_MAX) return of(Kind::NonNull);
    Value value = of(Kind::Text, text.data());
    value.extent = text.size();
    return value;
  }
  static Value dependingOn(TestId test) { return {.test = test.undecided()}; }

  [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }
  [[nodiscard]] bool isKnown() const { return kind != Kind::Unknown; }
  [[nodiscard]] bool isNonNull() const { return kind >= Kind::NonNull && !(flag && flagsNull()); }
  [[nodiscard]] bool flagsNull() const { return kind == Kind::Boxed || kind == Kind::Loader || isForeign(); }
  [[nodiscard]] bool isForeign() const { return kind >= Kind::ForeignClass; }
  /// What a field holds before it is assigned.
  [[nodiscard]] bool isDefault() const { return kind == Kind::Null || (kind == Kind::Int && payload == 0); }
  [[nodiscard]] bool isVague() const { return kind == Kind::Unknown || kind == Kind::NonNull; }
  [[nodiscard]] uint16_t parameters() const { return isVague() ? extent : 0; }
  [[nodiscard]] uint64_t creation() const { return isVague() ? payload : 0; }
  [[nodiscard]] bool isEnumConstant() const { return kind == Kind::Object && extent != 0; }

  [[nodiscard]] int32_t number() const { return static_cast<int32_t>(payload); }
  [[nodiscard]] double real() const { return std::bit_cast<double>(payload); }
  template <typename T>
  [[nodiscard]] T* pointer() const {
    return std::bit_cast<T*>(static_cast<uintptr_t>(payload));
  }
  [[nodiscard]] StringRef text() const { return {pointer<const char>(), extent}; }
  [[nodiscard]] const classlint::Class& type() const { return *pointer<const classlint::Class>(); }
  [[nodiscard]] llvm::MutableArrayRef<Value> elements() const { return {pointer<Value>(), extent}; }

  [[nodiscard]] Value as(Kind other) const {
    Value value = *this;
    value.kind = other;
    return value;
  }
  /// The same, depending on `cause` too.
  [[nodiscard]] Value because(TestId cause) const {
    Value value = *this;
    if (cause.isUndecided()) {
      if (!test.isUndecided()) value.test = cause;
    } else if (cause.isLasting()) {
      if (!test.isUndecided() && !test.isLasting()) value.test = isKnown() ? cause : cause.undecided();
    } else if (!test && isKnown()) {
      value.test = cause;
    }
    return value;
  }

  /// The same, as what code gives that runs because of `cause`. Only a number or an enum can stand for its answer.
  [[nodiscard]] Value chosenBy(TestId cause) const {
    return because(is(Kind::Int) || is(Kind::Boxed) || isEnumConstant() ? cause : cause.fleeting());
  }

  /// Tests aside.
  [[nodiscard]] bool equals(const Value& other) const {
    if (kind != other.kind || extent != other.extent) return false;
    return payload == other.payload || ((kind == Kind::Text || kind == Kind::Builder) && text() == other.text());
  }

  /// Widens this to cover `other` too, and says whether it changed.
  bool join(const Value& other) { return std::memcmp(this, &other, sizeof other) != 0 && widen(other); }

 private:
  /// Code that may use the context loader usually does, and the rest is its fallback. Of other loaders, a child sees
  /// the most. Such a value must stay what it is until it is unknown, or a loop would never settle.
  [[nodiscard]] bool outweighs(const Value& other) const {
    // Unless it is itself the fallback, for when another way has failed.
    if (isForeign() && test.isUndecided() && other.is(Kind::NonNull) && !other.test) return false;
    if (!is(Kind::Loader))
      return isForeign() &&
             (other.is(Kind::Null) || other.is(Kind::NonNull) || other.isForeign() || (other.isKnown() && other.test));
    return other.is(Kind::Null) || (other.is(Kind::Loader) && payload > other.payload);
  }

  bool widen(const Value& other) {
    const Value before = *this;
    if (equals(other)) {
      flag = flagsNull() ? flag || other.flag : flag && other.flag;
    } else if (is(Kind::Object) && other.is(Kind::Object) && payload == other.payload) {
      extent = 0;
    } else if (outweighs(other) || other.outweighs(*this)) {
      const bool mayBeNull = !isNonNull() || !other.isNonNull();
      if (!outweighs(other)) *this = other.because(before.test);
      flag = mayBeNull && !(is(Kind::Loader) && number() == kContextLoader);
    } else {
      const bool nonNull = isNonNull() && other.isNonNull() && !isForeign() && !other.isForeign();
      *this = Value{.payload = creation() | other.creation(),
                    .extent = static_cast<uint16_t>(parameters() | other.parameters()),
                    .kind = nonNull ? Kind::NonNull : Kind::Unknown}
                  .because(before.test);
    }
    *this = because(other.test);
    return kind != before.kind || extent != before.extent || test != before.test || flag != before.flag ||
           payload != before.payload;
  }
};

/// An unknown result that keeps the doubts of what it was computed from.
inline Value derivedFrom(ArrayRef<Value> operands) {
  Value result;
  for (const Value& operand : operands) result = result.because(operand.test);
  return result;
}

/// A call as the interpreter sees it.
struct Call {
  const Class& declarer;
  StringRef name;
  StringRef descriptor;
  ArrayRef<Value> arguments;  ///< By slot, the receiver first.
};

/// What executing an instruction, or calling a method, comes to.
struct Outcome {
  Value result;
  /// Thrown on every run. Evaluation goes on past a linkage error that nothing catches, to find the faults behind it.
  ErrorSet surely = 0;
  ErrorSet maybe = 0;
  /// A lookup succeeded that would otherwise have thrown these.
  ErrorSet spared = 0;
  TestId test;  ///< The test behind those three.
  /// Of `surely` and `maybe`, those that a handler has thrown on as an exception of the class `wrapper`.
  ErrorSet wrapped = 0;
  const Class* wrapper = nullptr;
  bool returns = true;
  /// It runs code that was not evaluated, which may fail to link.
  bool opaque = false;

  [[nodiscard]] bool mayFailToLink() const { return ((surely | maybe) & kLinkageErrors) != 0; }

  /// Something that must happen first.
  void after(const Outcome& earlier) {
    surely |= earlier.surely;
    maybe |= earlier.maybe;
    if (!test) test = earlier.test;
    if (wrapper != nullptr) return;
    wrapped = earlier.wrapped;
    wrapper = earlier.wrapper;
  }
};

}  // namespace classlint::flow
