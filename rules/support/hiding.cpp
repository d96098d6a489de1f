#include "rules/support/hiding.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {
namespace {

/// Whether a word of `name` starts with `word`, in any letter case. "ApacheLicense" has two words, and "exchanges" one.
bool hasWord(StringRef name, StringRef word) {
  for (size_t at = name.find_insensitive(word); at != StringRef::npos; at = name.find_insensitive(word, at + 1)) {
    if (at == 0 || !llvm::isAlpha(name[at - 1]) || (name[at] < 'a' && name[at - 1] >= 'a')) return true;
  }
  return false;
}

/// Text for people, by the conventions that name such files.
bool isDocument(StringRef path) {
  const StringRef name = path.substr(path.rfind('/') + 1);
  const std::string suffix = name.rsplit('.').second.lower();
  const auto hasSuffix = [&](std::initializer_list<StringRef> any) { return llvm::is_contained(any, suffix); };
  // Each Eclipse bundle describes itself in "about.html", "about.properties" and "about_files".
  if (startsWith(name, ".") || name == "package.html" || name == "overview.html" || startsWith(path, "about.") ||
      startsWith(path, "about_files/") || hasSuffix({"md", "java", "class"}))
    return true;
  const auto isNamed = [&](StringRef word) {
    return hasWord(name, word) || path.take_front(word.size()).equals_insensitive(word);
  };
  // A program reads these, whatever they are called: "changelog.xml" is a database's.
  return !hasSuffix({"properties", "xml", "conf", "json", "yml", "yaml", "sql"}) &&
         llvm::any_of(std::array{"license", "licence", "notice", "readme", "copying", "copyright", "changelog",
                                 "changes", "authors", "dependencies", "third-party", "thirdparty"},
                      isNamed);
}

/// Files in META-INF and OSGI-INF describe their own archive, and whoever reads them reads every copy.
bool matters(StringRef name) {
  if (startsWith(name, "META-INF/resources/")) return true;
  return !startsWith(name, "META-INF/") && !startsWith(name, "OSGI-") && !isDocument(name);
}

}  // namespace

std::string hidingCause(const PathElement& winner, const PathElement& hidden, const Catalog& catalog) {
  return format("{0} hides {1}", catalog.placeOf(winner, hidden), catalog.placeOf(hidden, winner));
}

bool isRealCopy(const Class& subject, const Loaders& loaders) { return loaders.modelOf(subject).name == subject.name; }

Difference differenceBetween(const Class& winner, const Class& hidden, const Loaders& loaders) {
  switch (compareCopies(winner, hidden, loaders)) {
    case Likeness::Identical: return {.grade = "identical"};
    case Likeness::SameApi: return {.grade = "same-api"};
    case Likeness::DifferentApi: break;
  }
  return {"different-api", declarationsOnlyIn(winner, hidden, loaders), declarationsOnlyIn(hidden, winner, loaders)};
}

HiddenResources::HiddenResources(const Analysis& analysis)
    : shadows(findResourceShadows(analysis.loaders(), matters)) {}

}  // namespace classlint
