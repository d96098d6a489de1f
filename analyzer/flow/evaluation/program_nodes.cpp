// The nodes of the call graph, each made once.
#include "analyzer/flow/evaluation/program.h"

namespace classlint::flow {

NodeId Program::addNode(Node::Kind kind, const Class* owner, uint32_t index) {
  graph_.nodes.push_back({.owner = owner, .index = index, .kind = kind});
  graph_.kinds.push_back(kind);
  return graph_.nodes.size() - 1;
}

NodeId Program::addFailure(const Fault& fault) {
  graph_.failures.push_back({fault, addNode(Node::Kind::Site, fault.user)});
  return graph_.failures.back().node;
}

TestId Program::addTest(Test::Kind kind, Place place, StringRef subject) {
  graph_.tests.push_back({kind, place, subject});
  return TestId(graph_.tests.size() - 1);
}

NodeId Program::classNode(const Class& subject, NodeId CallGraph::ClassNodes::* which, Node::Kind kind) {
  NodeId& node = graph_.addNodesOf(subject).*which;
  if (node != CallGraph::kRoot) return node;
  if (kind == Node::Kind::Instance) instantiated_.push_back(&subject);
  return node = addNode(kind, &subject);
}

bool Program::isSelectedByAllObjects(const Class& receiver, const Member& method) {
  if (isBound(receiver, method)) return true;
  const NodeId call = virtualCalls_.lookup({&receiver, keyOf(method)});
  return call != CallGraph::kRoot && onlyTargetOf(graph_.nodes[call], graph_) == activation(method).node;
}

NodeId Program::siteNode(Place place) {
  NodeId& node = graph_.sites[CallGraph::keyOf(place)];
  if (node == CallGraph::kRoot) node = addNode(Node::Kind::Site, place.owner);
  return node;
}

NodeId Program::creationNode(const Class& type, const Creation& creation) {
  NodeId& node = creationNodes_[{&type, creation.isOffer ? 2 : creation.isOpen ? 1 : 0}];
  if (node == CallGraph::kRoot) {
    node = addNode(Node::Kind::Creation, &type, creations_.size());
    creations_.push_back(creation);
  }
  return node;
}

NodeId Program::strayNode(const Class& actual, const Class& interface) {
  NodeId& node = strays_[{&actual, &interface}];
  if (node == CallGraph::kRoot) {
    node = addNode(Node::Kind::Stray, &actual, strayInterfaces_.size());
    strayInterfaces_.push_back(&interface);
  }
  return node;
}

std::optional<NodeId> Program::virtualCallNode(const Class& receiver, const Member& resolved) {
  // Overrides of Object's methods count as called already, as all overrides of the JDK's do.
  if (receiver.superclass() == nullptr || resolved.owner->superclass() == nullptr) return std::nullopt;
  NodeId& node = virtualCalls_[{&receiver, keyOf(resolved)}];
  if (node == CallGraph::kRoot) {
    node = addNode(Node::Kind::VirtualCall, &receiver, calledMethods_.size());
    calledMethods_.push_back(resolved);
    graph_.dispatches.emplace_back();
  }
  return node;
}

const LambdaObject* Program::lambda(const Class& host, unsigned poolIndex) {
  const auto [place, added] = lambdas_.try_emplace({&host, poolIndex}, nullptr);
  if (!added) return place->second;
  const ClassBody& body = loaders().body(host);
  const std::optional<LambdaSite> site = lambdaSite(body.file, poolIndex);
  if (!site) return nullptr;
  const auto usable = [&](StringRef name) {
    const Class* found = resolver_.load(host, name);
    return found != nullptr && found->fault() == nullptr ? found : nullptr;
  };
  const Class* interface = usable(site->interfaceName);
  if (interface == nullptr) return nullptr;

  SmallVector<const Class*, 2> markers;
  for (const StringRef name : site->markers) {
    if (const Class* marker = usable(name)) markers.push_back(marker);
  }
  SmallVector<MemberKey, 2> keys;
  for (const StringRef descriptor : site->descriptors) keys.push_back(memberKey(site->methodName, descriptor));
  const uint32_t index = lambdaObjects_.size();
  lambdaObjects_.push_back(&scratch_.make<LambdaObject>(
      LambdaObject{.interface = interface,
                   .markers = scratch_.copy<const Class*>(markers),
                   .keys = scratch_.copy<MemberKey>(keys),
                   .host = &host,
                   .use = site->implementation.use,
                   .implementation = resolver_.resolve(host, body, site->implementation, {}),
                   .node = addNode(Node::Kind::Lambda, interface, index),
                   .call = addNode(Node::Kind::LambdaCall, &host, index)}));
  return place->second = lambdaObjects_.back();
}

Activation& Program::addActivation(const Member& method) {
  auto& made = scratch_.make<Activation>();
  made.method = method;
  made.node = addNode(Node::Kind::Method, method.owner, method.index);
  if (made.node >= activationOfNode_.size()) activationOfNode_.resize(made.node + 1);
  activationOfNode_[made.node] = &made;
  return made;
}

Activation& Program::activation(const Member& method) {
  ClassState& state = stateOf(*method.owner);
  if (state.activations == nullptr)
    state.activations = scratch_.array<Activation*>(method.owner->methods().size()).data();
  Activation*& known = state.activations[method.index];
  if (known == nullptr) known = &addActivation(method);
  return *known;
}

Program::ClassState& Program::addState(const Class& subject) {
  if (subject.id >= states_.size()) states_.resize(subject.id + 1);
  return *(states_[subject.id] = &scratch_.make<ClassState>());
}

}  // namespace classlint::flow
