#include "cli/lookup_story.h"

#include "rules/support/hiding.h"

namespace classlint {
namespace {

using Definition = LookupStory::Definition;

std::string actionOf(const Loaders::Attempt& attempt, const Catalog& catalog) {
  const std::string& other = catalog.nameOf(attempt.step->loader);
  switch (attempt.step->action) {
    case Step::Action::Delegate: return "asks " + other;
    case Step::Action::SearchModules: return "searches the JDK's modules";
    case Step::Action::Assume: return "takes the container to have it";
    case Step::Action::SearchPath: break;
  }
  return attempt.step->loader == attempt.asker ? "searches its own path" : "searches the path of " + other;
}

std::vector<LookupStory::Step> stepsOf(const Loaders::Trail& trail, const Catalog& catalog) {
  constexpr std::array kOutcomes = {"filtered", "delegated", "missed", "found", "owned-by-module"};
  std::vector<LookupStory::Step> steps;
  for (const Loaders::Attempt& attempt : trail) {
    steps.push_back({attempt.depth, catalog.nameOf(attempt.asker), actionOf(attempt, catalog), attempt.step->why,
                     kOutcomes[static_cast<size_t>(attempt.outcome)]});
    if (attempt.outcome == Loaders::Attempt::Outcome::Found) break;
  }
  return steps;
}

Definition definitionOf(const Class& subject, const Loaders& loaders, const Catalog& catalog) {
  if (subject.element != nullptr)
    return {catalog.copyOf(subject), subject.element->root->location.text(), subject.source->entry->name.str(), {}};
  return {catalog.copyOf(subject),
          subject.isAssumed() ? "" : format("{0} (module {1})", loaders.jdk().home(), subject.jdkPackage()->module),
          {},
          {}};
}

std::string problemOf(const Fault& fault) {
  const std::string error = dotted(classOf(fault.error));
  if (fault.kind == FaultKind::AbsentClass)
    return format("{0}: {1}, a supertype of {2}", error, fault.type.text(), fault.user->name.dotted());
  return format("{0} for {1}; `classlint check` says why", error, fault.culprit().name.dotted());
}

}  // namespace

LookupStory tellClassLookup(const Loaders& loaders, LoaderId asker, Name name) {
  const Catalog catalog(loaders);
  Loaders::Trail trail;
  const Class* winner = loaders.locate(asker, name, &trail);
  LookupStory story{.name = name.dotted(), .from = catalog.nameOf(asker), .steps = stepsOf(trail, catalog)};
  if (winner != nullptr) {
    story.winner = definitionOf(*winner, loaders, catalog);
    if (const Fault* fault = loaders.define(*winner).fault()) story.problem = problemOf(*fault);
  }

  SmallVector<LoaderId, 8> order = loaders.searchOrder(asker, name.text(), false);
  const size_t searched = order.size();
  for (LoaderId id = 0; id < loaders.deployment().loaders.size(); ++id) {
    if (!llvm::is_contained(ArrayRef<LoaderId>(order).take_front(searched), id)) order.push_back(id);
  }
  for (size_t n = 0; n < order.size(); ++n) {
    const auto add = [&](const Class* copy) {
      if (copy == winner) return;
      // A loader's own copy is hidden too when a filter keeps the lookup from it.
      Definition& added = (n < searched || order[n] == asker ? story.hidden : story.unseen)
                              .emplace_back(definitionOf(*copy, loaders, catalog));
      if (winner != nullptr && !winner->jdk) added.grade = differenceBetween(*winner, *copy, loaders).grade;
    };
    const Class* first = loaders.onPath(order[n], name);
    if (first == nullptr) continue;
    add(first);
    for (const Class* late : loaders.latecomers()) {
      if (late->name == name && late->loader == order[n]) add(late);
    }
  }
  return story;
}

LookupStory tellResourceLookup(const Loaders& loaders, LoaderId asker, StringRef name) {
  const Catalog catalog(loaders);
  Loaders::Trail trail;
  const std::vector<Loaders::Resource> found = loaders.resources(asker, name, &trail);
  LookupStory story{
      .name = name.str(), .isResource = true, .from = catalog.nameOf(asker), .steps = stepsOf(trail, catalog)};
  for (const Loaders::Resource resource : found) {
    Definition definition{
        catalog.copyOf(*resource.element), resource.element->root->location.text(), resource.entry->name.str(), {}};
    if (story.winner) {
      definition.grade = resource.isIdenticalTo(found.front()) ? "identical" : "different";
      story.hidden.push_back(std::move(definition));
    } else {
      story.winner = std::move(definition);
    }
  }
  for (const PathElement& element : loaders.elements()) {
    if (element.archive().find(name) == nullptr ||
        llvm::any_of(found, [&](Loaders::Resource seen) { return seen.element == &element; }))
      continue;
    story.unseen.push_back({catalog.copyOf(element), element.root->location.text(), name.str(), {}});
  }
  return story;
}

}  // namespace classlint
