#include "analyzer/loading/comparison.h"

#include "model/descriptor.h"

namespace classlint {
namespace {

constexpr uint16_t kLinkageFlags = kAccPublic | kAccProtected | kAccStatic | kAccFinal | kAccInterface | kAccAbstract;

/// The members of `a` that are API, and that `b` lacks or has with other flags.
template <typename Visit>
void forEachOnlyIn(const MemberTable& a, const MemberTable& b, Visit&& visit) {
  for (unsigned index = 0; index < a.size(); ++index) {
    const Access access = a.access(index);
    // What a compiler adds counts only if it is public, as a bridge method is.
    if (access.isPrivate() || (access.has(kAccSynthetic) && !access.isPublic()) || access.isStaticInitializer())
      continue;
    const std::optional<unsigned> twin = b.find(a.key(index));
    if (!twin || ((access.flags ^ b.access(*twin).flags) & (kLinkageFlags | kAccPrivate)) != 0) visit(index);
  }
}

bool haveSameHeader(const ClassModel& a, const ClassModel& b) {
  return ((a.access.flags ^ b.access.flags) & kLinkageFlags) == 0 && a.superclass == b.superclass &&
         std::is_permutation(a.interfaces.begin(), a.interfaces.end(), b.interfaces.begin(), b.interfaces.end());
}

std::string modifiers(Access access) {
  std::string text = access.isPublic() ? "public " : access.isProtected() ? "protected " : "";
  if (access.isStatic()) text += "static ";
  if (access.isAbstract() && !access.isInterface()) text += "abstract ";
  if (access.isFinal()) text += "final ";
  return text;
}

std::string header(const Class& subject, const ClassModel& model) {
  std::string text =
      modifiers(model.access) + (model.access.isInterface() ? "interface " : "class ") + subject.name.dotted();
  if (model.superclass && model.superclass.text() != "java/lang/Object")
    text += " extends " + model.superclass.dotted();
  for (const Name& interface : model.interfaces) {
    text += &interface != model.interfaces.data() ? ", " : model.access.isInterface() ? " extends " : " implements ";
    text += interface.dotted();
  }
  return text;
}

}  // namespace

Likeness compareCopies(const Class& a, const Class& b, const Loaders& loaders) {
  const ClassModel& first = loaders.modelOf(a);
  const ClassModel& second = loaders.modelOf(b);
  if (loaders.workspace().areIdentical(*a.source, *b.source)) return Likeness::Identical;
  bool same = haveSameHeader(first, second);
  for (const auto table : {&ClassModel::fields, &ClassModel::methods}) {
    forEachOnlyIn(first.*table, second.*table, [&](unsigned) { same = false; });
    forEachOnlyIn(second.*table, first.*table, [&](unsigned) { same = false; });
  }
  return same ? Likeness::SameApi : Likeness::DifferentApi;
}

std::vector<std::string> declarationsOnlyIn(const Class& a, const Class& b, const Loaders& loaders) {
  const ClassModel& first = loaders.modelOf(a);
  const ClassModel& second = loaders.modelOf(b);
  std::vector<std::string> declarations;
  if (!haveSameHeader(first, second)) declarations.push_back(header(a, first));
  const auto add = [&](const MemberInfo& member) {
    const ClassBody& body = loaders.body(a);
    declarations.push_back(modifiers({member.flags}) + javaMember({}, body.nameOf(member), body.descriptorOf(member)));
  };
  forEachOnlyIn(first.fields, second.fields, [&](unsigned index) { add(loaders.body(a).file.fields[index]); });
  forEachOnlyIn(first.methods, second.methods, [&](unsigned index) { add(loaders.body(a).file.methods[index]); });
  return declarations;
}

}  // namespace classlint
