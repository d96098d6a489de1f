#include "analyzer/flow/guessing/named_classes.h"

#include "analyzer/linking/services.h"

namespace classlint {
namespace {

/// The one without parameters, or else the only one.
Member likelyConstructor(const Class& subject) {
  if (const Member plain = declaredMethod(subject, memberKey("<init>", "()V"))) return plain;
  Member found;
  for (unsigned index = 0; index < subject.methods().size(); ++index) {
    const Member method = Member::method(subject, index);
    if (method.access.isConstructor() && std::exchange(found, method)) return {};
  }
  return found;
}

}  // namespace

void NamedClasses::add(const Class* named) {
  if (named == nullptr || named->jdk || named->fault() != nullptr ||
      named->access().has(kAccAbstract | kAccInterface | kAccEnum) || !seen_.insert(named).second)
    return;
  named->forEachSupertype([&](const Class& supertype) {
    if (const auto [known, added] = bySupertype_.try_emplace(&supertype, named); !added) known->second = nullptr;
  });
}

Member NamedClasses::onlyConstructorOf(const Class& type) {
  const std::vector<Provider> providers = findProviders(type, type.loader, resolver_);
  if (!providers.empty()) return providers.size() == 1 ? providers.front().constructor : Member();

  while (literalsRead_ < graph_.literals.size()) add(graph_.literals[literalsRead_++]);
  while (spellingsRead_ < graph_.spellings.size()) {
    const auto& [place, text] = graph_.spellings[spellingsRead_++];
    add(resolver_.load(*place.owner, slashed(text)));
  }
  const Class* only = bySupertype_.lookup(&type);
  return only != nullptr ? likelyConstructor(*only) : Member();
}

}  // namespace classlint
