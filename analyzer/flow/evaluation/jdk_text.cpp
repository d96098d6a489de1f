// Strings and numbers, as far as building a class name or parsing a version takes.
#include "analyzer/flow/evaluation/jdk_methods.h"
#include "model/descriptor.h"

namespace classlint::flow {
namespace {

using Kind = Value::Kind;

constexpr size_t kLongestText = 256;

Value makeText(const llvm::Twine& text, Arena& arena) {
  llvm::SmallString<kLongestText> buffer;
  const StringRef whole = text.toStringRef(buffer);
  return whole.size() <= kLongestText ? Value::ofText(arena.copy(whole)) : Value::of(Kind::NonNull);
}

/// An argument as a string, whether it is one or a character or a number.
std::optional<std::string> spelled(const Value& value, StringRef type) {
  if (value.is(Kind::Text)) return value.text().str();
  if (value.is(Kind::Int) && type == "I") return std::to_string(value.number());
  if (value.is(Kind::Int) && type == "C" && value.number() > 0 && value.number() < 128)
    return std::string(1, static_cast<char>(value.number()));
  return std::nullopt;
}

StringRef firstParameter(StringRef descriptor) {
  descriptor = descriptor.drop_front();
  return takeType(descriptor);
}

/// Splitting at a single character, or at any in a set such as "[._]".
Value split(StringRef text, StringRef pattern, Arena& arena) {
  std::string separators = pattern.str();
  llvm::erase_if(separators, [](char character) { return StringRef("\\[]|").contains(character); });
  const bool isLiteral =
      pattern.size() == 1 ? pattern != "." : startsWith(pattern, "[") || pattern.contains('|') || pattern.size() == 2;
  if (!isLiteral || separators.empty() || StringRef(separators).find_first_not_of("._-+") != StringRef::npos) return {};
  SmallVector<StringRef, 8> parts;
  llvm::SplitString(text, parts, separators);
  const llvm::MutableArrayRef<Value> elements = arena.array<Value>(parts.size());
  llvm::transform(parts, elements.begin(), Value::ofText);
  Value array = Value::of(Kind::Array, elements.data());
  array.extent = elements.size();
  return array;
}

Value searchString(StringRef name, StringRef text, StringRef wanted, ArrayRef<Value> more) {
  const auto position = [](size_t found) {
    return Value::ofInt(found == StringRef::npos ? -1 : static_cast<int32_t>(found));
  };
  if (!more.empty())
    return name == "indexOf" && more[0].is(Kind::Int) ? position(text.find(wanted, std::max(0, more[0].number())))
                                                      : Value();
  if (name == "equals") return Value::ofBool(text == wanted);
  if (name == "equalsIgnoreCase") return Value::ofBool(text.equals_insensitive(wanted));
  if (name == "startsWith") return Value::ofBool(startsWith(text, wanted));
  if (name == "endsWith") return Value::ofBool(endsWith(text, wanted));
  if (name == "contains") return Value::ofBool(text.contains(wanted));
  if (name == "indexOf") return position(text.find(wanted));
  if (name == "lastIndexOf") return position(text.rfind(wanted));
  if (name == "compareTo" && text.compare(wanted) == 0) return Value::ofInt(0);
  if (name == "compareTo") {
    const auto [a, b] = std::mismatch(text.begin(), text.end(), wanted.begin(), wanted.end());
    return Value::ofInt(a != text.end() && b != wanted.end() ? *a - *b
                                                             : static_cast<int32_t>(text.size() - wanted.size()));
  }
  return {};
}

Value callString(const Call& call, Arena& arena) {
  const StringRef name = call.name;
  const StringRef text = call.arguments[0].text();
  const ArrayRef<Value> rest = call.arguments.drop_front();
  if (!llvm::all_of(text, [](char byte) { return llvm::isASCII(byte); })) return {};
  if (name == "toString" || name == "intern" || (name == "valueOf" && rest.empty())) return call.arguments[0];
  if (name == "trim") return Value::ofText(text.trim());
  if (name == "length") return Value::ofInt(static_cast<int32_t>(text.size()));
  if (name == "isEmpty") return Value::ofBool(text.empty());
  if (name == "toLowerCase") return makeText(text.lower(), arena);
  if (name == "hashCode") {
    uint32_t hash = 0;
    for (const char byte : text) hash = hash * 31 + byte;
    return Value::ofInt(static_cast<int32_t>(hash));
  }
  if (rest.empty()) return {};
  if (name == "charAt" || name == "substring") {
    const auto within = [&](const Value& index) {
      return index.is(Kind::Int) && static_cast<uint32_t>(index.number()) <= text.size();
    };
    if (!llvm::all_of(rest, within)) return {};
    const StringRef part = text.slice(rest[0].number(), rest.size() > 1 ? rest[1].number() : text.size());
    return name == "substring" ? Value::ofText(part) : part.empty() ? Value() : Value::ofInt(part.front());
  }
  const std::optional<std::string> first = spelled(rest[0], "C");
  if (!first) return {};
  if (name == "concat") return makeText(text + *first, arena);
  if (name == "split") return rest.size() == 1 ? split(text, *first, arena) : Value();
  if (name == "replace") {
    const std::optional<std::string> second = spelled(rest.back(), "C");
    if (!second || first->empty()) return {};
    SmallVector<StringRef, 8> parts;
    text.split(parts, *first);
    return makeText(llvm::join(parts, *second), arena);
  }
  return searchString(name, text, *first, rest.drop_front());
}

Value callBuilder(const Call& call, Arena& arena) {
  const Value& builder = call.arguments[0];
  const bool isNew = call.name == "<init>";
  if (isNew && (call.descriptor == "()V" || call.descriptor == "(I)V")) return Value::ofText("").as(Kind::Builder);
  if (call.name == "toString" && builder.is(Kind::Builder)) return builder.as(Kind::Text);
  if ((isNew || (call.name == "append" && builder.is(Kind::Builder))) && call.arguments.size() == 2) {
    if (const std::optional<std::string> part = spelled(call.arguments[1], firstParameter(call.descriptor))) {
      const Value joined = makeText((isNew ? "" : builder.text()) + *part, arena);
      if (joined.is(Kind::Text)) return joined.as(Kind::Builder);
    }
  }
  return {};
}

Value callBox(StringRef type, const Call& call) {
  const Value& operand = call.arguments[0];
  const bool isWhole = type == "Integer" || type == "Boolean";
  if (call.arguments.size() != 1) return {};
  if (operand.is(Kind::Boxed) && isWhole && (call.name == "intValue" || call.name == "booleanValue"))
    return Value::ofInt(operand.number());
  if (operand.is(Kind::Int) && isWhole && call.name == "valueOf") return operand.as(Kind::Boxed);
  if (!operand.is(Kind::Text)) return {};
  if (int32_t number = 0; type == "Integer" && !operand.text().getAsInteger(10, number)) {
    return call.name == "parseInt"  ? Value::ofInt(number)
           : call.name == "valueOf" ? Value::ofNumber(Kind::Boxed, number)
                                    : Value();
  }
  if (double real = 0; (call.name == "parseDouble" || call.name == "parseFloat") && !operand.text().getAsDouble(real)) {
    return Value::ofReal(type == "Float" ? static_cast<float>(real) : real);
  }
  return {};
}

/// A known result depends on the operands' tests; an unknown one still comes from their parameters.
Value from(Value result, ArrayRef<Value> operands) {
  for (const Value& operand : operands) {
    result = result.because(operand.test);
    if (result.is(Kind::Unknown) || result.is(Kind::NonNull)) result.extent |= operand.parameters();
  }
  return result;
}

}  // namespace

std::optional<Value> callTextMethod(const Call& call, Arena& arena) {
  const StringRef type = call.declarer.name.text().drop_front(call.declarer.name.package().text().size() + 1);
  if (call.arguments.empty()) return std::nullopt;
  if (type == "String") {
    const bool isOnText = call.arguments[0].is(Kind::Text) && call.name != "format" && call.name != "join";
    return from(isOnText ? callString(call, arena) : Value(), call.arguments);
  }
  if (type == "StringBuilder" || type == "StringBuffer") {
    const Value result = callBuilder(call, arena);
    return from(!result.isKnown() && call.name == "<init>" ? Value::of(Kind::NonNull) : result, call.arguments);
  }
  if (type == "Integer" || type == "Boolean" || type == "Float" || type == "Double")
    return from(callBox(type, call), call.arguments);
  return std::nullopt;
}

Value concatenation(const ClassFile& file, unsigned poolIndex, ArrayRef<Value> arguments, Arena& arena) {
  const unsigned bootstrap = file.pool.first(poolIndex);
  if (file.pool.memberName(poolIndex) != "makeConcatWithConstants" || bootstrap >= file.bootstrapMethods.size())
    return {};
  constexpr char kArgumentMark = 1;
  constexpr char kConstantMark = 2;
  StringRef types = file.pool.memberDescriptor(poolIndex).drop_front();
  ArrayRef<Value> rest = arguments;
  std::string text;
  for (const char character : file.pool.text(file.bootstrapMethods[bootstrap].argument(0))) {
    if (character != kArgumentMark && character != kConstantMark) {
      text += character;
      continue;
    }
    const auto part =
        character == kArgumentMark && !rest.empty() ? spelled(rest.front(), takeType(types)) : std::nullopt;
    if (!part) return from(Value::of(Kind::NonNull), arguments);
    text += *part;
    rest = rest.drop_front();
  }
  return from(makeText(text, arena), arguments);
}

}  // namespace classlint::flow
