#include "analyzer/deployment/steps.h"

#include <llvm/ADT/StringExtras.h>

#include "analyzer/deployment/text.h"
#include "model/name.h"

namespace classlint {

Step ask(LoaderId loader, StringRef why, std::vector<NameFilter> filters) {
  return {.action = Step::Action::Delegate, .loader = loader, .filters = std::move(filters), .why = why.str()};
}

Step search(LoaderId loader, StringRef why, std::vector<NameFilter> filters) {
  return {.action = Step::Action::SearchPath, .loader = loader, .filters = std::move(filters), .why = why.str()};
}

Step assume(LoaderId loader, StringRef why, std::vector<NameFilter> filters) {
  return {.action = Step::Action::Assume, .loader = loader, .filters = std::move(filters), .why = why.str()};
}

std::vector<Step> parentFirstSteps(LoaderId self, LoaderId parent) { return {ask(parent), search(self)}; }

std::vector<Step> ownFirstSteps(LoaderId self, LoaderId parent) { return {search(self), ask(parent)}; }

std::vector<Step> childFirstSteps(LoaderId self, LoaderId parent, ArrayRef<std::string> parentFirst) {
  std::vector<std::string> prefixes = {"java."};
  llvm::copy_if(parentFirst, std::back_inserter(prefixes), [](StringRef prefix) { return prefix != "java."; });
  return {ask(parent, "a parent-first prefix: asks the parent first", {prefixFilter(prefixes)}), search(self),
          ask(parent)};
}

NameFilter filterOf(ArrayRef<std::string> patterns, Names names) {
  NameFilter filter;
  for (const std::string& written : patterns) {
    const std::string internal = names == Names::Classes ? slashed(written) : written;
    StringRef pattern = internal;
    NameFilter::Clause clause{.match = NameFilter::Match::Exact, .accept = !pattern.consume_front("!")};
    if (pattern == "**") {
      filter.otherwise = clause.accept;
      break;
    }
    if (pattern.consume_front("glob:")) {
      clause.match = NameFilter::Match::Glob;
    } else if (pattern.consume_back("**")) {
      clause.match = NameFilter::Match::Prefix;
    } else if (pattern.consume_back("/*") || (pattern == "*" && pattern.consume_back("*"))) {
      clause.match = NameFilter::Match::Package;
    }
    clause.pattern = pattern.str();
    filter.clauses.push_back(std::move(clause));
  }
  return filter;
}

std::vector<std::string> patternsOf(const NameFilter& filter, Names names) {
  std::vector<std::string> patterns;
  for (const NameFilter::Clause& clause : filter.clauses) {
    std::string pattern = clause.accept ? "" : "!";
    if (clause.match == NameFilter::Match::Glob) pattern += "glob:";
    pattern += clause.pattern;
    if (clause.match == NameFilter::Match::Prefix) pattern += "**";
    if (clause.match == NameFilter::Match::Package) pattern += clause.pattern.empty() ? "*" : "/*";
    patterns.push_back(names == Names::Classes ? dotted(pattern) : pattern);
  }
  if (filter.otherwise) patterns.emplace_back("**");
  return patterns;
}

NameFilter classFilter(StringRef patterns) { return filterOf(splitList(patterns, " ")); }

NameFilter prefixFilter(ArrayRef<std::string> prefixes) {
  NameFilter filter;
  for (const std::string& prefix : prefixes) filter.clauses.push_back({.pattern = slashed(prefix)});
  return filter;
}

NameFilter negated(NameFilter filter) {
  for (NameFilter::Clause& clause : filter.clauses) clause.accept = !clause.accept;
  filter.otherwise = !filter.otherwise;
  return filter;
}

}  // namespace classlint
