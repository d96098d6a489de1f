#pragma once

#include "analyzer/classfile/references.h"

namespace classlint {

/// Reduces class files to ClassModels. It reuses its memory from one to the next, so keep one for each thread.
class Summarizer {
 public:
  explicit Summarizer(NameTable& names) : names_(names) {}

  /// Never fails: what cannot be parsed gives a model with a defect. Without `withReferences`, code is not read.
  const ClassModel& summarize(StringRef bytes, bool withReferences);
  const ClassModel& unreadable(StringRef reason);

 private:
  void prefetchNames();
  Name nameOf(unsigned classEntry);
  void readDeclarations(ClassModel& model);
  MemberTable tableOf(ArrayRef<MemberInfo> members);
  Error readReferences(ClassModel& model);
  Error markUses(const MemberInfo& method, ClassModel& model);
  void add(const Reference& reference, const ClassModel& model);
  void addMember(unsigned index, Use use, bool asHandle, const ClassModel& model);
  void checkFinalWrite(unsigned index, StringRef methodName, ClassModel& model);
  [[nodiscard]] bool isWorthMentioning(unsigned index) const;
  unsigned slotOfClassEntry(unsigned index);
  unsigned slotOfClass(StringRef text);
  unsigned slotOf(Name name);
  uint64_t hashOfUtf8(unsigned index);
  MemberKey keyOf(unsigned memberEntry);

  RecentNames names_;
  Arena arena_;
  ClassFile file_;
  StringRef topLevel_;

  std::vector<uint16_t> referring_;
  std::vector<uint64_t> unfamiliar_;  ///< The hashes of class names that are not among the recent ones.
  std::vector<uint32_t> operands_;    ///< Of one method: a use above its pool index.
  // By pool index.
  std::vector<UseSet> uses_;
  std::vector<uint64_t> memo_;  ///< A Utf8's hash, a Class's slot plus one, a member's uses as a handle; or 0.

  std::vector<uint64_t> members_;
  std::vector<Name> classNames_;
  std::vector<UseSet> classUses_;
  /// Where in classNames_ a name may be. A name that another has displaced is listed twice, which does no harm.
  std::array<uint16_t, 4096> classSlots_{};
  std::vector<MemberReference> references_;
};

}  // namespace classlint
