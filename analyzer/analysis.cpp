#include "analyzer/analysis.h"

#include <tbb/task_group.h>

#include "analyzer/flow/explorer.h"

namespace classlint {
namespace {

Error noClasses(const Deployment& deployment) {
  std::string message = "there are no classes to check";
  for (const InputProblem& problem : deployment.problems)
    message += format("; {0} {1}", problem.location.text(), problem.reason);
  return failure("{0}", message);
}

}  // namespace

Analysis::Analysis(std::unique_ptr<Loaders> loaders) : loaders_(std::move(loaders)), shadowing_(*loaders_) {}

Expected<std::unique_ptr<Analysis>> Analysis::run(Workspace& workspace, const Deployment& deployment, const Jdk& jdk,
                                                  Progress& progress) {
  std::unique_ptr<Analysis> analysis;
  {
    const Phase phase(progress, "index");
    Expected<std::unique_ptr<Loaders>> loaders = Loaders::build(workspace, deployment, jdk);
    if (!loaders) return loaders.takeError();
    if ((*loaders)->classes().empty()) return noClasses(deployment);
    analysis.reset(new Analysis(std::move(*loaders)));
    Expected<ApplicationCode> application = ApplicationCode::find(analysis->loaders(), analysis->shadowing());
    if (!application) return application.takeError();
    analysis->application_ = std::move(*application);
  }
  analysis->scanAndExplore(workspace, progress);
  {
    const Phase phase(progress, "link");
    analysis->link();
    // Exploring and linking have gone back to archives that the scan was done with.
    for (const PathElement& element : analysis->loaders().elements()) element.archive().releasePages();
  }
  if (Error error = analysis->loaders().checkDepth()) return error;
  analysis->collectIncidents();
  return analysis;
}

/// Exploring is one thread's work, and reads the classes that it needs itself. The other threads scan meanwhile.
void Analysis::scanAndExplore(Workspace& workspace, Progress& progress) {
  std::vector<const ArchiveIndex*> archives;
  llvm::DenseSet<const ArchiveIndex*> seen;
  for (const PathElement& element : loaders_->elements()) {
    if (!element.root->partOfJdk && seen.insert(element.index).second) archives.push_back(element.index);
  }
  shadowing_.forEachCopied([](ArrayRef<const Class*> copies) {
    // Few versions of one class are ever deployed together, and a copy is most like its neighbours.
    constexpr size_t kMostTried = 8;
    for (size_t later = 1; later < copies.size(); ++later) {
      for (const Class* earlier : copies.take_front(later).take_back(kMostTried))
        Workspace::noteCopies(*earlier->source, *copies[later]->source);
    }
  });
  for (const Class* root : application_.roots()) root->source->willBeExplored = true;
  tbb::task_group scanning;
  scanning.run([&] {
    const Phase phase(progress, "scan");
    workspace.scan(archives, progress);
  });
  {
    const Phase phase(progress, "explore");
    explore(*loaders_, shadowing_, application_, graph_);
  }
  scanning.wait();
}

void Analysis::link() {
  // Exploring has verified the classes that it links. Of the rest, only those that use a class whose hidden copy has
  // other supertypes are likely to fail.
  llvm::DenseSet<Name> reshaped;
  for (const Shadow& shadow : shadowing_.shadows()) {
    if (shadow.winner == nullptr || shadow.winner->isAssumed()) continue;
    if (loaders_->modelOf(*shadow.winner).superclass != loaders_->modelOf(*shadow.hidden).superclass) {
      reshaped.insert(shadow.hidden->name);
    }
  }
  llvm::DenseSet<Name> asked;
  for (const std::string& name : deployment().alsoVerified) asked.insert(loaders_->intern(slashed(name)));
  linkage_ = checkLinkage(*loaders_, shadowing_, [&](const Class& subject) {
    const bool isSuspect = asked.contains(subject.name) ||
                           (!reshaped.empty() && llvm::any_of(subject.model().classNames,
                                                              [&](Name name) { return reshaped.contains(name); }));
    return isSuspect && graph_.nodesOf(subject).link == CallGraph::kRoot;
  });
  if (loaders_->tooDeep() == nullptr) constraints_ = findConstraints(*loaders_, shadowing_, linkage_);
}

void Analysis::collectIncidents() {
  const auto add = [&](const Occurrence& occurrence) {
    const CallGraph::ClassNodes nodes = graph_.nodesOf(*occurrence.place.owner);
    const NodeId node = occurrence.when == Occurrence::When::Loading   ? nodes.load
                        : occurrence.when == Occurrence::When::Linking ? nodes.link
                                                                       : nodeAt(occurrence.place);
    incidents_.push_back({occurrence, node});
  };
  llvm::for_each(linkage_.faults, add);
  llvm::for_each(graph_.verificationFaults, add);
  for (const auto& [fault, node] : graph_.failures) {
    incidents_.push_back({{fault, Occurrence::When::Executing, {fault.user}}, node});
  }
}

}  // namespace classlint
