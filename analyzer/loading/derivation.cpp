// Derives a class from its class file, with the checks of JVMS 5.3.5 in HotSpot's order.
#include <thread>

#include <llvm/ADT/SmallPtrSet.h>
#include <tbb/parallel_for.h>

#include "analyzer/loading/access_rules.h"
#include "analyzer/loading/loaders.h"
#include "analyzer/loading/lookup_memo.h"

namespace classlint {

/// Threads do not wait for each other: two that derive one class at once come to the same result, and one publishes it.
class Deriver {
 public:
  explicit Deriver(const Loaders& loaders) : loaders_(loaders), arena_(loaders.arena_.local()) {}

  void derive(const Class& start) {
    enter(start);
    while (!stack_.empty()) advance();
  }

 private:
  /// A class that waits for its supertypes.
  struct Frame {
    const Class* subject;
    Class::Definition definition;
    SmallVector<const Class*, 4> supertypes;  ///< Its interfaces, then its superclass.
  };

  void enter(const Class& subject) {
    const ClassModel& model = loaders_.workspace().model(*subject.source);
    stack_.push_back({&subject,
                      {.methods = model.methods,
                       .access = model.access,
                       .hasInitializer = model.hasInitializer,
                       .hasAbstractMethod = model.hasAbstractMethod,
                       .hasConstant = model.hasConstant,
                       .isSealed = model.isSealed,
                       .model = &model,
                       .finalMethods = model.finalMethods},
                      {}});
    waiting_.insert(&subject);
    if (stack_.size() > Loaders::kDeepestHierarchy) loaders_.tooDeep_ = stack_.front().subject;
    if (loaders_.tooDeep() != nullptr && !subject.jdk) return giveUp();
    if (const std::optional<Fault> fault = faultOfFile(subject, model)) fail(*fault);
  }

  void advance() {
    Frame& frame = stack_.back();
    const ClassModel& model = *frame.definition.model;
    const size_t next = frame.supertypes.size();
    const bool isInterface = next < model.interfaces.size();
    if (!isInterface && (next > model.interfaces.size() || !model.superclass)) return finish();

    const Name name = isInterface ? model.interfaces[next] : model.superclass;
    const LoaderId loader = frame.subject->loader;
    const Class* supertype = located_.find(loader, name, [&] { return loaders_.locate(loader, name); });
    if (supertype == nullptr) return fail(Fault::absent(name, *frame.subject));
    if (supertype->state.load(std::memory_order_acquire) != Class::State::Defined) {
      return waiting_.contains(supertype) ? failCycle(*supertype) : enter(*supertype);
    }
    if (supertype->fault() != nullptr) return publish(supertype->fault());
    if (!supertype->isAssumed() && supertype->isInterface() != isInterface) {
      return fail(against(*supertype, isInterface ? FaultKind::SuperinterfaceIsClass : FaultKind::SuperclassIsInterface,
                          JvmError::IncompatibleClassChange));
    }
    frame.supertypes.push_back(supertype);
  }

  void finish() {
    Frame& frame = stack_.back();
    Class::Definition& definition = frame.definition;
    ArrayRef<const Class*> interfaces = frame.supertypes;
    if (definition.model->superclass) {
      const Class& superclass = *interfaces.back();
      interfaces = interfaces.drop_back();
      definition.superclass = &superclass;
      definition.depth = superclass.definition.depth + 1;
      definition.finalMethods.add(superclass.definition.finalMethods);
    }
    const ArrayRef<const Class*> all = collectInterfaces(definition.superclass, interfaces);
    definition.interfaces = arena_.copy(interfaces).data();
    definition.interfaceCount = interfaces.size();
    definition.allInterfaces = all.data();
    definition.allInterfaceCount = all.size();
    for (const Class* supertype : frame.supertypes) {
      const Class::Definition& above = supertype->definition;
      definition.opaque |= above.opaque;
      if (supertype->jdk) continue;
      definition.inheritsConstant |= above.hasConstant || above.inheritsConstant;
      definition.inheritsAcrossLoaders |= supertype->loader != frame.subject->loader || above.inheritsAcrossLoaders;
    }
    if (std::max<size_t>(definition.depth, all.size()) > Loaders::kDeepestHierarchy) {
      loaders_.tooDeep_ = frame.subject;
      return giveUp();
    }
    if (!frame.subject->jdk) {
      if (const std::optional<Fault> fault = faultOfSupertypes(frame)) return fail(*fault);
    }
    publish(nullptr);
  }

  ArrayRef<const Class*> collectInterfaces(const Class* superclass, ArrayRef<const Class*> own) {
    const ArrayRef<const Class*> inherited =
        superclass != nullptr ? superclass->allInterfaces() : ArrayRef<const Class*>();
    if (own.empty()) return inherited;
    // Gathered with parents first, then reversed.
    SmallVector<const Class*, 32> all(inherited.rbegin(), inherited.rend());
    llvm::SmallPtrSet<const Class*, 32> seen(all.begin(), all.end());
    for (const Class* direct : llvm::reverse(own)) {
      if (seen.contains(direct)) continue;
      for (const Class* parent : llvm::reverse(direct->allInterfaces())) {
        if (seen.insert(parent).second) all.push_back(parent);
      }
      seen.insert(direct);
      all.push_back(direct);
    }
    if (all.size() == inherited.size()) return inherited;
    std::reverse(all.begin(), all.end());
    return arena_.copy<const Class*>(all);
  }

