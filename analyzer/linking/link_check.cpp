#include "analyzer/linking/link_check.h"

#include <bit>

#include <tbb/parallel_for.h>

#include "analyzer/linking/code_walk.h"
#include "analyzer/linking/lookahead.h"
#include "analyzer/linking/verifier/verifier.h"
#include "model/descriptor.h"

namespace classlint {
namespace {

class ClassLinker {
 public:
  ClassLinker(Resolver& resolver, SettledReferences& settled, bool anyContested, Linkage& result)
      : resolver_(resolver), settled_(settled), anyContested_(anyContested), result_(result) {}

  void link(const LinkTask& task, bool verifies) {
    const Class& subject = task.subject;
    if (const Fault* fault = subject.fault()) {
      if (&fault->culprit() == &subject) result_.faults.push_back({*fault, Occurrence::When::Loading, {&subject}});
      return;
    }
    firstUse_ = result_.uses.size();
    forEachSupertypeReason(subject, [&](const Class& used, UseReason reason) { count(subject, used, reason); });
    if (crossesLoaders(task)) result_.crossing.push_back(&subject);
    suspects_.clear();
    resolveFromModel(task);
    if (!suspects_.empty() || subject.model().writesFinalLate) findSites(subject);
    if (verifies) llvm::append_range(result_.faults, verify(subject, resolver_).faults);
    if (!subject.access().has(kAccAbstract | kAccInterface) && !subject.isOpaque()) findUnimplemented(subject);
  }

 private:
  /// Each distinct reference once, from the compact model. Nearly every class needs no more.
  void resolveFromModel(const LinkTask& task) {
    const Class& subject = task.subject;
    const ClassModel& model = subject.model();
    named_.clear();
    for (size_t n = 0; n < model.classNames.size(); ++n) {
      const UseSet uses = model.classUses[n];
      const Class* type = task.named[n];
      if (type != nullptr && (type->hidesConstants || uses == 0)) noteHolders(subject, *type, uses == 0);
      if (uses == 0) {
        named_.push_back(nullptr);
        if (type != nullptr && type->hasInitializer() && standsForConstant(*type, model))
          count(subject, *type, UseReason::InlinedConstant);
        continue;
      }
      const Resolution resolved = Resolver::resolveClass(subject, type, (uses & only(Use::New)) != 0);
      named_.push_back(resolved.failed() ? nullptr : type);
      if (resolved.fault) suspects_.insert(model.classNames[n]);
      if (resolved.failed() || !isCounted(*type)) continue;
      for (UseSet left = uses & ~kMemberUses; left != 0; left &= left - 1) {
        countAll(subject, static_cast<Use>(std::countr_zero(left)), false, resolved);
      }
    }

    for (const MemberReference& reference : task.references) {
      const Class* owner = named_[reference.owner];
      if (owner == nullptr) continue;
      const Resolution resolved = resolver_.resolveMember(subject, *owner, reference);
      if (resolved.fault || (reference.asHandle && reference.use == Use::Construct && owner->access().isAbstract()))
        suspects_.insert(owner->name);
      if (resolved.fault || !resolved.member) continue;
      if ((isStaticUse(reference.use) || reference.asHandle) &&
          (isCounted(*owner) || isCounted(*resolved.member.owner))) {
        countAll(subject, reference.use, reference.asHandle, resolved);
      } else if (suspects_.empty() && owner != &subject && resolvesForAnyone(reference.use, resolved.member)) {
        settled_.add(subject.loader, owner->name, reference);
      }
    }
  }

  [[nodiscard]] bool crossesLoaders(const LinkTask& task) const {
    const auto crosses = [&](const Class* type) {
      return type != nullptr && !type->jdk &&
             (type->loader != task.subject.loader || type->definition.inheritsAcrossLoaders);
    };
    return anyContested_ && (crosses(&task.subject) || llvm::any_of(task.named, crosses));
  }

  void noteHolders(const Class& user, const Class& named, bool isBare) {
    const auto note = [&](const Class& holder) {
      if (holder.hidesConstants && holder.element != user.element)
        result_.copiedConstants.push_back({&user, &holder, isBare});
    };
    // A compiler names the class through which it found the constant.
    if (isBare && named.definition.inheritsConstant) return named.forEachSupertype(note);
    note(named);
  }

  static bool resolvesForAnyone(Use use, const Member& member) {
    return member.access.isPublic() && use != Use::InvokeSpecial && use != Use::PutField && use != Use::PutStatic;
  }

  static bool isCounted(const Class& used) { return !used.jdk && used.hasInitializer(); }

  /// Whether a bare mention is likely to be all that is left of a constant. Finding the constant itself, as `triggers`
  /// does, would mean inflating the class again. A nested class and its outer class are mentioned for InnerClasses.
  static bool standsForConstant(const Class& mentioned, const ClassModel& user) {
    const StringRef name = mentioned.name.text();
    return !mentioned.jdk && mentioned.definition.hasConstant && topLevelOf(name) == name &&
           llvm::none_of(user.classNames,
                         [&](Name other) { return other != mentioned.name && topLevelOf(other.text()) == name; });
  }

