#include "analyzer/classfile/summarizer.h"

#include <bit>

#include "model/descriptor.h"
#include "model/hash.h"

namespace classlint {
namespace {

constexpr unsigned kNoSlot = 0xFFFF;
constexpr unsigned kIsArray = 1 << 17;

const uint64_t kConstructorHash = hashOf("<init>");
const uint64_t kInitializerHash = hashOf("<clinit>");

/// The uses that a pool entry of each kind may be the operand of (JVMS 4.9.1).
constexpr auto kSuitableUses = [] {
  constexpr UseSet kEitherMethod = only(Use::InvokeStatic) | only(Use::InvokeSpecial);
  std::array<UseSet, static_cast<size_t>(Tag::Package) + 1> uses{};
  uses.fill(only(Use::Literal));
  uses[static_cast<size_t>(Tag::Class)] = static_cast<UseSet>(~kMemberUses);
  uses[static_cast<size_t>(Tag::Field)] = only(Use::InvokeVirtual) - 1;
  uses[static_cast<size_t>(Tag::Method)] = kEitherMethod | only(Use::InvokeVirtual);
  uses[static_cast<size_t>(Tag::InterfaceMethod)] = kEitherMethod | only(Use::InvokeInterface);
  return uses;
}();

[[gnu::noinline]] uint64_t hashOutOfLine(StringRef text) { return hashOf(text); }

}  // namespace

const ClassModel& Summarizer::unreadable(StringRef reason) {
  return arena_.make<ClassModel>(
      ClassModel{.defect = ClassModel::Defect::Unreadable, .defectReason = arena_.copy(reason)});
}

const ClassModel& Summarizer::summarize(StringRef bytes, bool withReferences) {
  auto& model = arena_.make<ClassModel>();
  if (Error error = read(bytes, withReferences, model)) {
    model = {.defect = ClassModel::Defect::Malformed, .defectReason = arena_.copy(llvm::toString(std::move(error)))};
  }
  model.major = file_.major;
  model.minor = file_.minor;
  return model;
}

Error Summarizer::parse(StringRef bytes) {
  if (Error error = file_.parse(bytes, lists_)) return error;
  memo_.assign(file_.pool.size(), 0);
  return file_.pool.checkReferences(lists_);
}

Error Summarizer::read(StringRef bytes, bool withReferences, ClassModel& model) {
  if (Error error = parse(bytes)) return error;
  if (withReferences) {
    hashTexts();
    // The names arrive from memory while the code is read.
    for (const unsigned index : lists_[PoolLists::kClasses])
      names_.prefetchFor(hashOfUtf8(file_.pool.knownIndices(index).first));
    if (Error error = operands_.scan(file_)) return error;
  }
  readDeclarations(model);
  return withReferences ? readReferences(model) : Error::success();
}

/// Hashing the few short texts that are not needed is cheaper than asking which those are.
[[gnu::flatten]] void Summarizer::hashTexts() {
  for (unsigned kind = PoolLists::kFirstUtf8; kind < PoolLists::kLongUtf8; ++kind) {
    for (const unsigned index : lists_[kind]) memo_[index] = hashOf(file_.pool.knownUtf8(index));
  }
}

inline uint64_t Summarizer::hashOfUtf8(unsigned index) {
  uint64_t& hash = memo_[index];
  if (hash == 0) [[unlikely]]
    hash = hashOutOfLine(file_.pool.knownUtf8(index));
  return hash;
}

inline MemberKey Summarizer::keyOf(unsigned memberEntry) {
  const auto [name, descriptor] = file_.pool.knownIndices(file_.pool.knownIndices(memberEntry).second);
  return memberKey(hashOfUtf8(name), hashOfUtf8(descriptor));
}

inline Name Summarizer::nameOf(unsigned classEntry) {
  const unsigned text = file_.pool.knownIndices(classEntry).first;
  return names_.intern(file_.pool.knownUtf8(text), hashOfUtf8(text));
}

ArrayRef<Name> Summarizer::namesOf(ArrayRef<uint16_t> classEntries) {
  const llvm::MutableArrayRef<Name> names = arena_.array<Name>(classEntries.size());
  for (size_t n = 0; n < names.size(); ++n) {
    if (file_.pool.tag(classEntries[n]) == Tag::Class) names[n] = nameOf(classEntries[n]);
  }
  return names;
}

SymbolTable Summarizer::symbols() {
  const ArrayRef<uint16_t> classes = lists_[PoolLists::kClasses];
  const ArrayRef<uint16_t> members = lists_[PoolLists::kMembers];
  const llvm::MutableArrayRef<uint16_t> positions =
      arena_.array<uint16_t>(1 + std::max(classes.back(), members.empty() ? classes.back() : members.back()));
  const llvm::MutableArrayRef<Symbol> symbols = arena_.array<Symbol>(1 + classes.size() + members.size());
  uint16_t count = 0;
  for (const unsigned index : classes) {
    Symbol& symbol = symbols[positions[index] = ++count];
    const StringRef text = file_.pool.text(index);
    symbol.isArray = startsWith(text, "[") ? 1 : 0;
    if (const StringRef name = classOfConstant(text); !name.empty())
      symbol.type = symbol.isArray != 0 ? names_.intern(name) : nameOf(index);
  }
  for (const unsigned index : members) {
    Symbol& symbol = symbols[positions[index] = ++count];
    symbol = symbols[positions[file_.pool.knownIndices(index).first]];
    describeMember(index, symbol);
  }
  return {positions, symbols.data()};
}

void Summarizer::describeMember(unsigned memberEntry, Symbol& symbol) {
  const ConstantPool& pool = file_.pool;
  const auto [name, descriptor] = pool.knownIndices(pool.knownIndices(memberEntry).second);
  symbol.keyBits = keyOf(memberEntry) >> 16;
  const StringRef type = pool.knownUtf8(descriptor);
  if (pool.knownTag(memberEntry) == Tag::Field) {
    symbol.holdsReference = isReferenceType(type) ? 1 : 0;
    symbol.holdsFlag = type == "Z" || type == "Ljava/lang/Boolean;" ? 1 : 0;
    symbol.valueSlots = slotsOf(type);
  } else {
    const MethodSlots slots = slotsOfMethod(type);
    symbol.parameterSlots = std::min<size_t>(slots.parameters, UINT8_MAX);
    symbol.valueSlots = slots.result;
    symbol.isInterfaceMethod = pool.knownTag(memberEntry) == Tag::InterfaceMethod ? 1 : 0;
    symbol.isConstructor = memo_[name] == kConstructorHash ? 1 : 0;
  }
}

void Summarizer::readDeclarations(ClassModel& model) {
  model.fields = tableOf(file_.fields);
  model.methods = tableOf(file_.methods);
  model.access = {file_.flags};
  model.name = nameOf(file_.thisClass);
  if (file_.superclass != 0) model.superclass = nameOf(file_.superclass);
  model.interfaces = namesOf(file_.interfaces);

  for (unsigned index = 0; index < file_.methods.size(); ++index) {
    const MemberInfo& method = file_.methods[index];
    const bool isInitializer = memo_[method.name] == kInitializerHash;
    model.hasInitializer |= isInitializer;
    model.hasAbstractMethod |= Access{method.flags}.isAbstract();
    const bool isFinal = (method.flags & (kAccFinal | kAccStatic | kAccPrivate)) == kAccFinal;
    model.finalMethods.bits |= KeyFilter::of(model.methods.key(index)).bits * uint64_t{isFinal};
    model.hasConcreteInstanceMethod |= ((method.flags & (kAccStatic | kAccAbstract)) | int{isInitializer}) == 0;
  }
  model.hasConstant = llvm::any_of(file_.fields, [](const MemberInfo& field) {
    return field.constantValue != 0 && (field.flags & kAccPrivate) == 0;
  });
  constexpr unsigned kFirstNestMajor = 55;
  const auto host = file_.major >= kFirstNestMajor ? file_.attribute("NestHost") : std::nullopt;
  model.nestHost = host ? names_.intern(file_.pool.text(ByteReader(*host).u2())) : model.name;
  if (file_.major >= kFirstNestMajor && !host) model.nestMembers = namesOf(file_.indexList("NestMembers"));
  constexpr unsigned kFirstSealedMajor = 61;
  model.isSealed = file_.major >= kFirstSealedMajor && file_.attribute("PermittedSubclasses").has_value();
}

MemberTable Summarizer::tableOf(ArrayRef<MemberInfo> members) {
  members_.clear();
  for (const MemberInfo& member : members) {
    const uint64_t name = hashOfUtf8(member.name);
    const int initializers = int{name == kConstructorHash} + int{name == kInitializerHash};
    members_.push_back(memberKey(name, hashOfUtf8(member.descriptor)) | (member.flags & ~kAccInitializer) |
                       initializers * kAccInitializer);
  }
  return {members_, arena_};
}

bool Summarizer::writesFinalLate(const ClassModel& model) {
  constexpr unsigned kFirstStrictMajor = 53;
  return file_.major >= kFirstStrictMajor && model.fields.size() != 0 &&
         operands_.anyFieldWrite([&](unsigned index, unsigned method) {
           if (file_.pool.tag(index) != Tag::Field) return false;
           const std::optional<unsigned> field = model.fields.find(keyOf(index));
           if (!field || !model.fields.access(*field).isFinal()) return false;
           return memo_[file_.methods[method].name] !=
                  (model.fields.access(*field).isStatic() ? kInitializerHash : kConstructorHash);
         });
}

[[gnu::flatten]] Error Summarizer::readReferences(ClassModel& model) {
  if (Error error = checkUses()) return error;
  model.writesFinalLate = writesFinalLate(model);
  topLevel_ = topLevelOf(file_.name());
  firstNumber_ += classNames_.size();
  earlierInBucket_.clear();
  classNames_.clear();
  classUses_.clear();
  references_.clear();

  sortMembers(model);
  addClasses();
  for (const unsigned index : foreign_) {
    for (UseSet left = operands_.uses()[index]; left != 0; left &= left - 1)
      addMember(index, static_cast<Use>(std::countr_zero(left)), false);
  }
  addCompoundConstants(model);

  model.classNames = arena_.copy<Name>(classNames_);
  model.classUses = arena_.copy<UseSet>(classUses_).data();
  model.memberReferences = arena_.copy<MemberReference>(references_);
  return Error::success();
}

Error Summarizer::checkUses() {
  const ArrayRef<UseSet> uses = operands_.uses();
  for (const PoolLists::Kind kind :
       {PoolLists::kClasses, PoolLists::kMembers, PoolLists::kTexts, PoolLists::kCompound}) {
    for (const unsigned index : lists_[kind]) {
      if ((uses[index] & ~kSuitableUses[static_cast<size_t>(file_.pool.knownTag(index))]) != 0)
        return failure("Illegal type at constant pool entry {0}", index);
    }
  }
  return Error::success();
}

void Summarizer::sortMembers(const ClassModel& model) {
  const llvm::MutableArrayRef<UseSet> uses = operands_.uses();
  const ArrayRef<uint16_t> members = lists_[PoolLists::kMembers];
  own_.resize(members.size());
  foreign_.resize(members.size());
  size_t owned = 0;
  size_t others = 0;
  // Counted, not branched on.
  for (const unsigned index : members) {
    const unsigned owner = file_.pool.knownIndices(index).first;
    const auto isUsed = static_cast<size_t>(uses[index] != 0);
    const auto isOwn = static_cast<size_t>(owner == file_.thisClass);
    own_[owned] = foreign_[others] = index;
    owned += isUsed & isOwn;
    others += isUsed & ~isOwn;
    uses[owner] |= uses[index] & (isOwn - 1);
  }
  for (const unsigned index : ArrayRef<uint16_t>(own_).take_front(owned)) {
    if (!declares(index, keyOf(index), uses[index], model)) foreign_[others++] = index;
  }
  foreign_.resize(others);
}

inline bool Summarizer::declares(unsigned memberEntry, MemberKey key, UseSet uses, const ClassModel& model) const {
  const Tag tag = file_.pool.knownTag(memberEntry);
  const MemberTable& table = tag == Tag::Field ? model.fields : model.methods;
  const std::optional<unsigned> own = table.find(key);
  return own && tag != (model.access.isInterface() ? Tag::Method : Tag::InterfaceMethod) &&
         (uses & (table.access(*own).isStatic() ? ~kStaticUses : kStaticUses)) == 0;
}

void Summarizer::addClasses() {
  for (const unsigned index : lists_[PoolLists::kClasses]) {
    const UseSet uses = operands_.uses()[index];
    if (uses == 0 && !isWorthMentioning(file_.pool.knownUtf8(file_.pool.knownIndices(index).first))) continue;
    if (const unsigned slot = slotOfClassEntry(index); slot != kNoSlot) classUses_[slot] |= uses & ~kMemberUses;
  }
}

void Summarizer::addCompoundConstants(const ClassModel& model) {
  const auto add = [&](const Reference& reference) {
    const unsigned index = reference.index;
    if (!isMemberUse(reference.use)) {
      const unsigned slot = index != 0 ? slotOfClassEntry(index) : slotOfClass(reference.className);
      if (slot != kNoSlot) classUses_[slot] |= only(reference.use);
      return;
    }
    if ((std::exchange(memo_[index], memo_[index] | only(reference.use)) & only(reference.use)) != 0) return;
    const bool isOwn = file_.pool.knownIndices(index).first == file_.thisClass &&
                       isFieldUse(reference.use) == (file_.pool.knownTag(index) == Tag::Field);
    if (!isOwn || !declares(index, keyOf(index), only(reference.use), model)) addMember(index, reference.use, true);
  };
  for (const unsigned index : lists_[PoolLists::kCompound]) {
    if (operands_.uses()[index] != 0) forEachReferenceInConstant(file_, index, add);
  }
}

inline void Summarizer::addMember(unsigned index, Use use, bool asHandle) {
  const ConstantPool& pool = file_.pool;
  const auto [owner, nameAndType] = pool.knownIndices(index);
  const unsigned slot = slotOfClassEntry(owner);
  if (slot == kNoSlot) return;
  // An array has only Object's members.
  if ((memo_[owner] & kIsArray) != 0) {
    classUses_[slot] |= only(Use::Array);
    return;
  }
  const MemberKey key = keyOf(index);
  // Construct follows InvokeSpecial.
  const int constructs = int{use == Use::InvokeSpecial} & int{!asHandle} &
                         int{memo_[pool.knownIndices(nameAndType).first] == kConstructorHash};
  use = static_cast<Use>(static_cast<int>(use) + constructs);
  classUses_[slot] |= only(use);
  references_.push_back(MemberReference::of(key, slot, use, pool.knownTag(index) == Tag::InterfaceMethod, asHandle));
}

/// Whether a Class entry that no instruction uses may stand for an inlined constant of another top-level class.
bool Summarizer::isWorthMentioning(StringRef name) const {
  const bool isOfOwnTopLevel =
      startsWith(name, topLevel_) && (name.size() == topLevel_.size() || name[topLevel_.size()] == '$');
  return !isOfOwnTopLevel && !startsWith(name, "java/") && !startsWith(name, "[");
}

inline unsigned Summarizer::slotOfClassEntry(unsigned index) {
  if (memo_[index] == 0) {
    const StringRef text = file_.pool.knownUtf8(file_.pool.knownIndices(index).first);
    memo_[index] =
        1 + (text.empty() || text.front() == '[' ? kIsArray + slotOfClass(classOfType(text)) : slotOf(nameOf(index)));
  }
  return (memo_[index] - 1) & kNoSlot;
}

unsigned Summarizer::slotOfClass(StringRef text) { return text.empty() ? kNoSlot : slotOf(names_.intern(text)); }

inline unsigned Summarizer::slotOf(Name name) {
  size_t& last = lastInBucket_[name.bucket() % lastInBucket_.size()];
  for (size_t number = last; number >= firstNumber_; number = earlierInBucket_[number - firstNumber_]) {
    if (classNames_[number - firstNumber_] == name) return number - firstNumber_;
  }
  if (classNames_.size() == kNoSlot) return kNoSlot;
  earlierInBucket_.push_back(std::exchange(last, firstNumber_ + classNames_.size()));
  classNames_.push_back(name);
  classUses_.push_back(0);
  return classNames_.size() - 1;
}

}  // namespace classlint
