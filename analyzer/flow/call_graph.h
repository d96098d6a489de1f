// What can happen from the entry points on, and what stands in the way of each step.
#pragma once

#include <llvm/ADT/DenseSet.h>

#include "analyzer/linking/use_reasons.h"
#include "analyzer/loading/fault.h"

namespace classlint {

/// A question that code asks of its surroundings.
struct Test {
  enum class Kind : uint8_t {
    Constant,  ///< A condition that is constant for some other reason.
    Presence,  ///< Whether a class or member is there.
    Linkage,   ///< Whether some code links, found by trying it.
    Version,   ///< Which Java release runs it.
    Platform,  ///< Which operating system, JVM or version of a library is there.
    Switch,    ///< A static flag that no reached code turns on.
  };
  Kind kind = Kind::Constant;
  Place place;
  StringRef subject;  ///< The name that is probed for, if known.
};

/// A Test, and whether this deployment decides its answer. The default is no test.
class TestId {
 public:
  TestId() = default;
  explicit TestId(size_t index) : bits_((index + 1) * 4) {}

  explicit operator bool() const { return bits_ != 0; }
  bool operator==(const TestId&) const = default;
  [[nodiscard]] size_t index() const { return bits_ / 4 - 1; }
  [[nodiscard]] bool isUndecided() const { return (bits_ & kUndecided) != 0; }
  [[nodiscard]] TestId undecided() const { return with(kUndecided); }
  /// It is decided only for as long as a value is followed. Whatever else comes of that value is in doubt.
  [[nodiscard]] bool isLasting() const { return (bits_ & kLasting) != 0; }
  [[nodiscard]] TestId lasting() const { return with(kLasting); }
  [[nodiscard]] TestId fleeting() const {
    TestId result = *this;
    result.bits_ &= ~kLasting;
    return result;
  }

 private:
  static constexpr uint32_t kUndecided = 1;
  static constexpr uint32_t kLasting = 2;
  [[nodiscard]] TestId with(uint32_t bit) const {
    TestId result = *this;
    result.bits_ |= bits_ != 0 ? bit : 0;
    return result;
  }

  uint32_t bits_ = 0;
};

/// Nodes are numbered as evaluation first meets them, which is the order of the program but for callbacks.
using NodeId = uint32_t;

struct Edge {
  NodeId to = 0;
  /// The step is not taken in this deployment, if the test is decided; or only if the test allows.
  TestId guard;
  ErrorSet caught = 0;  ///< Handlers around the step recover from these.
  uint16_t pc = 0;      ///< In a method.
  bool certain = true;  ///< Every run of the source that ends normally takes the step.
};

/// A virtual call runs `target` if the object `instance` exists. The root always does.
struct Dispatch {
  NodeId instance;
  NodeId target;
};

struct Node {
  enum class Kind : uint8_t {
    Root,
    Method,       ///< A method runs. One method has several nodes if it is called with names or versions to test.
    Load,         ///< JVMS 5.3
    Link,         ///< JVMS 5.4
    Initialize,   ///< JVMS 5.5
    Instance,     ///< An object of the class exists, so the JDK may call its methods.
    Lambda,       ///< The same for a lambda of the interface.
    LambdaCall,   ///< That lambda's method is called.
    Creation,     ///< Reflection makes an object of a class that is not known, and that is of this type.
    Stray,        ///< An object of the class is handed on as an interface that it does not implement.
    VirtualCall,  ///< A method is called on any object of the class.
    Site,         ///< An instruction of interest executes.
  };
  const Class* owner = nullptr;
  ArrayRef<Edge> edges;  ///< A method's are in the order of its code.
  uint32_t index = 0;    ///< Of the method; or for a virtual call, into CallGraph::dispatches.
  Kind kind = Kind::Root;
};

struct CallGraph {
  static constexpr NodeId kRoot = 0;

  std::vector<Node> nodes;
  std::vector<Node::Kind> kinds;  ///< Of the nodes again, close enough together to stay in the cache.
  std::vector<std::vector<Dispatch>> dispatches;
  std::vector<Test> tests;

