#pragma once

#include "analyzer/analysis.h"
#include "model/descriptor.h"
#include "model/wording.h"
#include "rules/rule.h"
#include "rules/support/catalog.h"
#include "rules/support/shared_facts.h"

namespace classlint {

/// What one rule works with: the facts, their names, and a place for its findings.
class Audit {
 public:
  Audit(const Analysis& facts, const Catalog& names, SharedFacts& derived, StringRef rule)
      : analysis(facts), loaders(facts.loaders()), catalog(names), shared(derived), rule_(rule) {}

  const Analysis& analysis;
  const Loaders& loaders;
  const Catalog& catalog;
  SharedFacts& shared;

  /// Adds a finding. One with the subject and cause of an earlier one is merged into it, and the more severe stays.
  /// `archives` tell it from others with the same subject; its fingerprint has their names without versions.
  void report(Finding finding, ArrayRef<StringRef> archives = {});

  std::deque<Finding> findings() && { return std::move(findings_); }

 private:
  StringRef rule_;
  std::deque<Finding> findings_;
  llvm::StringMap<size_t> positions_;
};

}  // namespace classlint
