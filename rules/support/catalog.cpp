#include "rules/support/catalog.h"

#include <numeric>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace classlint {
namespace {

/// The last `count` parts of a location.
std::string tailOf(const Location& location, size_t count) {
  const std::string text = llvm::sys::path::convert_to_slash(location.text());
  const StringRef whole = StringRef(text).size() > 1 ? StringRef(text).rtrim('/') : text;
  size_t start = whole.size();
  for (; count > 0 && start != StringRef::npos; --count) start = whole.take_front(start).rfind('/');
  return start == StringRef::npos || whole.size() == 1 ? whole.str() : whole.drop_front(start + 1).str();
}

}  // namespace

Catalog::Catalog(const Loaders& loaders) : loaders_(loaders), jdkName_(format("Java {0}", loaders.release())) {
  const ArrayRef<PathElement> elements = loaders.elements();
  names_.resize(elements.size());
  std::vector<size_t> ambiguous(elements.size());
  std::iota(ambiguous.begin(), ambiguous.end(), 0);
  for (size_t parts = 1; !ambiguous.empty(); ++parts) {
    llvm::StringMap<const Archive*> bearers;  // Null once two have the name.
    bool grew = false;
    for (const size_t index : ambiguous) {
      std::string name = tailOf(elements[index].root->location, parts);
      grew |= name != names_[index];
      const auto [place, added] = bearers.try_emplace(name, &elements[index].archive());
      if (place->second != &elements[index].archive()) place->second = nullptr;
      names_[index] = std::move(name);
    }
    llvm::erase_if(ambiguous, [&](size_t index) { return !grew || bearers.lookup(names_[index]) != nullptr; });
  }
}

const std::string& Catalog::archiveOf(const Class& subject) const {
  return subject.isAssumed() ? containerName_ : subject.jdk ? jdkName_ : nameOf(*subject.element);
}

std::string Catalog::placeOf(const PathElement& element, const PathElement& other) const {
  return element.loader == other.loader ? nameOf(element)
                                        : format("{0} in {1}", nameOf(element), nameOf(element.loader));
}

Site Catalog::siteOf(Place place) const {
  const Class& owner = *place.owner;
  Site site{.className = owner.name.dotted(), .archive = archiveOf(owner), .loader = nameOf(owner.loader)};
  if (!place.isCode()) return site;
  const ClassBody& body = loaders_.body(owner);
  const MemberInfo& method = body.file.methods[place.method];
  site.method = fromModifiedUtf8(body.nameOf(method));
  site.descriptor = fromModifiedUtf8(body.descriptorOf(method));
  site.sourceFile = fromModifiedUtf8(body.file.sourceFile());
  site.line = body.file.line(body.file.code(method), place.pc);
  return site;
}

std::vector<Site> Catalog::sitesOf(ArrayRef<Place> places) const {
  std::vector<Site> sites;
  sites.reserve(places.size());
  for (const Place place : places) sites.push_back(siteOf(place));
  return sites;
}

std::string Catalog::describe(Place place) const { return frameText(siteOf(place)); }

StringRef stableName(StringRef archive) {
  archive = archive.substr(archive.rfind('/') + 1);
  for (size_t at = 0; at + 1 < archive.size(); ++at) {
    if ((archive[at] == '-' || archive[at] == '_') && llvm::isDigit(archive[at + 1])) return archive.take_front(at);
  }
  return archive.rsplit('.').first;
}

}  // namespace classlint
