#include "analyzer/flow/explorer.h"

#include "analyzer/flow/evaluation/program.h"
#include "analyzer/flow/guessing/creations.h"

namespace classlint {
namespace {

using flow::LambdaObject;

constexpr uint32_t kUnusualDepth = 200;

class Explorer {
 public:
  Explorer(const Loaders& loaders, const Shadowing& shadowing, CallGraph& graph)
      : program_(loaders, shadowing, graph), graph_(graph) {}

  void run(const ApplicationCode& application) {
    for (const Class* agent : application.agents()) addAgent(*agent);
    for (const Class* main : application.mains()) addMain(*main);
    for (const Class* component : application.components()) addComponent(*component);
    drain();
    // One class at a time, while verifying it has its code in the cache.
    for (const Class* root : application.roots()) {
      addRoots(program_.loaders().define(*root), false);
      drain();
    }
    settleBoundCalls();
    // A private method that its class calls runs only under that call's guards. The others are there for reflection.
    for (const Class* root : application.roots()) addRoots(*root, true);
    settleBoundCalls();
    program_.setEdges(CallGraph::kRoot, roots_);
    const auto explore = [&](ArrayRef<Edge> edges) {
      for (const Edge& edge : edges) reach(edge.to);
      settleBoundCalls();
    };
    guessCreations(std::exchange(creations_, {}), program_, application, explore);
    guessUseOfProviders(std::exchange(offers_, {}), program_, application, explore);
    program_.reconsiderHandlers();
    flow::guardSwitchedOffCode(program_.switchTests(), program_);
  }

 private:
  /// The objects of a type, and the calls made on it.
  struct Receivers {
    std::vector<NodeId> objects;
    std::vector<NodeId> calls;
  };

  void addRoot(NodeId node) {
    roots_.push_back({.to = node});
    reach(node);
  }

  void addMain(const Class& main) {
    // The launcher looks for `main` by reflection.
    program_.listMembers(main, flow::Program::Members::Methods, true, [&](NodeId step) { addRoot(step); });
    addRoot(program_.initializeNode(main));
    const Member method = program_.link(main) == 0 ? mainMethod(main, program_.loaders().release()) : Member();
    if (!method || method.owner->jdk) return;
    if (!method.access.isStatic()) addObject(main);
    addRoot(program_.activation(method).node);
  }

  void addAgent(const Class& agent) {
    addRoot(program_.initializeNode(agent));
    if (program_.link(agent) != 0) return;
    for (const char* descriptor :
         {"(Ljava/lang/String;Ljava/lang/instrument/Instrumentation;)V", "(Ljava/lang/String;)V"}) {
      if (const Member premain = declaredMethod(agent, memberKey("premain", descriptor)))
        return addRoot(program_.activation(premain).node);
    }
  }

  void addObject(const Class& type) {
    if (const Member constructor = declaredMethod(type, memberKey("<init>", "()V")))
      addRoot(program_.activation(constructor).node);
    addRoot(program_.instanceNode(type));
  }

  void addComponent(const Class& component) {
    addRoot(program_.initializeNode(component));
    if (program_.link(component) != 0 || component.access().isAbstract()) return;
    addObject(component);
    // The container calls it through the interfaces that it implements.
    for (const Class* interface : component.allInterfaces()) {
      forEachOverride(component, *interface, [&](const Member& method) { addRoot(program_.activation(method).node); });
    }
  }

  void addRoots(const Class& subject, bool privateOnes) {
    if (!privateOnes) addRoot(program_.initializeNode(subject));
    if (program_.link(subject) != 0) return;
    if (!privateOnes && !subject.access().has(kAccAbstract | kAccInterface)) addRoot(program_.instanceNode(subject));
    for (unsigned index = 0; index < subject.methods().size(); ++index) {
      const Member method = Member::method(subject, index);
      if (method.access.isAbstract() || method.access.isStaticInitializer() || method.access.isPrivate() != privateOnes)
        continue;
      const NodeId node = program_.activation(method).node;
      if (!privateOnes || !called_.contains({&subject, index})) addRoot(node);
    }
  }

