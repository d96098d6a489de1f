#pragma once

#include "analyzer/classfile/operand_scan.h"
#include "analyzer/classfile/symbols.h"

namespace classlint {

/// Reduces class files to ClassModels. It reuses its memory from one to the next, so keep one for each thread.
class Summarizer {
 public:
  explicit Summarizer(NameTable& names) : names_(names) {}

  /// Never fails: what cannot be parsed gives a model with a defect. Without `withReferences`, code is not read.
  const ClassModel& summarize(StringRef bytes, bool withReferences);
  const ClassModel& unreadable(StringRef reason);

  /// For a class file that has its model already.
  Error parse(StringRef bytes);

  // Of the class file that was last parsed, or summarized without a defect.
  [[nodiscard]] const ClassFile& file() const { return file_; }
  SymbolTable symbols();

 private:
  Error read(StringRef bytes, bool withReferences, ClassModel& model);
  void hashTexts();
  uint64_t hashOfUtf8(unsigned index);
  MemberKey keyOf(unsigned memberEntry);
  Name nameOf(unsigned classEntry);
  ArrayRef<Name> namesOf(ArrayRef<uint16_t> classEntries);
  void describeMember(unsigned memberEntry, Symbol& symbol);

  void readDeclarations(ClassModel& model);
  MemberTable tableOf(ArrayRef<MemberInfo> members);
  bool writesFinalLate(const ClassModel& model);

  Error readReferences(ClassModel& model);
  Error checkUses();
  void sortMembers(const ClassModel& model);
  [[nodiscard]] bool declares(unsigned memberEntry, MemberKey key, UseSet uses, const ClassModel& model) const;
  void addClasses();
  void addCompoundConstants(const ClassModel& model);
  void addMember(unsigned index, Use use, bool asHandle);
  [[nodiscard]] bool isWorthMentioning(StringRef name) const;
  unsigned slotOfClassEntry(unsigned index);
  unsigned slotOfClass(StringRef text);
  unsigned slotOf(Name name);

  NameTable& names_;
  Arena arena_;
  ClassFile file_;
  PoolLists lists_;
  OperandScan operands_;
  StringRef topLevel_;

  /// By pool index: a Utf8's hash, a Class's slot plus one and kIsArray, a member's uses as a handle; or 0.
  std::vector<uint64_t> memo_;
  std::vector<uint16_t> own_;      ///< The used member entries that name this class.
  std::vector<uint16_t> foreign_;  ///< Those that it cannot satisfy itself.

  std::vector<uint64_t> members_;
  std::vector<Name> classNames_;
  std::vector<UseSet> classUses_;
  /// A hash table of classNames_ that needs no clearing. Names are numbered on from class to class, so a chain ends at
  /// a number below firstNumber_.
  std::array<size_t, 1024> lastInBucket_{};
  std::vector<size_t> earlierInBucket_;
  size_t firstNumber_ = 1;
  std::vector<MemberReference> references_;
};

}  // namespace classlint
