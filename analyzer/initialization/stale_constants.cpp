#include "analyzer/initialization/stale_constants.h"

#include <bit>
#include <charconv>

#include <llvm/ADT/StringExtras.h>

#include "analyzer/linking/constants.h"

namespace classlint {
namespace {

std::string valueOf(const MemberInfo& field, const ClassBody& body) {
  const ConstantPool& pool = body.file.pool;
  if (pool.tag(field.constantValue) == Tag::String) return format("\"{0}\"", pool.text(field.constantValue));
  const uint64_t bits = pool.bits(field.constantValue);
  const auto real = [](auto number) {
    std::array<char, 32> text{};
    return std::string(text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr);
  };
  const StringRef type = body.descriptorOf(field);
  if (type == "Z") return bits != 0 ? "true" : "false";
  if (type == "C" && bits < 128 && llvm::isPrint(static_cast<char>(bits))) return {'\'', static_cast<char>(bits), '\''};
  if (type == "F") return real(std::bit_cast<float>(static_cast<uint32_t>(bits)));
  if (type == "D") return real(std::bit_cast<double>(bits));
  return std::to_string(type == "J" ? static_cast<int64_t>(bits) : static_cast<int32_t>(bits));
}

/// Two copies of a class, and the constants in which they differ, by field of the hidden one.
struct Disagreement {
  Shadow shadow;
  std::map<uint32_t, StaleConstant> constants;
};

Disagreement compareConstants(const Shadow& shadow, const Loaders& loaders) {
  const ClassBody& hidden = loaders.body(*shadow.hidden);
  const ClassBody& winner = loaders.body(*shadow.winner);
  llvm::StringMap<const MemberInfo*> loaded;
  for (const MemberInfo& field : winner.file.fields) {
    if ((field.flags & kAccStatic) != 0) loaded[winner.nameOf(field)] = &field;
  }
  Disagreement found{shadow};
  for (uint32_t index = 0; index < hidden.file.fields.size(); ++index) {
    const MemberInfo& field = hidden.file.fields[index];
    const MemberInfo* other = field.constantValue != 0 ? loaded.lookup(hidden.nameOf(field)) : nullptr;
    if (other == nullptr || (field.flags & kAccPrivate) != 0) continue;
    StaleConstant constant{shadow, hidden.nameOf(field), hidden.descriptorOf(field), valueOf(field, hidden),
                           other->constantValue != 0 ? valueOf(*other, winner) : ""};
    if (constant.inlined != constant.loaded) found.constants.emplace(index, std::move(constant));
  }
  return found;
}

/// `isOnlyMentioned` says that the user names the class without using it, as a compiler leaves it after inlining.
void addUses(const Class& user, bool isOnlyMentioned, Disagreement& disagreement, const Loaders& loaders) {
  const ClassBody& winner = loaders.body(*disagreement.shadow.winner);
  const std::vector<InlinedConstant> current = findInlinedConstants(user, *disagreement.shadow.winner, loaders);
  const bool isOwnArchive = user.element == disagreement.shadow.hidden->element;
  for (const InlinedConstant& use : findInlinedConstants(user, *disagreement.shadow.hidden, loaders)) {
    const auto known = disagreement.constants.find(use.field);
    if (known == disagreement.constants.end()) continue;
    StaleConstant& constant = known->second;
    // The value may as well come from the copy that loads, or be a small number that is there for another reason.
    const auto explains = [&](const InlinedConstant& other) {
      const MemberInfo& field = winner.file.fields[other.field];
      if (other.place == use.place) return valueOf(field, winner).size() >= constant.inlined.size();
      return winner.nameOf(field) == constant.name && (other.isDistinctive || !use.isDistinctive) &&
             !StringRef(constant.inlined).contains(StringRef(constant.loaded).trim('"'));
    };
    if (!isOwnArchive && llvm::any_of(current, explains)) continue;
    // A class that reads the field was compiled against a copy in which it is no constant.
    const MemberKey key = memberKey(constant.name, constant.descriptor);
    if (llvm::any_of(user.model().memberReferences, [&](const MemberReference& read) { return read.key() == key; }))
      continue;
    const ClassFile& file = loaders.body(user).file;
    const bool isTiny = file.code(file.methods[use.place.method]).bytes[use.place.pc] < kBipush;
    if (isOnlyMentioned || !isTiny) constant.uses.push_back(use.place);
  }
}

}  // namespace

std::vector<StaleConstant> findStaleConstants(const Analysis& analysis) {
  const Loaders& loaders = analysis.loaders();
  std::vector<Disagreement> disagreements;
  llvm::DenseMap<const Class*, SmallVector<size_t, 1>> byWinner;
  for (const Shadow& shadow : analysis.shadowing().shadows()) {
    if (shadow.winner == nullptr || shadow.winner->jdk) continue;
    const ClassModel& hidden = loaders.modelOf(*shadow.hidden);
    if (!hidden.hasConstant || loaders.workspace().areIdentical(*shadow.hidden->source, *shadow.winner->source))
      continue;
    Disagreement found = compareConstants(shadow, loaders);
    if (found.constants.empty()) continue;
    byWinner[shadow.winner].push_back(disagreements.size());
    disagreements.push_back(std::move(found));
  }
  llvm::DenseSet<std::pair<const Class*, const Class*>> seen;
  for (const auto [user, holder, isBare] : analysis.linkage().copiedConstants) {
    if (!seen.insert({user, holder}).second) continue;
    for (const size_t index : byWinner.lookup(holder)) addUses(*user, isBare, disagreements[index], loaders);
  }
  std::vector<StaleConstant> stale;
  for (Disagreement& disagreement : disagreements) {
    for (StaleConstant& constant : llvm::make_second_range(disagreement.constants)) {
      if (!constant.uses.empty()) stale.push_back(std::move(constant));
    }
  }
  return stale;
}

}  // namespace classlint
