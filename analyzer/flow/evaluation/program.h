#pragma once

#include <map>

#include "analyzer/flow/evaluation/endings.h"
#include "analyzer/flow/evaluation/fields.h"
#include "analyzer/flow/evaluation/handlers.h"
#include "analyzer/flow/evaluation/settings.h"
#include "analyzer/flow/evaluation/switches.h"
#include "analyzer/loading/shadowing.h"

namespace classlint::flow {

class Interpreter;

/// A method, evaluated for unknown arguments or for particular ones.
struct Activation {
  enum class State : uint8_t { New, Running, Done };
  static constexpr size_t kShieldedParameters = 4;
  /// Set in a shield until the parameter is called.
  static constexpr ErrorSet kNeverCalled = ErrorSet{1} << 31;

  Member method;
  ArrayRef<Value> arguments;  ///< By slot; empty if all are unknown.
  NodeId node = 0;
  State state = State::New;
  uint8_t newContextLoader = UINT8_MAX;  ///< The slot of the argument that it leaves as the context loader.
  uint16_t testedParameters = 0;         ///< Those that reach a lookup or a test of the version, by slot.
  uint16_t branchingParameters = 0;      ///< Those that some branch depends on.
  Outcome outcome{.opaque = true};
  /// For each parameter, the errors that are caught around every call on it; none if it is handed on.
  std::array<ErrorSet, kShieldedParameters> shields{};
};

struct LambdaObject {
  const Class* interface = nullptr;
  ArrayRef<const Class*> markers;
  ArrayRef<MemberKey> keys;  ///< Of the methods that run `implementation`.
  const Class* host = nullptr;
  Use use = Use::InvokeStatic;
  Resolution implementation;
  NodeId node = 0;
  NodeId call = 0;
};

/// A sign that reflection makes an object of some type.
struct Creation {
  Place place;
  bool isOpen = false;   ///< No handler is around the construction.
  bool isOffer = false;  ///< The JDK has made it as a provider, and only its use is in doubt.
};

/// Makes the call graph's nodes as they are asked for, and evaluates methods and initializers to give them edges.
/// Evaluation goes depth first, so that a caller can use what its callees return and throw. For one thread.
class Program {
 public:
  Program(const Loaders& loaders, const Shadowing& shadowing, CallGraph& graph);
  ~Program();

  Resolver& resolver() { return resolver_; }
  [[nodiscard]] const Loaders& loaders() const { return resolver_.loaders(); }
  [[nodiscard]] const Shadowing& shadowing() const { return shadowing_; }
  [[nodiscard]] const CatchTypes& catchTypes() const { return catchTypes_; }
  CallGraph& graph() { return graph_; }
  /// For texts, which the graph may come to hold.
  Arena& arena() { return graph_.arena; }
  Fields& fields() { return fields_; }
  /// The system properties that the code has set so far.
  llvm::DenseSet<StringRef>& assignedProperties() { return assignedProperties_; }
  /// Those whose names the code has had so far.
  llvm::DenseSet<const Class*>& spelledClasses() { return spelledClasses_; }
  /// Those of which the code has made objects so far.
  [[nodiscard]] ArrayRef<const Class*> instantiated() const { return instantiated_; }
  std::vector<SwitchTest>& switchTests() { return switchTests_; }
  Endings& endings() { return endings_; }
  Settings& settings() { return settings_; }

  NodeId addNode(Node::Kind kind, const Class* owner, uint32_t index = 0);
  NodeId addFailure(const Fault& fault);
  TestId addTest(Test::Kind kind, Place place, StringRef subject = {});
  [[nodiscard]] Test::Kind kindOf(TestId test) const { return graph_.tests[test.index()].kind; }

  // Each is made once.
  NodeId loadNode(const Class& subject) { return classNode(subject, &CallGraph::ClassNodes::load, Node::Kind::Load); }
  NodeId linkNode(const Class& subject) { return classNode(subject, &CallGraph::ClassNodes::link, Node::Kind::Link); }
  NodeId initializeNode(const Class& subject) {
    return classNode(subject, &CallGraph::ClassNodes::initialize, Node::Kind::Initialize);
  }
  NodeId instanceNode(const Class& subject) {
    return classNode(subject, &CallGraph::ClassNodes::instance, Node::Kind::Instance);
  }
  NodeId creationNode(const Class& type, const Creation& creation);
  NodeId siteNode(Place place);
  NodeId strayNode(const Class& actual, const Class& interface);
  /// None if no analyzed code can be its target.
  std::optional<NodeId> virtualCallNode(const Class& receiver, const Member& resolved);
  /// Null if its interface does not load.
  const LambdaObject* lambda(const Class& host, unsigned poolIndex);

  /// Not yet evaluated, unless it was before.
  Activation& activation(const Member& method);
  /// Evaluated, as far as recursion and depth allow. The arguments are used only where the method tests them.
  const Activation& call(const Member& method, ArrayRef<Value> arguments);
  /// The same, for these arguments whatever the method does with them.
  const Activation& callWith(const Member& method, ArrayRef<Value> arguments);
  /// The errors that linking the class throws.
  ErrorSet link(const Class& subject);
  enum class Members : uint8_t { Fields, Methods, Constructors };
  /// Before reflection looks for one member, the JVM links the class and loads the types in the descriptors of all of
  /// that kind. Gives those steps to `take`, and returns the errors that they throw.
  ErrorSet listMembers(const Class& subject, Members members, bool publicOnly, llvm::function_ref<void(NodeId)> take);
  /// What initializing the class comes to.
  Outcome initialize(const Class& subject);
  /// What initializing a constructor's class and running it come to.
  Outcome construct(const Member& constructor);
  /// Evaluates the constructors, so that flags in instance fields are known before they are read.
  void prepareInstanceFields(const Class& subject);

