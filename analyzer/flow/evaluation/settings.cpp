#include "analyzer/flow/evaluation/settings.h"

#include "analyzer/flow/method_code.h"

namespace classlint::flow {

void Settings::noteCall(MemberKey method, const Value& argument, const Class* madeAs) {
  for (const int32_t value : {0, 1}) {
    if (!argument.is(Value::Kind::Int) || argument.number() == value) given_[value][method].insert(madeAs);
  }
}

std::optional<bool> Settings::valueOf(const Member& field, ArrayRef<const Class*> instantiated) {
  if (!field.access.isPrivate()) return std::nullopt;
  const auto [place, added] = known_.try_emplace({field.owner, field.index});
  std::optional<Setting>& setting = place->second;
  if (added) setting = examine(field);
  if (!setting) return std::nullopt;
  SmallVector<const Class*, 4> changers;
  for (const MemberKey setter : setting->setters)
    llvm::append_range(changers, given_[setting->initial ? 0 : 1].lookup(setter));
  const auto keepsIt = [&](const Class* type) {
    return type->isSubclassOf(*field.owner) &&
           llvm::none_of(changers, [&](const Class* changer) { return type->isSubclassOf(*changer); });
  };
  const bool isKept =
      changers.empty() || (!llvm::is_contained(changers, nullptr) && llvm::any_of(instantiated, keepsIt));
  return isKept ? std::optional(setting->initial) : std::nullopt;
}

std::optional<Settings::Setting> Settings::examine(const Member& field) const {
  const Class& owner = *field.owner;
  const ClassBody& body = loaders_.body(owner);
  // The classes of a nest can assign each other's private fields.
  const MemberKey key = owner.fields().key(field.index);
  const auto assigns = [&](Name mate) {
    const Class* other = mate != owner.name ? loaders_.locate(owner.loader, mate) : nullptr;
    return other != nullptr && llvm::any_of(loaders_.modelOf(*other).memberReferences, [&](const MemberReference& use) {
             return use.use == Use::PutField && use.key() == key;
           });
  };
  if (assigns(owner.model().nestHost) || llvm::any_of(owner.model().nestMembers, assigns)) return std::nullopt;
  Setting setting;
  std::array<bool, 2> startsAs{};
  for (unsigned index = 0; index < owner.methods().size(); ++index) {
    const MethodCode code(Member::method(owner, index), loaders_);
    const bool isConstructor = code.method().access.isConstructor();
    bool staysFalse = isConstructor;
    for (const Instruction at : code.instructions()) {
      const bool isStore = at.opcode() == kPutfield && body.symbols[at.poolIndex()].key() == key;
      if (at.opcode() == kInvokespecial && body.symbols[at.poolIndex()].isConstructor != 0 &&
          body.symbols[at.poolIndex()].type == owner.name)
        staysFalse = false;
      if (!isStore) continue;
      const MethodCode::Origin value = code.operandsOf(at.pc).back();
      const Instruction constant = code.at(value);
      if (isConstructor && constant && constant.in(kIconst0, Opcode(kIconst0 + 1)) && code.isInevitable(value)) {
        startsAs[constant.opcode() - kIconst0] = true;
        staysFalse = false;
      } else if (!isConstructor && value == MethodCode::kParameter + 1 &&
                 startsWith(body.descriptorOf(body.file.methods[index]), "(Z)")) {
        setting.setters.push_back(owner.methods().key(index));
      } else {
        return std::nullopt;
      }
    }
    startsAs[0] |= staysFalse;
  }
  setting.initial = startsAs[1];
  return startsAs[0] != startsAs[1] ? std::optional(setting) : std::nullopt;
}

}  // namespace classlint::flow
