#pragma once

#include "analyzer/linking/resolver.h"

namespace classlint {

/// Recent member references that resolved, and would for any class of their loader. Most references are to a few
/// popular members, and these need no second look. For one thread.
class SettledReferences {
 public:
  void add(LoaderId loader, Name owner, const MemberReference& reference) {
    const uint64_t hash = hashOf(loader, owner, reference);
    hashes_[hash >> kShift] = hash;
  }
  [[nodiscard]] bool contains(LoaderId loader, Name owner, const MemberReference& reference) const {
    const uint64_t hash = hashOf(loader, owner, reference);
    return hashes_[hash >> kShift] == hash;
  }

 private:
  static constexpr unsigned kShift = 50;
  static uint64_t hashOf(LoaderId loader, Name owner, const MemberReference& reference) {
    return reference.bits() + (owner.bits() ^ uint64_t{loader} << 48) * 0x9E3779B97F4A7C15;
  }
  std::vector<uint64_t> hashes_ = std::vector<uint64_t>(size_t{1} << (64 - kShift));
};

/// What linking one class has to look at.
struct LinkTask {
  const Class& subject;
  ArrayRef<const Class*> named;          ///< What its loader finds for each of ClassModel::classNames.
  ArrayRef<MemberReference> references;  ///< Those of its model that are not settled.
};

/// Visits defined classes in order. Meanwhile it fetches from memory what the next few will need.
void forEachLinkTask(ArrayRef<const Class*> classes, Resolver& resolver, const SettledReferences& settled,
                     llvm::function_ref<void(const LinkTask&)> visit);

}  // namespace classlint
