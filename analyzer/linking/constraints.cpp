#include "analyzer/linking/constraints.h"

#include <tbb/parallel_for.h>

#include "analyzer/linking/code_walk.h"
#include "analyzer/loading/access_rules.h"
#include "model/descriptor.h"

namespace classlint {
namespace {

class ConstraintFinder {
 public:
  ConstraintFinder(const Loaders& loaders, const Shadowing& shadowing) : resolver_(loaders), shadowing_(shadowing) {}

  void search(const Class& subject, std::vector<Constraint>& found) {
    found_ = &found;
    if (subject.fault() != nullptr) return;
    if (refersAcrossLoaders(subject)) addReferences(subject);
    if (hasContestedMethodType(subject)) addLambdas(subject);
    if (subject.isInterface()) return;
    addOverrides(subject);
    addImplementations(subject);
  }

 private:
  /// The contested names in a member's descriptor that `user`'s loader does not take to the same class as its owner's.
  SmallVector<Name, 2> disputedTypes(const Class& user, const Member& member, bool isField) {
    SmallVector<Name, 2> disputed;
    if (!member || member.owner->loader == user.loader) return disputed;
    const auto [place, added] = contested_.try_emplace({member.owner, member.index * 2 + (isField ? 1 : 0)});
    if (added) {
      const ClassBody& body = resolver_.loaders().body(*member.owner);
      forEachClassIn(body.descriptorOf((isField ? body.file.fields : body.file.methods)[member.index]),
                     [&](StringRef text) {
                       const Name name = resolver_.loaders().intern(text);
                       if (shadowing_.isContested(name) && !llvm::is_contained(place->second, name))
                         place->second.push_back(name);
                     });
    }
    for (const Name name : place->second) {
      if (resolver_.load(user.loader, name) != resolver_.load(member.owner->loader, name)) disputed.push_back(name);
    }
    return disputed;
  }

  void add(Constraint constraint) {
    for (const Name type :
         disputedTypes(*constraint.user, constraint.declared, constraint.form == Constraint::Form::Field)) {
      constraint.type = type;
      found_->push_back(constraint);
    }
  }

  bool refersAcrossLoaders(const Class& subject) {
    return llvm::any_of(subject.model().memberReferences, [&](const MemberReference& reference) {
      const Class* owner = resolver_.load(subject.loader, subject.model().classNames[reference.owner]);
      if (owner == nullptr || owner->fault() != nullptr) return false;
      return !disputedTypes(subject, resolver_.resolveMember(subject, *owner, reference).member,
                            isFieldUse(reference.use))
                  .empty();
    });
  }

  void addReferences(const Class& subject) {
    forEachResolvedReference(subject, resolver_, [&](const ResolvedReference& at) {
      if (at.resolution.failed()) return;
      add({.form = isFieldUse(at.reference.use) ? Constraint::Form::Field : Constraint::Form::Method,
           .place = at.place,
           .user = &subject,
           .declared = at.resolution.member,
           .forcesLoading = at.reference.asHandle});
    });
  }

  [[nodiscard]] bool hasContestedMethodType(const Class& subject) const {
    const ClassModel& model = subject.model();
    for (size_t n = 0; n < model.classNames.size(); ++n) {
      if ((model.classUses[n] & only(Use::Signature)) != 0 && shadowing_.isContested(model.classNames[n])) return true;
    }
    return false;
  }

  /// A lambda's class is defined by the loader of the class that makes it, and has an itable like any other.
  void addLambdas(const Class& subject) {
    const ClassFile& file = resolver_.loaders().body(subject).file;
    for (uint32_t method = 0; method < file.methods.size(); ++method) {
      forEachInstruction(file.code(file.methods[method]).bytes, [&](Instruction instruction) {
        if (instruction.opcode() != kInvokedynamic) return;
        if (const std::optional<LambdaSite> site = lambdaSite(file, instruction.poolIndex())) {
          addLambda(*site, {&subject, method, instruction.pc});
        }
      });
    }
  }

  void addLambda(const LambdaSite& site, Place place) {
    const Class* implemented = resolver_.load(*place.owner, site.interfaceName);
    if (implemented == nullptr || implemented->fault() != nullptr || !implemented->isInterface()) return;
    implemented->forEachSupertype([&](const Class& interface) {
      for (const StringRef descriptor : site.descriptors) {
        const Member declared = declaredMethod(interface, memberKey(site.methodName, descriptor));
        if (!declared || !declared.access.isVirtual()) continue;
        add({.form = Constraint::Form::Itable, .place = place, .user = place.owner, .declared = declared});
      }
    });
  }

  void addOverrides(const Class& subject) {
    if (subject.superclass() == nullptr) return;
    for (unsigned index = 0; index < subject.methods().size(); ++index) {
      if (!subject.methods().access(index).isVirtual()) continue;
      const Member inherited = lookUpMethod(*subject.superclass(), subject.methods().key(index));
      if (!inherited || inherited.owner->loader == subject.loader || !canOverride(subject, inherited)) continue;
      add({.form = Constraint::Form::Vtable, .place = {&subject}, .user = &subject, .declared = inherited});
    }
  }

  void addImplementations(const Class& subject) {
    for (const Class* interface : subject.allInterfaces()) {
      const bool isInherited = subject.superclass() != nullptr && subject.superclass()->isSubtypeOf(*interface);
      for (unsigned index = 0; index < interface->methods().size(); ++index) {
        const Member declared = Member::method(*interface, index);
        if (declared.access.has(kAccPrivate | kAccStatic)) continue;
        const Selection selected = selectMethod(subject, declared);
        if (selected.fault || !selected.method.access.isPublic()) continue;
        // The superclass's own table has the same entry, and it is linked first.
        if (isInherited && selected.method.owner != &subject &&
            subject.superclass()->isSubtypeOf(*selected.method.owner))
          continue;
        add({.form = Constraint::Form::Itable,
             .place = {&subject},
             .user = selected.method.owner,
             .declared = declared});
      }
    }
  }

  Resolver resolver_;
  const Shadowing& shadowing_;
  llvm::DenseMap<std::pair<const Class*, unsigned>, SmallVector<Name, 0>> contested_;
  std::vector<Constraint>* found_ = nullptr;
};

}  // namespace

std::vector<Constraint> findConstraints(const Loaders& loaders, const Shadowing& shadowing, const Linkage& linkage) {
  if (!shadowing.anyContested()) return {};
  const ArrayRef<const Class*> classes =
      shadowing.isJdkContested() ? shadowing.visible() : ArrayRef<const Class*>(linkage.crossing);
  std::vector<std::vector<Constraint>> byClass(classes.size());
  tbb::enumerable_thread_specific<ConstraintFinder> finders(std::cref(loaders), std::cref(shadowing));
  tbb::parallel_for(size_t{0}, classes.size(),
                    [&](size_t n) { finders.local().search(loaders.define(*classes[n]), byClass[n]); });
  std::vector<Constraint> all;
  for (const std::vector<Constraint>& some : byClass) llvm::append_range(all, some);
  return all;
}

}  // namespace classlint