  void reach(NodeId node) {
    if (node >= reached_.size()) reached_.resize(graph_.nodes.size() * 2);
    if (reached_[node]) return;
    reached_[node] = true;
    work_.push_back(node);
  }

  /// Depth first and in program order, which is near to how a JVM goes, and keeps a class's code in the cache.
  void drain() {
    std::reverse(work_.begin(), work_.end());
    while (!work_.empty()) {
      const NodeId node = work_.pop_back_val();
      expand(node);
      for (const Edge& edge : llvm::reverse(graph_.nodes[node].edges)) reach(edge.to);
    }
  }

  /// A call that needs no selection runs though no object was seen to be made, since reflection makes some.
  void settleBoundCalls() {
    drain();
    while (!boundCalls_.empty()) {
      for (const NodeId call : std::exchange(boundCalls_, {})) {
        const uint32_t index = graph_.nodes[call].index;
        if (!graph_.dispatches[index].empty()) continue;
        const NodeId target = program_.activation(program_.methodCalledBy(call)).node;
        graph_.dispatches[index].push_back({CallGraph::kRoot, target});
        reach(target);
      }
      drain();
    }
  }

  void expand(NodeId id) {
    const Node node = graph_.nodes[id];
    switch (node.kind) {
      case Node::Kind::Instance: return addInstance(id, *node.owner);
      case Node::Kind::Lambda: return addLambda(program_.lambdaOf(id));
      case Node::Kind::LambdaCall: return addLambdaCall(program_.lambdaOf(id));
      case Node::Kind::Creation: return (program_.creationOf(id).isOffer ? offers_ : creations_).push_back(id);
      case Node::Kind::Stray: return addReceiver(id, program_.interfaceOfStray(id));
      case Node::Kind::VirtualCall: return addCall(id, *node.owner);
      case Node::Kind::Root:
      case Node::Kind::Site: return;
      case Node::Kind::Method:
        if (node.owner->methods().access(node.index).isPrivate()) called_.insert({node.owner, node.index});
        [[fallthrough]];
      default: program_.expand(id);
    }
  }

  /// The JDK's code is not followed, so whatever overrides one of its methods counts as called.
  void addInstance(NodeId node, const Class& type) {
    // An object costs as much as its class is deep, so find out early whether the input will be refused anyway.
    if (type.definition.depth > kUnusualDepth && !std::exchange(hasDefinedAll_, true))
      program_.loaders().defineAll(program_.shadowing().visible());
    if (program_.loaders().tooDeep() != nullptr) return;
    SmallVector<Edge, 16> callbacks;
    type.forEachSupertype([&](const Class& supertype) {
      addReceiver(node, supertype);
      if (!supertype.jdk && !type.isOpaque()) return;
      forEachOverride(type, supertype, [&](const Member& method) {
        const NodeId target = program_.activation(method).node;
        if (llvm::none_of(callbacks, [&](const Edge& edge) { return edge.to == target; }))
          callbacks.push_back({.to = target, .certain = false});
      });
    });
    program_.setEdges(node, callbacks);
  }

  static SmallVector<const Class*, 8> interfacesOf(const LambdaObject& lambda) {
    SmallVector<const Class*, 8> interfaces = {lambda.interface};
    llvm::append_range(interfaces, lambda.interface->allInterfaces());
    for (const Class* marker : lambda.markers) {
      marker->forEachSupertype([&](const Class& type) {
        if (type.isInterface() && !llvm::is_contained(interfaces, &type)) interfaces.push_back(&type);
      });
    }
    return interfaces;
  }

  void addLambda(const LambdaObject& lambda) {
    bool jdkMayCall = lambda.interface->isOpaque();
    for (const Class* interface : interfacesOf(lambda)) {
      addReceiver(lambda.node, *interface);
      jdkMayCall |= interface->jdk && llvm::any_of(lambda.keys, [&](MemberKey key) {
                      return declaredMethod(*interface, key).owner != nullptr;
                    });
    }
    if (jdkMayCall) program_.setEdges(lambda.node, Edge{.to = lambda.call, .certain = false});
  }

