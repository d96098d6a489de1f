#include "analyzer/flow/guessing/creations.h"

#include "analyzer/flow/guessing/likely_nodes.h"
#include "analyzer/flow/guessing/named_classes.h"

namespace classlint {
namespace {

void addConstruction(NodeId node, const Member& constructor, flow::Program& program) {
  const Class& type = *constructor.owner;
  const Place place = program.creationOf(node).place;
  const bool isOpen = program.creationOf(node).isOpen;
  if (!isOpen && program.graph().nodesOf(type).hasInstances) return;
  const flow::Outcome outcome = program.construct(constructor);
  // A guess must neither raise an alarm that some handler silences, nor take a fault for guarded.
  if (!isOpen && outcome.mayFailToLink()) return;
  SmallVector<Edge, 3> edges = {{.to = program.initializeNode(type)}};
  if (program.initialize(type).surely == 0) edges.push_back({.to = program.activation(constructor).node});
  if (outcome.returns && outcome.surely == 0) edges.push_back({.to = program.instanceNode(type)});
  program.graph().reflectiveUses.push_back({place, &type, UseReason::Reflection});
  program.setEdges(node, edges);
}

}  // namespace

void guessCreations(std::vector<NodeId> creations, flow::Program& program, const ApplicationCode& application,
                    llvm::function_ref<void(ArrayRef<Edge>)> explore) {
  if (creations.empty()) return;
  const CallGraph& graph = program.graph();
  // A library's rare features have defaults too.
  const llvm::BitVector likely = findLikelyNodes(graph, application);
  llvm::erase_if(creations, [&](NodeId node) { return !likely[node]; });
  NamedClasses named(graph, program.resolver());
  // The code of one object may name the class of the next.
  for (size_t before = 0; std::exchange(before, creations.size()) != creations.size();) {
    llvm::erase_if(creations, [&](NodeId node) {
      const Member constructor = named.onlyConstructorOf(*graph.nodes[node].owner);
      if (!constructor) return false;
      addConstruction(node, constructor, program);
      explore(graph.nodes[node].edges);
      return true;
    });
  }
}

void guessUseOfProviders(ArrayRef<NodeId> offers, flow::Program& program, const ApplicationCode& application,
                         llvm::function_ref<void(ArrayRef<Edge>)> explore) {
  if (offers.empty()) return;
  const llvm::BitVector likely = findLikelyNodes(program.graph(), application);
  for (const NodeId node : offers) {
    if (!likely[node]) continue;
    program.setEdges(node, Edge{.to = program.instanceNode(*program.graph().nodes[node].owner)});
    explore(program.graph().nodes[node].edges);
  }
}

}  // namespace classlint
