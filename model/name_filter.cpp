#include "model/name_filter.h"

namespace classlint {
namespace {

StringRef folderOf(StringRef name) {
  const size_t slash = name.rfind('/');
  return slash == StringRef::npos ? StringRef() : name.take_front(slash);
}

bool matches(const NameFilter::Clause& clause, StringRef name) {
  switch (clause.match) {
    case NameFilter::Match::Exact: return name == clause.pattern;
    case NameFilter::Match::Prefix: return startsWith(name, clause.pattern);
    case NameFilter::Match::Package: return folderOf(name) == clause.pattern;
    case NameFilter::Match::Glob: break;
  }
  for (StringRef folder = folderOf(name);; folder = folderOf(folder)) {
    if (matchesPattern(clause.pattern, folder, '/')) return true;
    if (!folder.contains('/')) return false;
  }
}

}  // namespace

bool NameFilter::accepts(StringRef name) const {
  for (const Clause& clause : clauses) {
    if (matches(clause, name)) return clause.accept;
  }
  return otherwise;
}

bool matchesPattern(StringRef pattern, StringRef name, char separator) {
  // matched[n]: the pattern so far matches the first n characters. No backtracking, so no pattern is slow.
  SmallVector<bool, 128> matched(name.size() + 1, false);
  matched[0] = true;
  while (!pattern.empty()) {
    const bool deep = pattern.consume_front("**");
    if (deep || pattern.consume_front("*")) {
      for (size_t n = 1; n <= name.size(); ++n) matched[n] |= matched[n - 1] && (deep || name[n - 1] != separator);
      continue;
    }
    const char wanted = pattern.front();
    pattern = pattern.drop_front();
    for (size_t n = name.size(); n > 0; --n) {
      matched[n] = matched[n - 1] && (wanted == '?' ? name[n - 1] != separator : name[n - 1] == wanted);
    }
    matched[0] = false;
    if (!llvm::is_contained(matched, true)) return false;
  }
  return matched.back();
}

}  // namespace classlint
