#include "analyzer/linking/lookahead.h"

namespace classlint {
namespace {

/// The steps by which one class gets ready.
class Lookahead {
 public:
  void recallNames(const Class& subject, const Resolver& resolver) {
    subject_ = &subject;
    names_ = subject.fault() == nullptr ? subject.model().classNames : ArrayRef<Name>();
    named_.resize_for_overwrite(names_.size());
    unknown_.resize_for_overwrite(names_.size());
    size_t count = 0;
    for (size_t n = 0; n < names_.size(); ++n) {
      // Its own name is itself, even where its loader would find another copy.
      const std::array choices = {resolver.recall(subject.loader, names_[n]), &subject};
      named_[n] = choices[static_cast<size_t>(names_[n] == subject.name)];
      unknown_[count] = n;
      count += static_cast<size_t>(named_[n] == nullptr);
    }
    unknown_.resize(count);
    for (const unsigned n : unknown_) resolver.loaders().prefetchOnPath(subject.loader, names_[n]);
  }

  void dropSettled(const SettledReferences& settled) {
    const ArrayRef<MemberReference> all =
        names_.empty() ? ArrayRef<MemberReference>() : subject_->model().memberReferences;
    references_.resize_for_overwrite(all.size());
    size_t count = 0;
    for (const MemberReference& reference : all) {
      const Name owner = names_[reference.owner];
      references_[count] = reference;
      count += static_cast<size_t>(!settled.contains(subject_->loader, owner, reference)) |
               static_cast<size_t>(owner == subject_->name);
    }
    references_.truncate(count);
  }

  void fetchClasses(const Loaders& loaders) {
    for (const unsigned n : unknown_) named_[n] = loaders.onPath(subject_->loader, names_[n]);
    for (const Class* type : named_) prefetchAll<Class>(type != nullptr ? *type : *subject_);
  }

  void loadClasses(Resolver& resolver) {
    for (const unsigned n : unknown_) named_[n] = resolver.load(subject_->loader, names_[n]);
    for (const MemberReference& reference : references_) {
      const Class& owner = ownerOf(reference);
      owner.methods().prefetchSlot(reference.key());
      prefetch(isFieldUse(reference.use) ? static_cast<const void*>(&owner.fields()) : &owner);
    }
  }

  void fetchMembers() const {
    for (const MemberReference& reference : references_) {
      const Class& owner = ownerOf(reference);
      (isFieldUse(reference.use) ? owner.fields() : owner.methods()).prefetchMember(reference.key());
    }
  }

  [[nodiscard]] LinkTask task() const { return {*subject_, named_, references_}; }

 private:
  [[nodiscard]] const Class& ownerOf(const MemberReference& reference) const {
    return named_[reference.owner] != nullptr ? *named_[reference.owner] : *subject_;
  }

  const Class* subject_ = nullptr;
  ArrayRef<Name> names_;
  SmallVector<MemberReference, 64> references_;
  SmallVector<const Class*, 64> named_;
  SmallVector<uint16_t, 64> unknown_;  ///< Positions in names_ that the resolver does not recall.
};

}  // namespace

void forEachLinkTask(ArrayRef<const Class*> classes, Resolver& resolver, const SettledReferences& settled,
                     llvm::function_ref<void(const LinkTask&)> visit) {
  std::array<Lookahead, 8> ring;
  const auto of = [&](const Class* const& subject) -> Lookahead& {
    return ring[(&subject - classes.data()) % ring.size()];
  };
  pipeline<1>(
      classes, [](const Class* subject) { prefetchAll<Class>(*subject); },
      [](const Class* subject) { prefetchAll<ClassModel>(subject->model()); },
      [](const Class* subject) {
        const ClassModel& model = subject->model();
        prefetchAll(model.classNames);
        prefetchAll(ArrayRef<UseSet>(model.classUses, model.classNames.size()));
        prefetchAll(model.memberReferences);
        prefetchAll(subject->allInterfaces());
      },
      [&](const Class* const& subject) { of(subject).recallNames(*subject, resolver); },
      [&](const Class* const& subject) { of(subject).fetchClasses(resolver.loaders()); },
      [&](const Class* const& subject) {
        of(subject).dropSettled(settled);
        of(subject).loadClasses(resolver);
      },
      [&](const Class* const& subject) { of(subject).fetchMembers(); },
      [&](const Class* const& subject) { visit(of(subject).task()); });
}

}  // namespace classlint
