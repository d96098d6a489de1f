#include "analyzer/linking/blame.h"

#include "model/descriptor.h"

namespace classlint {
namespace {

std::optional<Access> accessOf(const ClassModel& model, MemberKey key) {
  for (const MemberTable* table : {&model.methods, &model.fields}) {
    if (const std::optional<unsigned> index = table->find(key)) return table->access(*index);
  }
  return std::nullopt;
}

}  // namespace

Blamer::Blamer(const Loaders& loaders, const Shadowing& shadowing, const llvm::DenseSet<Name>& absent)
    : loaders_(loaders), shadowing_(shadowing) {
  for (const Name name : absent) ++absentByPackage_[name.package()];
}

Blame Blamer::blame(const Fault& fault) const {
  if (isSuperseded(fault.culprit())) return {.kind = Blame::Kind::Superseded};
  if (fault.kind == FaultKind::AbsentClass) return blameAbsence(fault.type, *fault.user);
  if (fault.kind == FaultKind::InaccessibleMember && fault.user->model().nestHost == fault.target->model().nestHost) {
    // Nestmates lose their access when their host does not load (JVMS 5.4.4), and that is the cause.
    const Name hostName = fault.user->model().nestHost;
    const Class* host = loaders_.load(fault.user->loader, hostName);
    if (host == nullptr) return blameAbsence(hostName, *fault.user);
    if (host->fault() != nullptr) return blame(*host->fault());
  }
  if (std::optional<Blame> hidden = findHiddenMender(fault)) return *hidden;
  if (isLeftOutOnPurpose(fault)) return {.kind = Blame::Kind::Deliberate, .provider = fault.user->element};
  const bool isOthersFault = fault.kind == FaultKind::NotAssignable && fault.other->element != fault.user->element;
  const Class* provider = isOthersFault ? fault.other : fault.target;
  // A member that the user's own class lacks was inherited, from the first superclass that is not its own.
  const bool isMissing =
      fault.kind == FaultKind::NoSuchField || (fault.kind == FaultKind::NoSuchMethod && fault.member != "<init>");
  for (const Class* at = provider; isMissing && provider->element == fault.user->element && at->superclass() != nullptr;
       at = at->superclass()) {
    if (at->element != provider->element) provider = at;
  }
  // Or else from such an interface.
  for (const Class* interface : isMissing ? provider->allInterfaces() : ArrayRef<const Class*>()) {
    if (provider->element == fault.user->element && !interface->jdk && interface->element != provider->element)
      provider = interface;
  }
  return {.provider = provider->jdk ? nullptr : provider->element, .winner = provider};
}

/// An archive that has fewer classes of a package than are missing from it is not that library, but a guest in its
/// package.
bool Blamer::hasLibrary(const PathElement& holder, Name package) const {
  constexpr size_t kFewMissing = 3;
  const size_t missing = absentByPackage_.lookup(package);
  if (missing <= kFewMissing) return true;
  const auto [sizes, added] = packageSizes_.try_emplace(&holder);
  for (const ClassSource& source : added ? holder.index->classes : ArrayRef<ClassSource>())
    ++sizes->second[source.name.package()];
  return sizes->second.lookup(package) * 2 >= missing;
}

bool Blamer::isJdkPackage(Name package) const {
  return startsWith(package.text(), "java/") || loaders_.modules().package(package.text()) != nullptr;
}

Blame Blamer::blameAbsence(Name name, const Class& user) const {
  const Name package = name.package();
  if (isJdkPackage(package)) return {.hidden = shadowing_.anywhere(name)};
  if (isShippedAsData(name, user)) return {.kind = Blame::Kind::ShippedAsData};
  if (const Class* elsewhere = shadowing_.anywhere(name);
      elsewhere != nullptr && shadowing_.holdersOf(package).size() == 1) {
    return {.kind = Blame::Kind::Invisible, .hidden = elsewhere};
  }

  const SmallVector<LoaderId, 8> visible = loaders_.searchOrder(user.loader, name.text(), false);
  // Specifications share their packages, so having the package says little unless the user links to something in it.
  const bool isShared = startsWith(package.text(), "javax/") || startsWith(package.text(), "jakarta/");
  const auto isOtherVersion = [&](const PathElement& holder) {
    return llvm::is_contained(visible, holder.loader) && hasLibrary(holder, package) &&
           (!isShared || usesPackage(*user.element, package));
  };
  for (const PathElement* holder : shadowing_.holdersOf(package)) {
    // An archive is no other version of itself: what its own package lacks is in a companion that is not there.
    if (holder == user.element && package == user.name.package()) continue;
    if (holder == user.element && isTrimmed(*holder)) return {.kind = Blame::Kind::Deliberate, .provider = holder};
    if (isOtherVersion(*holder)) return {.provider = holder};
  }
  // The jars of JDK 8 own no package outside java., so they are judged like any other.
  if (const PathElement* jdk = shadowing_.jdkHolderOf(package);
      jdk != nullptr && isOtherVersion(*jdk) && shadowing_.anywhere(name) == nullptr)
    return {};
  if (const Class* elsewhere = shadowing_.anywhere(name)) return {.kind = Blame::Kind::Invisible, .hidden = elsewhere};

  Name library = package;
  for (Name above = package.package(); above.text().contains('/'); above = above.package()) {
    if (shadowing_.hasPackagesUnder(above) || isJdkPackage(above)) break;
    library = above;
  }
  return {.kind = Blame::Kind::AbsentLibrary, .library = library};
}

bool Blamer::usesPackage(const PathElement& user, Name package) const {
  const auto [place, added] = packageUses_.try_emplace({&user, package}, false);
  for (const ClassSource& source : added ? user.index->classes : ArrayRef<ClassSource>()) {
    const auto isFound = [&](Name name) {
      return name.package() == package && loaders_.locate(user.loader, name) != nullptr;
    };
    const ClassModel& model = loaders_.workspace().model(source);
    if (llvm::any_of(model.classNames, isFound) || llvm::any_of(model.interfaces, isFound)) return place->second = true;
  }
  return place->second;
}

/// Two versions of a library differ by a few classes. An archive that lacks many of its own was cut down on purpose.
bool Blamer::isTrimmed(const PathElement& archive) const {
  constexpr size_t kManyMissing = 64;
  size_t missing = 0;
  for (const auto& [package, count] : absentByPackage_) {
    if (llvm::is_contained(shadowing_.holdersOf(package), &archive)) missing += count;
  }
  return missing > kManyMissing;
}

/// Clojure, unlike Java, lets a class implement only part of an interface.
bool Blamer::isLeftOutOnPurpose(const Fault& fault) const {
  if (fault.kind != FaultKind::AbstractMethod || fault.other->jdk || fault.other->isInterface()) return false;
  const Class& receiver = *fault.other;
  // A bridge method of javac's can call an abstract method of its own superclass.
  if (receiver.access().isAbstract())
    return receiver.element == fault.target->element && receiver.sharesPackageWith(*fault.target);
  return loaders_.body(receiver).file.sourceFile().contains(".clj");
}

bool Blamer::isSuperseded(const Class& user) const {
  if (user.element == nullptr || !user.element->multiRelease || user.source->release != 0) return false;
  const Class* outer = loaders_.onPath(user.loader, loaders_.intern(topLevelOf(user.name.text())));
  if (outer == nullptr || outer->element != user.element || outer->source->release == 0) return false;
  // A class that still has it would name it in InnerClasses (JVMS 4.7.6).
  const StringRef nested = user.name.text().take_front(user.name.text().find('$', outer->name.text().size() + 1));
  return !loaders_.body(*outer).file.pool.namesClass(nested);
}

bool Blamer::isShippedAsData(Name name, const Class& user) const {
  return llvm::any_of(user.element->index->resources, [&](const Entry* entry) {
    if (entry->name.size() <= name.text().size() || entry->name[name.text().size()] != '.' ||
        !startsWith(entry->name, name.text()))
      return false;
    return startsWith(user.element->archive().content(*entry), "\xCA\xFE\xBA\xBE");
  });
}

std::optional<Blame> Blamer::findHidden(const Class* winner, LoaderId viewer,
                                        llvm::function_ref<bool(const ClassModel&)> mends) const {
  if (winner == nullptr) return std::nullopt;
  for (const Class* copy : shadowing_.copiesOf(winner->name)) {
    if (copy == winner || !mends(loaders_.modelOf(*copy))) continue;
    if (!llvm::is_contained(loaders_.searchOrder(viewer, winner->name.text(), false), copy->loader)) continue;
    return Blame{.kind = Blame::Kind::HiddenCopy, .provider = winner->element, .winner = winner, .hidden = copy};
  }
  return std::nullopt;
}

/// Whether the member is in this class file, or in some copy of one of its supertypes.
bool Blamer::anyCopyHas(const ClassModel& start, MemberKey key, LoaderId viewer) const {
  SmallVector<const ClassModel*, 16> work = {&start};
  llvm::SmallDenseSet<Name, 16> seen;
  const auto add = [&](Name name) {
    if (!name || !seen.insert(name).second) return;
    if (const Class* found = loaders_.locate(viewer, name)) work.push_back(&loaders_.modelOf(*found));
    for (const Class* copy : shadowing_.copiesOf(name)) work.push_back(&loaders_.modelOf(*copy));
  };
  while (!work.empty()) {
    const ClassModel& model = *work.pop_back_val();
    if (const std::optional<Access> access = accessOf(model, key);
        access && (&model == &start || !access->has(kAccInitializer)))
      return true;
    add(model.superclass);
    llvm::for_each(model.interfaces, add);
  }
  return false;
}

std::optional<Blame> Blamer::findHiddenMender(const Fault& fault) const {
  const Class& target = *fault.target;
  const LoaderId viewer = fault.culprit().loader;
  const MemberKey key = memberKey(fault.member, fault.descriptor);
  const auto inHierarchy = [&](const Class& start, llvm::function_ref<bool(const Class&, const ClassModel&)> mends) {
    std::optional<Blame> found;
    start.forEachSupertype([&](const Class& type) {
      if (!found) found = findHidden(&type, viewer, [&](const ClassModel& copy) { return mends(type, copy); });
    });
    return found;
  };
  const auto hasMember = [&](const Class&, const ClassModel& copy) { return anyCopyHas(copy, key, viewer); };
  switch (fault.kind) {
    case FaultKind::NoSuchField:
    case FaultKind::NoSuchMethod: return inHierarchy(target, hasMember);
    case FaultKind::ClassVersion:
      return findHidden(&target, viewer,
                        [&](const ClassModel& copy) { return copy.major <= majorOf(loaders_.release()); });
    case FaultKind::NotAssignable:
    case FaultKind::LacksInterface:
      return inHierarchy(*fault.other, [](const Class& type, const ClassModel& copy) {
        return copy.superclass != type.model().superclass || copy.interfaces != type.model().interfaces;
      });
    case FaultKind::AbstractMethod:
      if (auto found = inHierarchy(*fault.other, [&](const Class&, const ClassModel& copy) {
            return !accessOf(copy, key).value_or(Access{kAccAbstract}).isAbstract();
          })) {
        return found;
      }
      break;
    default: break;
  }
  const ClassModel& model = loaders_.modelOf(target);
  return findHidden(&target, viewer, [&](const ClassModel& copy) {
    if (fault.member.empty()) return copy.access.flags != model.access.flags || copy.isSealed != model.isSealed;
    return accessOf(copy, key).value_or(Access{kAccSynthetic}).flags !=
           accessOf(model, key).value_or(Access{kAccSynthetic}).flags;
  });
}

}  // namespace classlint
