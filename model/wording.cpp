#include "model/wording.h"

#include <algorithm>

#include <llvm/ADT/StringExtras.h>

namespace classlint {

std::string counted(size_t count, StringRef singular, StringRef plural) {
  if (count == 1) return format("1 {0}", singular);
  return format("{0:N} {1}", count, plural.empty() ? singular.str() + "s" : plural.str());
}

std::string listed(ArrayRef<std::string> items, size_t limit) {
  if (items.size() <= 1) return items.empty() ? "" : items.front();
  if (items.size() > limit)
    return format("{0} and {1:N} more", llvm::join(items.take_front(limit), ", "), items.size() - limit);
  return format("{0} and {1}", llvm::join(items.drop_back(), ", "), items.back());
}

std::string suggestion(StringRef typed, ArrayRef<std::string> known) {
  const std::string lower = typed.lower();
  const std::string* nearest = nullptr;
  unsigned least = std::max<unsigned>(3, typed.size() / 2 + 1);
  for (const std::string& word : known) {
    const unsigned distance = StringRef(lower).edit_distance(StringRef(word).lower(), true, least);
    if (distance < least) {
      least = distance;
      nearest = &word;
    }
  }
  return nearest != nullptr ? format("; did you mean '{0}'?", *nearest) : "";
}

std::string nearestOrAll(StringRef typed, ArrayRef<std::string> known) {
  const std::string nearest = suggestion(typed, known);
  return nearest.empty() ? "; known: " + listed(known, 20) : nearest;
}

}  // namespace classlint
