// Derives changes from the archives that a finding involves, whatever its rule.
#include "remedies/candidates.h"

#include "model/name.h"

namespace classlint {
namespace {

class Candidates {
 public:
  Candidates(const Finding& finding, const Report& report, const Deployment& deployment, ArchiveStore& archives)
      : finding_(finding), report_(report), deployment_(deployment), archives_(archives) {
    for (const Copy& copy : finding.copies) add(copies_, locate(copy));
    for (const Slot& holder : holdersOfSubject()) add(copies_, holder);
    for (const Site& site : users()) add(users_, locate({site.archive, site.loader}));
  }

  std::vector<Change> all() {
    for (const Slot& slot : copies_) tryRemoving(slot);
    for (const Slot& slot : users_) tryRemoving(slot);
    for (const Slot& slot : copies_) tryReordering(slot);
    for (const Slot& slot : users_) tryReordering(slot);
    for (const Slot& slot : copies_) tryDelegating(slot);
    for (const Slot& user : users_) {
      for (const Slot& copy : copies_) {
        tryMoving(copy, user);
        tryMoving(user, copy);
      }
    }
    return std::move(changes_);
  }

 private:
  static void add(std::vector<Slot>& slots, const std::optional<Slot>& slot) {
    const auto same = [&](const Slot& known) {
      return known.loader == slot->loader && known.position == slot->position;
    };
    if (slot && llvm::none_of(slots, same)) slots.push_back(*slot);
  }

  [[nodiscard]] std::optional<Slot> locate(const Copy& copy) const {
    const ArchiveInfo* archive = findArchive(report_, copy.archive);
    const auto loader =
        llvm::find_if(deployment_.loaders, [&](const Loader& each) { return each.name == copy.loader; });
    if (archive == nullptr || loader == deployment_.loaders.end()) return std::nullopt;
    const auto root =
        llvm::find_if(loader->roots, [&](const Root& each) { return each.location == archive->location; });
    if (root == loader->roots.end()) return std::nullopt;
    return Slot{static_cast<LoaderId>(loader - deployment_.loaders.begin()),
                static_cast<size_t>(root - loader->roots.begin()), archive};
  }

  [[nodiscard]] std::vector<Site> users() const {
    std::vector<Site> sites;
    if (finding_.meeting) sites = {finding_.meeting->user, finding_.meeting->declarer};
    if (!finding_.path.empty()) sites.push_back(finding_.path.back());
    if (!finding_.sites.empty()) sites.push_back(finding_.sites.front());
    return sites;
  }

  /// Also those that no lookup of the failing code reaches, such as a child loader's.
  [[nodiscard]] std::vector<Slot> holdersOfSubject() const {
    std::vector<Slot> holders;
    if (finding_.subject.className.empty()) return holders;
    for (const LoaderInfo& loader : report_.loaders) {
      for (const ArchiveInfo& archive : loader.archives) {
        if (holdsClass(archives_, archive, finding_.subject.className))
          add(holders, locate({archive.name, loader.name}));
      }
    }
    return holders;
  }

  /// Without the application's own code there would be no errors, and no application.
  [[nodiscard]] bool isApplication(const Slot& slot) const {
    const auto enters = [&](const EntryPoint& entry) {
      return llvm::is_contained(entry.archives, slot.archive->location);
    };
    return llvm::any_of(deployment_.entries, enters) ||
           (!finding_.path.empty() && finding_.path.front().archive == slot.archive->name);
  }

  /// Whether another archive stands in for this one. What reflection needs of a jar is not in the model, so one that
  /// mostly holds classes of its own is never removed, even if no error would show it.
  [[nodiscard]] bool isRedundant(const Slot& slot) const {
    const ArchiveInfo& archive = *slot.archive;
    for (const Overlap& overlap : report_.overlaps) {
      if (overlap.winner.archive != archive.name && overlap.hidden.archive != archive.name) continue;
      const ArchiveInfo* other = findArchive(
          report_, overlap.winner.archive == archive.name ? overlap.hidden.archive : overlap.winner.archive);
      const bool sameLibrary =
          other != nullptr && other->artifact && archive.artifact && other->artifact->name == archive.artifact->name;
      if (sameLibrary || 4 * (overlap.identical + overlap.sameApi + overlap.differentApi) >= 3 * archive.classes)
        return true;
    }
    // The same file on two loaders' paths.
    return llvm::any_of(copies_, [&](const Slot& copy) {
      return copy.loader != slot.loader && copy.archive->location == archive.location;
    });
  }

  void tryRemoving(const Slot& slot) {
    if (!isApplication(slot) && isRedundant(slot)) changes_.push_back({Change::Kind::Remove, slot});
  }

  /// Puts it ahead of the first archive that hides a part of it, or that the finding involves.
  void tryReordering(const Slot& slot) {
    if (copies_.size() < 2) return;  // No order gives another answer.
    const Loader& loader = deployment_.loaders[slot.loader];
    std::vector<Slot> rivals = copies_;
    for (const Overlap& overlap : report_.overlaps) {
      if (overlap.hidden.archive == slot.archive->name) add(rivals, locate(overlap.winner));
    }
    const Slot* first = &slot;
    for (const Slot& rival : rivals) {
      if (rival.loader == slot.loader && rival.position < first->position) first = &rival;
    }
    // A container lists WEB-INF/lib as it likes; only the JVM's own path takes a name ahead of a wildcard.
    const bool fixable = loader.roots[first->position].listing == 0 || slot.loader == kAppLoader;
    if (first != &slot && fixable) changes_.push_back({Change::Kind::Reorder, slot, *first});
  }

  void tryDelegating(const Slot& slot) {
    const StringRef name = finding_.subject.className;
    const bool elsewhereToo = llvm::any_of(copies_, [&](const Slot& copy) { return copy.loader != slot.loader; });
    if (!elsewhereToo || !name.contains('.') || deployment_.loaders[slot.loader].delegation != "child-first") return;
    changes_.push_back({.kind = Change::Kind::Delegate, .slot = slot, .prefix = name.rsplit('.').first.str() + "."});
  }

  void tryMoving(const Slot& slot, const Slot& beside) {
    if (slot.loader == beside.loader || beside.loader < kAppLoader || isApplication(slot)) return;
    changes_.push_back({Change::Kind::Move, slot, beside});
  }

  const Finding& finding_;
  const Report& report_;
  const Deployment& deployment_;
  ArchiveStore& archives_;
  std::vector<Slot> copies_;  ///< Archives that define the subject.
  std::vector<Slot> users_;   ///< Archives whose code fails.
  std::vector<Change> changes_;
};

}  // namespace

bool holdsClass(ArchiveStore& archives, const ArchiveInfo& archive, StringRef className) {
  Expected<const Archive&> opened = archives.open(archive.location);
  if (opened) return opened->find(slashed(className) + ".class") != nullptr;
  llvm::consumeError(opened.takeError());
  return false;
}

std::vector<Change> candidatesFor(const Finding& finding, const Report& report, const Deployment& deployment,
                                  ArchiveStore& archives) {
  return Candidates(finding, report, deployment, archives).all();
}

}  // namespace classlint