  std::optional<Fault> faultOfFile(const Class& subject, const ClassModel& model) {
    const auto fault = [&](FaultKind kind, JvmError error, StringRef detail = {}) {
      return Fault{
          .kind = kind, .error = error, .type = subject.name, .target = &subject, .detail = arena_.copy(detail)};
    };
    if (model.defect == ClassModel::Defect::Unreadable) {
      return fault(FaultKind::Unreadable, JvmError::NoClassDefFound, model.defectReason);
    }
    if (!subject.jdk) {
      if (subject.loader != kBootstrapLoader) {
        const StringRef flaw = subject.element->archive().manifestFault();
        if (!flaw.empty() && subject.name.text().contains('/'))
          return fault(FaultKind::BadManifest, JvmError::NoClassDefFound, flaw);
        if (const std::string broken = brokenSignature(subject); !broken.empty()) {
          return fault(FaultKind::BrokenSignature, JvmError::Security, broken);
        }
      }
      if (isProhibited(subject)) return fault(FaultKind::ProhibitedPackage, JvmError::Security);
      if (model.major != 0 && !supportsVersion(model)) return fault(FaultKind::ClassVersion, JvmError::ClassVersion);
    }
    if (model.defect == ClassModel::Defect::Malformed) {
      return fault(FaultKind::Malformed, JvmError::ClassFormat, model.defectReason);
    }
    if (model.name != subject.name) return fault(FaultKind::WrongName, JvmError::NoClassDefFound, model.name.text());
    return std::nullopt;
  }

  [[nodiscard]] std::string brokenSignature(const Class& subject) const {
    const JarSignature& signature = subject.element->signature;
    if (!signature.broken().empty() || !signature.isSigned()) return signature.broken().str();
    const Entry& entry = *subject.source->entry;
    return signature.altered(entry, subject.element->archive().content(entry));
  }

  /// ClassLoader.preDefineClass. The bootstrap loader never calls it, and from 9 on the platform loader is exempt.
  [[nodiscard]] bool isProhibited(const Class& subject) const {
    if (subject.loader == kBootstrapLoader || (subject.loader == kPlatformLoader && loaders_.release() > 8))
      return false;
    return startsWith(subject.name.text(), "java/");
  }

  /// JVMS 4.1.
  [[nodiscard]] bool supportsVersion(const ClassModel& model) const {
    constexpr unsigned kOldestMajor = 45;
    constexpr unsigned kFirstPreviewMajor = 56;
    constexpr unsigned kPreviewMinor = 0xFFFF;
    const unsigned newest = majorOf(loaders_.release());
    if (model.major < kOldestMajor || model.major > newest) return false;
    if (model.minor == 0) return true;
    if (model.major >= kFirstPreviewMajor) {
      return model.minor == kPreviewMinor && model.major == newest && loaders_.deployment().jvm.enablePreview;
    }
    if (loaders_.release() == 11) return model.major == kOldestMajor;
    return loaders_.release() > 11 || model.major < newest;
  }

  std::optional<Fault> faultOfSupertypes(const Frame& frame) {
    const Class& subject = *frame.subject;
    const JvmError finalError = loaders_.release() >= 16 ? JvmError::IncompatibleClassChange : JvmError::Verify;
    for (const Class* supertype : llvm::reverse(frame.supertypes)) {
      if (supertype->access().isFinal()) return against(*supertype, FaultKind::FinalSuperclass, finalError);
      if (supertype->definition.isSealed && !permits(*supertype, frame)) {
        return against(*supertype, FaultKind::SealedSupertype, JvmError::IncompatibleClassChange);
      }
      if (const std::optional<FaultKind> kind = classAccessFault(subject, *supertype)) {
        if (*kind != FaultKind::NotExported)
          return against(*supertype, FaultKind::InaccessibleSupertype, JvmError::IllegalAccess);
        return Fault{.kind = *kind,
                     .error = JvmError::IllegalAccess,
                     .type = supertype->name,
                     .user = &subject,
                     .target = supertype};
      }
    }
    return faultOfOverrides(frame, finalError);
  }

  [[nodiscard]] bool permits(const Class& sealed, const Frame& frame) const {
    const Class& subject = *frame.subject;
    if (sealed.jdk || sealed.loader != subject.loader) return false;  // Another module.
    if (!frame.definition.access.isPublic() && !subject.sharesPackageWith(sealed)) return false;
    const ClassFile& file = loaders_.body(sealed).file;
    return llvm::any_of(file.indexList("PermittedSubclasses"),
                        [&](uint16_t index) { return file.pool.text(index) == subject.name.text(); });
  }

