#include "analyzer/linking/verifier/hierarchy_checks.h"

namespace classlint::verifier {

const Class* HierarchyChecks::load(Type type) {
  if (type.name() == subject_.name.text()) return &subject_;
  const Name name = resolver_.loaders().intern(type.name());
  const Class* found = resolver_.load(subject_.loader, name);
  if (loaded_.insert(name).second) {
    if (found == nullptr) {
      report(Fault::absent(name, subject_));
    } else {
      result_.loads.push_back({found, place_});
    }
  }
  return found != nullptr && found->fault() == nullptr && !found->isAssumed() ? found : nullptr;
}

void HierarchyChecks::report(const Fault& fault) {
  const bool isKnown = llvm::any_of(result_.faults, [&](const Occurrence& known) {
    return known.fault.kind == fault.kind && known.fault.type == fault.type && known.fault.target == fault.target &&
           known.fault.other == fault.other;
  });
  if (!isKnown) result_.faults.push_back({fault, Occurrence::When::Linking, place_});
}

void HierarchyChecks::checkAssignment(Type from, Type to, FaultKind kind) {
  while (from.isArray() && to.isArray()) {
    from = from.component();
    to = to.component();
  }
  if (!from.isReference() || !to.isReference() || to.isObject() || to.isArray() || from == to) return;
  // The target is loaded even if it is an interface, and any class may then stand for it.
  const Class* target = load(to);
  if (target == nullptr || target->isInterface() || from.isArray()) return;
  const Class* source = load(from);
  if (source == nullptr || source->isOpaque() || source->isSubclassOf(*target)) return;
  Fault fault{.kind = kind,
              .error = JvmError::Verify,
              .type = subject_.name,
              .user = &subject_,
              .target = target,
              .other = source};
  if (kind == FaultKind::BadProtectedAccess) {
    fault.member = protectedMember_;
    fault.descriptor = protectedDescriptor_;
  }
  report(fault);
}

const Class* HierarchyChecks::superclassNamedBy(const Symbol& member) const {
  const Class* owner = member.isArray == 0 ? subject_.superclass() : nullptr;
  while (owner != nullptr && owner->name != member.type) owner = owner->superclass();
  return owner;
}

void HierarchyChecks::checkProtected(const ClassBody& body, unsigned member, Type receiver) {
  if (!receiver.isReference() || receiver.isArray() || receiver.name() == subject_.name.text()) return;
  const ConstantPool& pool = body.file.pool;
  const Class& owner = *superclassNamedBy(body.symbols[member]);
  const MemberKey key = body.symbols[member].key();
  const Member found = pool.tag(member) == Tag::Field ? lookUpField(owner, key) : lookUpMethod(owner, key);
  if (!found || !found.access.isProtected() || found.owner->sharesPackageWith(subject_)) return;
  protectedMember_ = pool.memberName(member);
  protectedDescriptor_ = pool.memberDescriptor(member);
  checkAssignment(receiver, Type::named(subject_.name.text()), FaultKind::BadProtectedAccess);
}

Type HierarchyChecks::merge(Type value, Type earlier) {
  if (value == earlier || (value.kind == Type::Kind::Null && earlier.isReference())) return earlier;
  if (earlier.kind == Type::Kind::Null && value.isReference()) return value;
  // Arrays that differ become a type that passes every check, which can miss a fault and never invents one.
  if (!value.isReference() || !earlier.isReference() || value.isArray() || earlier.isArray()) return {};
  const Type object = Type::named("java/lang/Object");
  if (value.isObject() || earlier.isObject()) return object;
  const Class* first = load(earlier);
  const Class* second = first != nullptr ? load(value) : nullptr;
  if (second == nullptr || first->isOpaque() || second->isOpaque()) return {};
  if (first->isInterface() || second->isInterface()) return object;
  while (!second->isSubclassOf(*first)) first = first->superclass();
  return Type::named(first->name.text());
}

}  // namespace classlint::verifier