  /// Whether a virtual call runs `method` itself for each object that is made, of which there is one.
  [[nodiscard]] bool isSelectedByAllObjects(const Class& receiver, const Member& method);

  /// Whether all objects and all calls of setters are known.
  [[nodiscard]] bool isExplored() const { return isExplored_; }
  void setExplored(bool isExplored) { isExplored_ = isExplored; }
  void reconsiderLater(Activation& activation) { openHandlers_.push_back(&activation); }
  void reconsiderHandlers();

  /// Whether a field is null or zero until a method without parameters, which has looked at it, assigns it.
  bool isAssignedOnFirstUse(const Member& field);

  /// The errors that handlers recover from wherever a class steps an iterator; none if it never does.
  std::optional<ErrorSet> caughtWhileIterating(const Class& subject);

  [[nodiscard]] bool runsOnLinux() const;
  /// The context loaders under which code of this loader runs.
  [[nodiscard]] ArrayRef<LoaderId> contextsOf(LoaderId loader) const;
  [[nodiscard]] bool hasServiceFile(const Class& type) const { return services_.contains(type.name); }
  /// The JDK's services that have providers on the class path, and that using this JDK class loads.
  ArrayRef<const Class*> servicesBehind(const Class& jdkClass);

  /// Gives a Method, Load, Link or Initialize node its edges.
  void expand(NodeId node);
  void setEdges(NodeId node, ArrayRef<Edge> edges) { graph_.nodes[node].edges = graph_.edgeArena.copy(edges); }

  [[nodiscard]] const LambdaObject& lambdaOf(NodeId node) const { return *lambdaObjects_[graph_.nodes[node].index]; }
  [[nodiscard]] const Member& methodCalledBy(NodeId virtualCall) const {
    return calledMethods_[graph_.nodes[virtualCall].index];
  }
  [[nodiscard]] Creation creationOf(NodeId node) const { return creations_[graph_.nodes[node].index]; }
  [[nodiscard]] const Class& interfaceOfStray(NodeId node) const { return *strayInterfaces_[graph_.nodes[node].index]; }

 private:
  struct ClassState {
    Activation** activations = nullptr;
    ErrorSet linkErrors = 0;
    Activation::State linking = Activation::State::New;
    Activation::State initializing = Activation::State::New;
    bool instanceFieldsPrepared = false;
    const bool* lazyFields = nullptr;
    Outcome initialization;
  };
  ClassState& stateOf(const Class& subject) {
    return subject.id < states_.size() && states_[subject.id] != nullptr ? *states_[subject.id] : addState(subject);
  }
  ClassState& addState(const Class& subject);
  NodeId classNode(const Class& subject, NodeId CallGraph::ClassNodes::* which, Node::Kind kind);
  void linkOne(const Class& subject);
  void evaluate(Activation& activation);
  [[nodiscard]] bool dependsOnArguments(const Activation& general, ArrayRef<Value> arguments) const;
  Activation* specialize(const Activation& general, ArrayRef<Value> arguments);
  Activation& addActivation(const Member& method);

  Resolver resolver_;
  const Shadowing& shadowing_;
  CallGraph& graph_;
  CatchTypes catchTypes_;
  Fields fields_;
  Endings endings_{resolver_};
  Settings settings_{resolver_.loaders()};
  Arena scratch_;                    ///< What only evaluation needs.
  std::vector<ClassState*> states_;  ///< By Class::id.
  std::vector<Activation*> activationOfNode_;
  std::vector<const Class*> instantiated_;
  std::vector<SwitchTest> switchTests_;
  std::vector<Activation*> openHandlers_;
  bool isExplored_ = false;
  llvm::StringMap<Activation*> specializations_;
  llvm::DenseMap<std::pair<const Class*, MemberKey>, NodeId> virtualCalls_;
  std::vector<Member> calledMethods_;
  llvm::DenseMap<std::pair<const Class*, unsigned>, const LambdaObject*> lambdas_;
  std::vector<const LambdaObject*> lambdaObjects_;
  llvm::DenseMap<std::pair<const Class*, const Class*>, NodeId> strays_;
  std::vector<const Class*> strayInterfaces_;
  llvm::DenseMap<std::pair<const Class*, unsigned>, NodeId> creationNodes_;
  std::vector<Creation> creations_;
  llvm::DenseSet<Name> services_;
  llvm::DenseSet<const Class*> spelledClasses_;
  llvm::DenseSet<StringRef> assignedProperties_;
  std::vector<SmallVector<LoaderId, 1>> contexts_;
  std::vector<const Class*> jdkServices_;
  llvm::DenseMap<const Class*, ArrayRef<const Class*>> servicesBehind_;
  llvm::DenseMap<const Class*, std::optional<ErrorSet>> caughtWhileIterating_;

  std::vector<std::unique_ptr<Interpreter>> interpreters_;  ///< One for each depth, to reuse their memory.
  unsigned depth_ = 0;
  unsigned depthLimit_;
};

/// The superclass and superinterfaces that are initialized before a class, in order (JVMS 5.5, step 7).
SmallVector<const Class*, 4> initializedBefore(const Class& subject);
/// The interfaces among those. For an interface, what a class that implements only it would have.
SmallVector<const Class*, 4> interfacesInitializedWith(const Class& subject);

}  // namespace classlint::flow
