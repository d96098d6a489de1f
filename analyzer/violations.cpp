#include "analyzer/violations.h"

namespace classlint {
namespace {

/// Loaders that must agree on one name, with the class that one of them has loaded.
class AgreementSets {
 public:
  explicit AgreementSets(const Analysis& analysis) : analysis_(analysis) {
    const std::vector<Node>& nodes = analysis.graph().nodes;
    for (NodeId id = 1; id < nodes.size(); ++id) {
      for (const Edge& edge : nodes[id].edges) {
        const Node& to = nodes[edge.to];
        if (edge.guard || to.kind < Node::Kind::Load || to.kind > Node::Kind::Initialize ||
            to.owner->loader == nodes[id].owner->loader)
          continue;
        if (analysis.shadowing().isContested(to.owner->name) && happens(id))
          requests_.insert({nodes[id].owner->loader, to.owner});
      }
    }
  }

  struct Set {
    LoaderId leader;
    const Class* loaded;
  };
  Set& of(Name type, LoaderId loader) {
    while (true) {
      const auto [place, added] = sets_.try_emplace({type.text().data(), loader}, Set{loader, nullptr});
      if (added) place->second.loaded = loadedBy(loader, type);
      if (place->second.leader == loader) return place->second;
      loader = place->second.leader;
    }
  }

 private:
  /// The JDK's code is not followed, so its classes count as loaded.
  [[nodiscard]] const Class* loadedBy(LoaderId loader, Name type) const {
    const Class* found = analysis_.loaders().load(loader, type);
    if (found == nullptr || found->fault() != nullptr) return nullptr;
    if (found->jdk) return found;
    // A loader that delegates is recorded as having the class only once its own code has asked for it.
    return (found->loader == loader ? happens(analysis_.graph().nodesOf(*found).load)
                                    : requests_.contains({loader, found}))
               ? found
               : nullptr;
  }

  [[nodiscard]] bool happens(NodeId node) const { return analysis_.reachability().reaches(node); }

  const Analysis& analysis_;
  llvm::DenseSet<std::pair<LoaderId, const Class*>> requests_;
  std::map<std::pair<const void*, LoaderId>, Set> sets_;
};

}  // namespace

std::vector<Violation> findViolations(const Analysis& analysis) {
  if (analysis.constraints().empty()) return {};
  AgreementSets sets(analysis);
  std::vector<Violation> violations;
  for (const Constraint& constraint : analysis.constraints()) {
    const LoaderId nearLoader = constraint.user->loader;
    const LoaderId farLoader = constraint.declared.owner->loader;
    const Place place = constraint.place;
    Violation violation{&constraint, analysis.loaders().load(nearLoader, constraint.type),
                        analysis.loaders().load(farLoader, constraint.type),
                        place.isCode() ? analysis.nodeAt(place) : analysis.graph().nodesOf(*place.owner).link};
    if (analysis.reachability().reaches(violation.node)) {
      AgreementSets::Set& near = sets.of(constraint.type, nearLoader);
      AgreementSets::Set& far = sets.of(constraint.type, farLoader);
      const Class* nearClass = near.loaded != nullptr || !constraint.forcesLoading ? near.loaded : violation.near;
      const Class* farClass = far.loaded != nullptr || !constraint.forcesLoading ? far.loaded : violation.far;
      if (nearClass != nullptr && farClass != nullptr && nearClass != farClass) {
        violation = {&constraint, nearClass, farClass, violation.node, true, farClass != violation.far};
        const NodeId load =
            std::max(analysis.graph().nodesOf(*nearClass).load, analysis.graph().nodesOf(*farClass).load);
        if (load > violation.node && !constraint.forcesLoading) violation.laterLoad = load;
      } else {
        near.leader = far.leader;
        far.loaded = farClass != nullptr ? farClass : nearClass;
      }
    }
    if (violation.near != nullptr && violation.far != nullptr) violations.push_back(violation);
  }
  return violations;
}

}  // namespace classlint