  void prefetchSteps(const Node& node) const {
    node.kind == Node::Kind::VirtualCall ? prefetch(dispatches[node.index].data()) : prefetchAll(node.edges);
  }

  /// The nodes of one class; kRoot where it has none. The JDK's classes have none.
  struct ClassNodes {
    NodeId load = kRoot;
    NodeId link = kRoot;
    NodeId initialize = kRoot;
    NodeId instance = kRoot;
    bool hasInstances = false;  ///< Of itself or a subtype.
  };
  std::vector<ClassNodes> classes;  ///< By Class::id.
  ClassNodes& addNodesOf(const Class& subject) {
    if (subject.id >= classes.size()) classes.resize(subject.id + 1);
    return classes[subject.id];
  }
  [[nodiscard]] ClassNodes nodesOf(const Class& subject) const {
    return subject.id < classes.size() ? classes[subject.id] : ClassNodes();
  }

  /// A branch on a test that is not decided.
  struct Choice {
    NodeId method;
    /// For each way, the positions of the method's edges that it is sure to take.
    std::vector<SmallVector<uint32_t, 4>> ways;
  };
  std::vector<Choice> choices;

  /// Instructions whose reference fails or crosses between loaders, and casts to a contested class.
  llvm::DenseMap<std::pair<const Class*, uint32_t>, NodeId> sites;
  static std::pair<const Class*, uint32_t> keyOf(Place place) { return {place.owner, place.method << 16 | place.pc}; }

  /// Faults that only the flow of objects shows: of method selection, casts and service providers.
  struct Failure {
    Fault fault;
    NodeId node;
  };
  std::vector<Failure> failures;
  /// What verifying the linked classes found.
  std::vector<Occurrence> verificationFaults;

  struct Cast {
    Place place;
    const Class* to;
  };
  std::vector<Cast> contestedCasts;

  /// Uses of another loader's members outside the JDK, where some name is contested.
  struct Crossing {
    Place place;
    Member member;
    bool isField;
  };
  std::vector<Crossing> crossings;

  /// Uses of a class by name.
  struct ReflectiveUse {
    Place place;
    const Class* used;
    UseReason reason;
  };
  std::vector<ReflectiveUse> reflectiveUses;

  /// String constants that are spelled like the name of a class.
  struct Spelling {
    Place place;
    StringRef text;
  };
  std::vector<Spelling> spellings;
  /// The classes whose literal is used outside their own top-level class.
  std::vector<const Class*> literals;

  /// Where code makes a loader that it knows the context loader, which its callees are not evaluated with.
  std::vector<Place> contextSwitches;

  /// Some code defines a class, or adds to a loader's path.
  bool mayAddClasses = false;

  /// The methods with a call of the JDK that can block, or that makes work parallel.
  llvm::DenseSet<NodeId> waiters;

  Arena arena;
  Arena edgeArena;  ///< Apart, since searches read nothing else.
};

/// The position of a dispatch, if all those whose object `exists` have its target.
template <typename Exists>
std::optional<uint32_t> onlyDispatch(ArrayRef<Dispatch> dispatches, Exists&& exists) {
  std::optional<uint32_t> chosen;
  for (uint32_t step = 0; step < dispatches.size(); ++step) {
    if (!exists(dispatches[step].instance)) continue;
    if (chosen && dispatches[*chosen].target != dispatches[step].target) return std::nullopt;
    chosen = step;
  }
  return chosen;
}

/// What a virtual call runs whatever the receiver; or the root. A type of the JDK has implementations unknown here.
inline NodeId onlyTargetOf(const Node& virtualCall, const CallGraph& graph) {
  if (virtualCall.owner->jdk) return CallGraph::kRoot;
  const ArrayRef<Dispatch> dispatches = graph.dispatches[virtualCall.index];
  const std::optional<uint32_t> step = onlyDispatch(dispatches, [](NodeId) { return true; });
  return step ? dispatches[*step].target : CallGraph::kRoot;
}

}  // namespace classlint