  void findSites(const Class& subject) {
    const ClassBody& body = resolver_.loaders().body(subject);
    const ClassFile& file = body.file;
    // A model lacks the types in the descriptor of a signature-polymorphic call.
    const auto isSuspect = [&](const Reference& reference) {
      return reference.use == Use::Signature || subject.model().writesFinalLate ||
             suspects_.contains(body.symbols[reference.index].type);
    };
    forEachResolvedReference(subject, resolver_, isSuspect, [&](const ResolvedReference& at) {
      if (!at.resolution.fault || isUnknowable(at)) return;
      const Fault fault = resolver_.explain(at.resolution, subject, file, at.reference, at.instruction.opcode());
      result_.faults.push_back({fault, Occurrence::When::Executing, at.place});
    });
    // An absent catch type is met when the class is verified.
    for (uint32_t method = 0; method < file.methods.size(); ++method) {
      const Code code = file.code(file.methods[method]);
      for (size_t n = 0; n < code.handlerCount(); ++n) {
        const StringRef caught = file.pool.text(code.handler(n).catchType);
        if (caught.empty() || resolver_.load(subject, caught) != nullptr) continue;
        const bool isVerified = subject.loader != kBootstrapLoader && resolver_.loaders().deployment().jvm.verify;
        result_.faults.push_back({Fault::absent(resolver_.loaders().intern(caught), subject),
                                  isVerified ? Occurrence::When::Linking : Occurrence::When::Executing,
                                  {&subject, method, code.handler(n).target}});
      }
    }
  }

  /// ct.sym leaves the JDK's internal packages out, so under --release nothing can be said of them.
  [[nodiscard]] bool isUnknowable(const ResolvedReference& at) const {
    const Loaders& loaders = resolver_.loaders();
    const StringRef name = classNamedBy(loaders.body(*at.place.owner).file, at.reference);
    const JdkPackage* package =
        loaders.jdk().apiOnly() ? loaders.modules().package(loaders.intern(name).package().text()) : nullptr;
    return package != nullptr && !package->complete && at.resolution.fault != FaultKind::NotExported;
  }

  /// Abstract methods of other archives that this class leaves without a body. Its compiler saw to those of its own.
  void findUnimplemented(const Class& subject) {
    const Class* concrete = subject.superclass();
    while (concrete != nullptr && concrete->access().isAbstract()) concrete = concrete->superclass();
    SmallVector<MemberKey, 4> reported;
    subject.forEachSupertype([&](const Class& supertype) {
      if (!supertype.definition.hasAbstractMethod || supertype.element == subject.element) return;
      if (concrete != nullptr && concrete->isSubtypeOf(supertype)) return;
      for (unsigned index = 0; index < supertype.methods().size(); ++index) {
        const Member declared = Member::method(supertype, index);
        if (!declared.access.isAbstract() || selectMethod(subject, declared).fault != FaultKind::AbstractMethod)
          continue;
        if (llvm::is_contained(reported, keyOf(declared))) continue;
        reported.push_back(keyOf(declared));
        result_.faults.push_back(
            {resolver_.explainSelection(FaultKind::AbstractMethod, subject, declared, Use::InvokeVirtual),
             Occurrence::When::Executing,
             {&subject}});
      }
    });
  }

  void countAll(const Class& user, Use use, bool asHandle, const Resolution& resolved) {
    forEachUseReason(use, asHandle, resolved, [&](const Class& used, UseReason reason) { count(user, used, reason); });
  }

  void count(const Class& user, const Class& used, UseReason reason) {
    if (&used == &user || !isCounted(used)) return;
    const auto isSame = [&](const Linkage::ClassUse& known) { return known.used == &used && known.reason == reason; };
    if (llvm::none_of(ArrayRef<Linkage::ClassUse>(result_.uses).drop_front(firstUse_), isSame))
      result_.uses.push_back({&used, reason});
  }

  Resolver& resolver_;
  SettledReferences& settled_;
  bool anyContested_;
  Linkage& result_;
  SmallVector<const Class*, 128> named_;
  llvm::SmallDenseSet<Name, 8> suspects_;  ///< The classes that a reference with a fault names.
  size_t firstUse_ = 0;
};

}  // namespace

Linkage checkLinkage(const Loaders& loaders, const Shadowing& shadowing,
                     llvm::function_ref<bool(const Class&)> needsVerifying) {
  constexpr size_t kClassesPerRun = 512;
  const ArrayRef<const Class*> classes = shadowing.visible();
  loaders.defineAll(classes);
  if (loaders.tooDeep() != nullptr) return {};
  for (const Shadow& shadow : shadowing.shadows()) {
    if (shadow.winner != nullptr && loaders.modelOf(*shadow.hidden).hasConstant) shadow.winner->hidesConstants = true;
  }
  std::vector<Linkage> runs((classes.size() + kClassesPerRun - 1) / kClassesPerRun);
  tbb::enumerable_thread_specific<Resolver> resolvers(std::cref(loaders));
  tbb::enumerable_thread_specific<SettledReferences> settled;
  tbb::parallel_for(size_t{0}, runs.size(), [&](size_t run) {
    ClassLinker linker(resolvers.local(), settled.local(), shadowing.anyContested(), runs[run]);
    const ArrayRef<const Class*> own = classes.drop_front(run * kClassesPerRun).take_front(kClassesPerRun);
    forEachLinkTask(own, resolvers.local(), settled.local(),
                    [&](const LinkTask& task) { linker.link(task, needsVerifying(task.subject)); });
  });
  Linkage all;
  for (const Linkage& run : runs) {
    llvm::append_range(all.faults, run.faults);
    llvm::append_range(all.uses, run.uses);
    llvm::append_range(all.crossing, run.crossing);
    llvm::append_range(all.copiedConstants, run.copiedConstants);
  }
  return all;
}

}  // namespace classlint
