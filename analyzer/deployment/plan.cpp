#include "analyzer/deployment/plan.h"

#include "analyzer/deployment/steps.h"

namespace classlint {

void LoaderPlan::addEach(ArrayRef<VirtualFile> places) {
  for (const VirtualFile& place : places) add(place);
}

void LoaderPlan::addIfPresent(const VirtualFile& place) {
  if (place.exists()) add(place);
}

void LoaderPlan::addWildcard(const VirtualFile& folder) {
  path.push_back({.kind = PathItem::Kind::Wildcard, .locations = {folder.location()}});
}

void LoaderPlan::addUnordered(ArrayRef<VirtualFile> places) {
  if (places.size() <= 1) return addEach(places);
  path.push_back({.kind = PathItem::Kind::Unordered, .locations = locationsOf(places)});
}

Plan::Plan()
    : loaders{{.name = "bootstrap"},
              {.name = "platform", .parent = kBootstrapLoader},
              {.name = "app", .parent = kPlatformLoader}} {}

LoaderId Plan::addLoader(StringRef name, LoaderId parent) {
  std::string unique = name.str();
  for (unsigned number = 2; findLoader(unique); ++number) unique = format("{0}-{1}", name, number);
  const auto id = static_cast<LoaderId>(loaders.size());
  loaders.push_back({.name = unique,
                     .parent = parent,
                     .classSteps = parentFirstSteps(id, parent),
                     .resourceSteps = parentFirstSteps(id, parent)});
  return id;
}

std::optional<LoaderId> Plan::findLoader(StringRef name) const {
  for (LoaderId id = 0; id < loaders.size(); ++id) {
    if (loaders[id].name == name) return id;
  }
  return std::nullopt;
}

}  // namespace classlint