  void addLambdaCall(const LambdaObject& lambda) {
    const Member& method = lambda.implementation.member;
    if (lambda.implementation.failed() || !method) return;
    SmallVector<Edge, 3> edges;
    const bool isVirtual =
        (lambda.use == Use::InvokeVirtual || lambda.use == Use::InvokeInterface) && method.access.isVirtual();
    if (isVirtual) {
      if (const std::optional<NodeId> call = program_.virtualCallNode(*lambda.implementation.type, method))
        edges.push_back({.to = *call});
    } else if (!method.owner->jdk) {
      if (lambda.use == Use::InvokeStatic || lambda.use == Use::Construct)
        edges.push_back({.to = program_.initializeNode(*method.owner)});
      if (program_.link(*method.owner) == 0) {
        edges.push_back({.to = program_.activation(method).node});
        if (lambda.use == Use::Construct) edges.push_back({.to = program_.instanceNode(*method.owner)});
      }
    }
    program_.setEdges(lambda.call, edges);
  }

  void addReceiver(NodeId object, const Class& type) {
    if (type.superclass() == nullptr) return;
    graph_.addNodesOf(type).hasInstances = true;
    Receivers& receivers = receivers_[&type];
    receivers.objects.push_back(object);
    for (const NodeId call : receivers.calls) dispatch(call, object);
  }

  void addCall(NodeId call, const Class& type) {
    Receivers& receivers = receivers_[&type];
    receivers.calls.push_back(call);
    const Member& method = program_.methodCalledBy(call);
    if (isBound(type, method) && !method.owner->jdk && !method.access.isAbstract()) boundCalls_.push_back(call);
    for (const NodeId object : receivers.objects) dispatch(call, object);
  }

  void dispatch(NodeId call, NodeId object) {
    const std::optional<NodeId> target = targetOf(call, object);
    if (!target) return;
    graph_.dispatches[graph_.nodes[call].index].push_back({object, *target});
    reach(*target);
  }

  std::optional<NodeId> targetOf(NodeId call, NodeId object) {
    const Member resolved = program_.methodCalledBy(call);
    const Class& receiverType = *graph_.nodes[call].owner;
    const Class& type = *graph_.nodes[object].owner;
    Selection selected;
    if (graph_.nodes[object].kind == Node::Kind::Lambda) {
      const LambdaObject& lambda = program_.lambdaOf(object);
      if (llvm::is_contained(lambda.keys, keyOf(resolved))) return lambda.call;
      // An interface may declare a method of Object again, which the lambda then inherits.
      if (declaredMethod(*type.superclass(), keyOf(resolved))) return std::nullopt;
      selected =
          lambda.markers.empty() ? selectMethod(type, resolved) : selectDefault(interfacesOf(lambda), keyOf(resolved));
    } else {
      selected = selectForCall(type, receiverType, resolved, program_.loaders().release());
    }
    if (!selected.fault)
      return selected.method.owner->jdk ? std::nullopt : std::optional(program_.activation(selected.method).node);
    if (type.isOpaque()) return std::nullopt;
    Fault fault = program_.resolver().explainSelection(
        *selected.fault, type, resolved, receiverType.isInterface() ? Use::InvokeInterface : Use::InvokeVirtual);
    if (graph_.nodes[object].kind == Node::Kind::Lambda) fault.user = program_.lambdaOf(object).host;
    return program_.addFailure(fault);
  }

  flow::Program program_;
  CallGraph& graph_;
  bool hasDefinedAll_ = false;
  std::vector<NodeId> creations_;
  std::vector<NodeId> offers_;
  std::vector<NodeId> boundCalls_;
  std::vector<Edge> roots_;
  std::vector<bool> reached_;
  SmallVector<NodeId, 0> work_;
  llvm::DenseMap<const Class*, Receivers> receivers_;
  llvm::DenseSet<std::pair<const Class*, uint32_t>> called_;  ///< Private methods.
};

}  // namespace

void explore(const Loaders& loaders, const Shadowing& shadowing, const ApplicationCode& application, CallGraph& graph) {
  Explorer(loaders, shadowing, graph).run(application);
}

}  // namespace classlint
