#include "rules/support/audit.h"

#include <llvm/ADT/StringExtras.h>

#include "model/hash.h"

namespace classlint {
namespace {

std::string identityOf(const Subject& subject, StringRef archive) {
  return llvm::join_items('\n', subject.className, subject.member, subject.descriptor, subject.package,
                          llvm::join(subject.classes, ","), subject.resource, archive);
}

template <typename T>
void addNew(std::vector<T>& known, std::vector<T>& more) {
  for (T& item : more) {
    if (!llvm::is_contained(known, item)) known.push_back(std::move(item));
  }
}

}  // namespace

void Audit::report(Finding finding, ArrayRef<StringRef> archives) {
  // Baselines store fingerprints, so what goes into one must never change. No wording does.
  SmallVector<StringRef, 2> stable;
  for (const StringRef archive : archives) stable.push_back(stableName(archive));
  llvm::sort(stable);
  const std::string identity = identityOf(finding.subject, stableName(finding.subject.archive));
  finding.fingerprint =
      llvm::utohexstr(hashOf(llvm::join_items('\n', rule_, identity, llvm::join(stable, "\n"))), true);
  finding.fingerprint.insert(0, 16 - finding.fingerprint.size(), '0');
  finding.rule = rule_;

  const auto [place, added] = positions_.try_emplace(
      llvm::join_items('\n', identity, finding.subject.archive, finding.cause), findings_.size());
  if (added) {
    findings_.push_back(std::move(finding));
    return;
  }
  Finding& known = findings_[place->second];
  if (finding.severity > known.severity) std::swap(known, finding);
  addNew(known.sites, finding.sites);
  if (finding.severity == known.severity && !finding.jvmError.empty() && finding.jvmError != known.jvmError)
    known.remarks.push_back(format("It also throws {0}: {1}", finding.jvmError, finding.message));
}

}  // namespace classlint
