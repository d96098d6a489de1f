#include "analyzer/classfile/summarizer.h"

#include <bit>

#include "model/descriptor.h"
#include "model/hash.h"

namespace classlint {
namespace {

constexpr unsigned kNoSlot = 0xFFFF;

/// For each opcode: its use, above whether it is ldc times eight, above its length.
constexpr auto kOpcodeFacts = [] {
  std::array<uint32_t, 256> facts{};
  for (size_t opcode = 0; opcode < facts.size(); ++opcode) {
    facts[opcode] =
        uint32_t{kUseOfOpcode[opcode]} << 16 | (opcode == kLdc ? 8 : 0) << 8 | bytecode_tables::kLength[opcode];
  }
  return facts;
}();

/// Whether a pool entry of this kind may be the operand of all these uses (JVMS 4.9.1).
bool suits(Tag tag, UseSet uses) {
  constexpr UseSet kFieldUses = only(Use::InvokeVirtual) - 1;
  constexpr UseSet kMemberUses = only(Use::New) - 1;
  constexpr UseSet kEitherMethod = only(Use::InvokeStatic) | only(Use::InvokeSpecial);
  switch (tag) {
    case Tag::Class: return (uses & kMemberUses) == 0;
    case Tag::Field: return (uses & ~kFieldUses) == 0;
    case Tag::Method: return (uses & ~(kEitherMethod | only(Use::InvokeVirtual))) == 0;
    case Tag::InterfaceMethod: return (uses & ~(kEitherMethod | only(Use::InvokeInterface))) == 0;
    case Tag::None:
    case Tag::Utf8:
    case Tag::NameAndType: return false;
    default: return uses == only(Use::Literal);
  }
}

}  // namespace

const ClassModel& Summarizer::unreadable(StringRef reason) {
  return arena_.make<ClassModel>(
      ClassModel{.defect = ClassModel::Defect::Unreadable, .defectReason = arena_.copy(reason)});
}

const ClassModel& Summarizer::summarize(StringRef bytes, bool withReferences) {
  auto& model = arena_.make<ClassModel>();
  Error error = file_.parse(bytes);
  if (!error) error = file_.pool.checkReferences(referring_);
  if (!error) {
    memo_.assign(file_.pool.size(), 0);
    if (withReferences) prefetchNames();
    readDeclarations(model);
    if (withReferences) error = readReferences(model);
  }
  if (error) {
    model = {.defect = ClassModel::Defect::Malformed, .defectReason = arena_.copy(llvm::toString(std::move(error)))};
  }
  model.major = file_.major;
  model.minor = file_.minor;

  return model;
}

void Summarizer::prefetchNames() {
  for (const unsigned index : referring_) {
    if (file_.pool.knownTag(index) != Tag::Class) continue;
    const uint64_t hash = hashOfUtf8(file_.pool.knownIndices(index).first);
    if (names_.has(hash)) continue;
    names_.table().prefetchBucket(hash);
    unfamiliar_.push_back(hash);
  }
}

inline Name Summarizer::nameOf(unsigned classEntry) {
  const unsigned text = file_.pool.knownIndices(classEntry).first;
  return names_.intern(file_.pool.knownUtf8(text), hashOfUtf8(text));
}

void Summarizer::readDeclarations(ClassModel& model) {
  const ConstantPool& pool = file_.pool;
  model.fields = tableOf(file_.fields);
  model.methods = tableOf(file_.methods);
  for (const uint64_t hash : unfamiliar_) names_.table().prefetchRecord(hash);
  unfamiliar_.clear();

  model.access = {file_.flags};
  model.name = nameOf(file_.thisClass);
  if (file_.superclass != 0) model.superclass = nameOf(file_.superclass);
  const llvm::MutableArrayRef<Name> interfaces = arena_.array<Name>(file_.interfaces.size());
  for (size_t n = 0; n < interfaces.size(); ++n) interfaces[n] = nameOf(file_.interfaces[n]);
  model.interfaces = interfaces;

  for (const MemberInfo& method : file_.methods) {
    const Access access{method.flags};
    model.hasAbstractMethod |= access.isAbstract();
    model.hasFinalMethod |= access.isFinal() && !access.has(kAccStatic | kAccPrivate);
    if (pool.knownUtf8(method.name) == "<clinit>") {
      model.hasInitializer = true;
    } else {
      model.hasConcreteInstanceMethod |= !access.has(kAccStatic | kAccAbstract);
    }
  }
  model.hasConstant = llvm::any_of(file_.fields, [](const MemberInfo& field) {
    return field.constantValue != 0 && (field.flags & kAccPrivate) == 0;
  });
  constexpr unsigned kFirstNestMajor = 55;
  const auto host = file_.major >= kFirstNestMajor ? file_.attribute("NestHost") : std::nullopt;
  model.nestHost = host ? names_.intern(pool.text(ByteReader(*host).u2())) : model.name;
  constexpr unsigned kFirstSealedMajor = 61;
  model.isSealed = file_.major >= kFirstSealedMajor && file_.attribute("PermittedSubclasses").has_value();
}

MemberTable Summarizer::tableOf(ArrayRef<MemberInfo> members) {
  members_.clear();
  for (const MemberInfo& member : members) {
    const StringRef name = file_.pool.knownUtf8(member.name);
    const uint16_t initializer = name == "<init>" || name == "<clinit>" ? kAccInitializer : 0;
    members_.push_back(memberKey(hashOfUtf8(member.name), hashOfUtf8(member.descriptor)) |
                       (member.flags & ~kAccInitializer) | initializer);
  }
  return {members_, arena_};
}

Error Summarizer::readReferences(ClassModel& model) {
  const ConstantPool& pool = file_.pool;

  // One more, for the operands that are out of range.
  uses_.assign(pool.size() + 1, 0);
  for (const MemberInfo& method : file_.methods) {
    if (Error error = markUses(method, model)) return error;
  }

  topLevel_ = topLevelOf(file_.name());
  classNames_.clear();
  classUses_.clear();

  references_.clear();
  for (const unsigned index : referring_) {
    const UseSet uses = uses_[index];
    const Tag tag = pool.knownTag(index);
    if (uses == 0 ? tag != Tag::Class || !isWorthMentioning(index) : tag == Tag::String) continue;
    if (!suits(tag, uses)) return failure("Illegal type at constant pool entry {0}", index);
    if (tag == Tag::Class) {
      if (const unsigned slot = slotOfClassEntry(index); slot != kNoSlot) classUses_[slot] |= uses;
    } else if (tag >= Tag::MethodHandle) {
      forEachReferenceInConstant(file_, index, [&](const Reference& reference) { add(reference, model); });
    } else if (uses != only(Use::Literal)) {
      for (UseSet left = uses; left != 0; left &= left - 1) {
        auto use = static_cast<Use>(std::countr_zero(left));
        if (use == Use::InvokeSpecial && pool.memberName(index) == "<init>") use = Use::Construct;
        addMember(index, use, false, model);
      }
    }
  }
  model.classNames = arena_.copy<Name>(classNames_);
  model.classUses = arena_.copy<UseSet>(classUses_).data();
  model.memberReferences = arena_.copy<MemberReference>(references_);
  return Error::success();
}

Error Summarizer::markUses(const MemberInfo& method, ClassModel& model) {
  const Code code = file_.code(method);
  constexpr unsigned kFirstStrictMajor = 53;
  const UseSet checkedWrites = file_.major >= kFirstStrictMajor ? only(Use::PutField) | only(Use::PutStatic) : 0;
  UseSet* const uses = uses_.data();
  const unsigned poolSize = file_.pool.size();
  if (operands_.size() <= code.bytes.size()) operands_.resize(code.bytes.size() + 1);
  uint32_t* const operands = operands_.data();
  uint32_t* next = operands;
  const uint8_t* at = code.bytes.begin();
  while (at < code.bytes.end()) {
    // Every instruction writes an operand, and only some keep it: a branch here would be mispredicted all the time.
    // The count of handlers follows the code, so two bytes after any opcode can be read.
    const uint32_t facts = kOpcodeFacts[*at];
    *next = (facts & 0xFFFF0000) | readU2(at + 1) >> (facts >> 8 & 8);
    next += static_cast<size_t>(facts > 0xFFFF);
    uint32_t length = facts & 0xFF;
    if (length == 0) [[unlikely]] {
      length = Instruction::decode(code.bytes, at - code.bytes.begin()).length;
      if (length == 0) break;
    }
    at += length;
  }
  const bool decoded = at == code.bytes.end();
  for (const uint32_t operand : ArrayRef<uint32_t>(operands, next)) {
    const unsigned index = std::min(operand & 0xFFFF, poolSize);
    uses[index] |= operand >> 16;
    if ((operand >> 16 & checkedWrites) != 0) checkFinalWrite(index, file_.pool.utf8(method.name), model);
  }
  for (size_t n = 0; n < code.handlerCount(); ++n) {
    if (const unsigned index = code.handler(n).catchType; index != 0)
      uses[std::min(index, poolSize)] |= only(Use::Catch);
  }
  if (decoded && uses[poolSize] == 0 && uses[0] == 0) return Error::success();
  return failure("Bad instruction in method {0}", file_.pool.utf8(method.name));
}

void Summarizer::checkFinalWrite(unsigned index, StringRef methodName, ClassModel& model) {
  if (file_.pool.tag(index) != Tag::Field) return;
  const std::optional<unsigned> field = model.fields.find(keyOf(index));
  if (!field || !model.fields.access(*field).isFinal()) return;
  model.writesFinalLate |= methodName != (model.fields.access(*field).isStatic() ? "<clinit>" : "<init>");
}

void Summarizer::add(const Reference& reference, const ClassModel& model) {
  if (!isMemberUse(reference.use)) {
    const unsigned slot = reference.index != 0 ? slotOfClassEntry(reference.index) : slotOfClass(reference.className);
    if (slot != kNoSlot) classUses_[slot] |= only(reference.use);
    return;
  }
  if ((memo_[reference.index] & only(reference.use)) != 0) return;
  memo_[reference.index] |= only(reference.use);
  addMember(reference.index, reference.use, true, model);
}

inline void Summarizer::addMember(unsigned index, Use use, bool asHandle, const ClassModel& model) {
  const ConstantPool& pool = file_.pool;
  const MemberKey key = keyOf(index);
  const unsigned owner = pool.knownIndices(index).first;
  const bool interfaceTag = pool.knownTag(index) == Tag::InterfaceMethod;
  if (owner == file_.thisClass) {
    const MemberTable& table = isFieldUse(use) ? model.fields : model.methods;
    const std::optional<unsigned> own = table.find(key);
    const bool hasRightTag = isFieldUse(use) || interfaceTag == model.access.isInterface();
    if (own && hasRightTag && table.access(*own).isStatic() == isStaticUse(use)) return;
  }
  const unsigned slot = slotOfClassEntry(owner);
  if (slot == kNoSlot) return;
  // An array has only Object's members.
  const bool isArray = pool.knownUtf8(pool.knownIndices(owner).first).front() == '[';
  classUses_[slot] |= only(isArray ? Use::Array : use);
  if (!isArray) references_.push_back(MemberReference::of(key, slot, use, interfaceTag, asHandle));
}

/// Whether a Class entry that no instruction uses may stand for an inlined constant of another top-level class.
bool Summarizer::isWorthMentioning(unsigned index) const {
  const StringRef name = file_.pool.text(index);
  const bool isOfOwnTopLevel =
      startsWith(name, topLevel_) && (name.size() == topLevel_.size() || name[topLevel_.size()] == '$');
  return !isOfOwnTopLevel && !startsWith(name, "java/") && !startsWith(name, "[");
}

inline unsigned Summarizer::slotOfClassEntry(unsigned index) {
  if (memo_[index] == 0) {
    const StringRef text = file_.pool.text(index);
    memo_[index] = 1 + (text.empty() || text.front() == '[' ? slotOfClass(classOfType(text)) : slotOf(nameOf(index)));
  }
  return memo_[index] - 1;
}

unsigned Summarizer::slotOfClass(StringRef text) {
  return text.empty() ? kNoSlot : slotOf(names_.intern(text, hashOf(text)));
}

unsigned Summarizer::slotOf(Name name) {
  if (classNames_.size() == kNoSlot) return kNoSlot;
  uint16_t& slot = classSlots_[name.bucket() % classSlots_.size()];
  if (slot >= classNames_.size() || classNames_[slot] != name) {
    slot = classNames_.size();
    classNames_.push_back(name);
    classUses_.push_back(0);
  }
  return slot;
}

inline uint64_t Summarizer::hashOfUtf8(unsigned index) {
  uint64_t& hash = memo_[index];
  if (hash == 0) hash = hashOf(file_.pool.knownUtf8(index));
  return hash;
}

inline MemberKey Summarizer::keyOf(unsigned memberEntry) {
  const auto [name, descriptor] = file_.pool.knownIndices(file_.pool.knownIndices(memberEntry).second);
  return memberKey(hashOfUtf8(name), hashOfUtf8(descriptor));
}

}  // namespace classlint