  std::optional<Fault> faultOfOverrides(const Frame& frame, JvmError error) {
    const MemberTable& methods = frame.definition.methods;
    const Class* superclass = frame.definition.superclass;
    const KeyFilter finalMethods = superclass != nullptr ? superclass->definition.finalMethods : KeyFilter();
    for (unsigned index = 0; index < methods.size(); ++index) {
      const MemberKey key = methods.key(index);
      if (!finalMethods.mayHave(key) || methods.access(index).has(kAccPrivate | kAccStatic)) continue;
      for (const Class* ancestor = superclass; ancestor != nullptr; ancestor = ancestor->superclass()) {
        if (!ancestor->definition.finalMethods.mayHave(key)) break;
        const std::optional<unsigned> found = ancestor->methods().find(key);
        if (!found) continue;
        const Member inherited = Member::method(*ancestor, *found);
        if (!inherited.access.isFinal() || !canOverride(*frame.subject, inherited)) continue;
        Fault fault = against(*ancestor, FaultKind::OverridesFinalMethod, error);
        const ClassBody& body = loaders_.body(*ancestor);
        fault.member = body.nameOf(body.file.methods[*found]);
        fault.descriptor = body.descriptorOf(body.file.methods[*found]);
        return fault;
      }
    }
    return std::nullopt;
  }

  /// A fault of the class on top, because of a supertype.
  [[nodiscard]] Fault against(const Class& supertype, FaultKind kind, JvmError error) const {
    const Class* subject = stack_.back().subject;
    return {.kind = kind, .error = error, .type = subject->name, .user = subject, .target = &supertype};
  }

  /// Every class of the cycle gets a fault of its own, wherever the cycle was entered.
  void failCycle(const Class& reentered) {
    const Class* supertype = &reentered;
    do {
      const Class* subject = stack_.back().subject;
      fail(against(*supertype, FaultKind::Circularity, JvmError::ClassCircularity));
      supertype = subject;
    } while (supertype != &reentered);
  }

  /// Past the limit the whole analysis is refused, so no class needs more work.
  void giveUp() {
    const Class* subject = stack_.back().subject;
    fail({.kind = FaultKind::Unreadable, .type = subject->name, .target = subject});
  }

  void fail(const Fault& fault) { publish(&arena_.make<Fault>(fault)); }

  void publish(const Fault* fault) {
    Frame frame = stack_.pop_back_val();
    const Class& subject = *frame.subject;
    waiting_.erase(&subject);
    frame.definition.fault = fault;
    auto expected = Class::State::Located;
    if (subject.state.compare_exchange_strong(expected, Class::State::Publishing)) {
      subject.definition = frame.definition;
      subject.state.store(Class::State::Defined, std::memory_order_release);
    }
    while (subject.state.load(std::memory_order_acquire) != Class::State::Defined) std::this_thread::yield();
  }

  const Loaders& loaders_;
  Arena& arena_;
  LookupMemo<64> located_;  ///< A few supertypes, the JDK's above all, are those of most classes.
  SmallVector<Frame, 4> stack_;
  llvm::SmallPtrSet<const Class*, 8> waiting_;
};

void Loaders::derive(const Class& located) const { Deriver(*this).derive(located); }

Error Loaders::checkDepth() const {
  const Class* deepest = tooDeep();
  if (deepest == nullptr) return Error::success();
  return failure("{0}: {1} has more than {2:N} supertypes, which is the limit", deepest->element->root->location.text(),
                 deepest->name.dotted(), kDeepestHierarchy);
}

void Loaders::defineAll(ArrayRef<const Class*> located) const {
  const auto forEachSupertype = [&](const Class* subject, auto&& visit) {
    const ClassModel& model = modelOf(*subject);
    if (model.superclass) visit(model.superclass);
    llvm::for_each(model.interfaces, visit);
  };
  tbb::parallel_for(tbb::blocked_range<size_t>(0, located.size(), 1024), [&](tbb::blocked_range<size_t> range) {
    Deriver deriver(*this);
    pipeline(
        located.slice(range.begin(), range.size()), [](const Class* subject) { prefetchAll<Class>(*subject); },
        [](const Class* subject) { prefetchAll<ClassSource>(*subject->source); },
        [&](const Class* subject) { prefetchAll<ClassModel>(modelOf(*subject)); },
        [&](const Class* subject) {
          subject->name.prefetchText();
          modelOf(*subject).methods.prefetchKeys();
          prefetchAll(modelOf(*subject).interfaces);
        },
        [&](const Class* subject) {
          forEachSupertype(subject, [&](Name name) { prefetchOnPath(subject->loader, name); });
        },
        [&](const Class* subject) {
          forEachSupertype(subject, [&](Name name) {
            if (const Class* supertype = onPath(subject->loader, name)) prefetchAll<Class>(*supertype);
          });
        },
        [&](const Class* subject) {
          if (subject->state.load(std::memory_order_acquire) != Class::State::Defined) deriver.derive(*subject);
        });
  });
}

}  // namespace classlint
