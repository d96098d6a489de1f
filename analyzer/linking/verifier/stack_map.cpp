#include "analyzer/linking/verifier/stack_map.h"

namespace classlint::verifier {
namespace {

/// Appends one verification_type_info, and says how many slots it takes.
uint8_t readType(ByteReader& reader, const ConstantPool& pool, llvm::SmallVectorImpl<Type>& types) {
  enum : uint8_t { kDouble = 3, kLong, kNull, kUninitializedThis, kObject, kUninitialized };
  switch (reader.u1()) {
    case kDouble:
    case kLong: types.append(2, Type()); return 2;
    case kNull: types.push_back(Type::null()); break;
    case kUninitializedThis: types.push_back(Type::uninitialized(Type::kThis)); break;
    case kObject: types.push_back(Type::named(pool.text(reader.u2()))); break;
    case kUninitialized: types.push_back(Type::uninitialized(reader.u2())); break;
    default: types.emplace_back();
  }
  return 1;
}

}  // namespace

bool StackMap::decode(ArrayRef<uint8_t> attribute, const ConstantPool& pool, ArrayRef<Type> parameters,
                      StringRef descriptor) {
  enum : uint8_t { kSameWithItem = 64, kReserved = 128, kSameWithItemExtended = 247, kSameExtended = 251, kFull = 255 };
  entries_.clear();
  types_.clear();
  if (attribute.empty()) return true;

  SmallVector<Type, 32> locals(parameters.begin(), parameters.end());
  SmallVector<uint8_t, 32> widths;  // Of each local, since a frame chops variables and not slots.
  size_t parameterSlots = 0;
  forEachParameter(descriptor, [&](StringRef type) { parameterSlots += widths.emplace_back(slotsOf(type)); });
  if (parameterSlots < parameters.size()) widths.insert(widths.begin(), 1);

  ByteReader reader(attribute);
  Entry entry{.pc = ~0U};
  SmallVector<Type, 4> stack;
  for (unsigned count = reader.u2(); count > 0; --count) {
    const uint8_t kind = reader.u1();
    if (kind >= kReserved && kind < kSameWithItemExtended) return false;
    entry.pc += 1 + (kind < kReserved ? kind % kSameWithItem : reader.u2());
    stack.clear();
    if (kind == kFull) {
      locals.clear();
      widths.clear();
      for (unsigned n = reader.u2(); n > 0; --n) widths.push_back(readType(reader, pool, locals));
      for (unsigned n = reader.u2(); n > 0; --n) readType(reader, pool, stack);
    } else if (kind > kSameWithItemExtended) {
      for (unsigned n = kind; n < kSameExtended && !widths.empty(); ++n) locals.pop_back_n(widths.pop_back_val());
      for (unsigned n = kind; n > kSameExtended; --n) widths.push_back(readType(reader, pool, locals));
    } else if (kind >= kSameWithItem) {
      readType(reader, pool, stack);
    }
    if (reader.truncated() || types_.size() > kMostTypes) return false;
    if (kind > kSameExtended || entries_.empty()) {
      entry.localsStart = types_.size();
      types_.insert(types_.end(), locals.begin(), locals.end());
    }
    entry.localCount = locals.size();
    entry.stackStart = types_.size();
    entry.stackCount = stack.size();
    types_.insert(types_.end(), stack.begin(), stack.end());
    entries_.push_back(entry);
  }
  return true;
}

const StackMap::Entry* StackMap::at(uint32_t pc) const {
  const auto found = llvm::partition_point(entries_, [&](const Entry& entry) { return entry.pc < pc; });
  return found != entries_.end() && found->pc == pc ? &*found : nullptr;
}

}  // namespace classlint::verifier
