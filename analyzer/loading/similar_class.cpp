#include "analyzer/loading/similar_class.h"

#include "model/wording.h"

namespace classlint {

std::string suggestClass(Name wanted, const Loaders& loaders) {
  constexpr unsigned kMostTypos = 2;
  const auto simpleName = [](Name name) { return name.text().substr(name.text().rfind('/') + 1); };
  std::vector<std::string> near;
  Name moved;
  for (const Class* subject : loaders.classes()) {
    const Name name = subject->name;
    if (name == wanted) continue;
    if (!moved && simpleName(name) == simpleName(wanted)) moved = name;
    const bool sharesPart =
        name.package() == wanted.package() || simpleName(name).equals_insensitive(simpleName(wanted));
    if (sharesPart && name.text().edit_distance(wanted.text(), true, kMostTypos) <= kMostTypos)
      near.push_back(name.dotted());
  }
  return near.empty() && moved ? format("; did you mean '{0}'?", moved.dotted()) : suggestion(wanted.dotted(), near);
}

}  // namespace classlint
