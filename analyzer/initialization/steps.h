// How the analyses of initialization read the call graph.
#pragma once

#include "analyzer/flow/call_graph.h"
#include "analyzer/flow/method_code.h"

namespace classlint {

inline bool isDead(const Edge& edge) { return edge.guard && !edge.guard.isUndecided(); }
inline bool isObject(Node::Kind kind) { return kind == Node::Kind::Instance || kind == Node::Kind::Lambda; }
inline Member methodOf(const Node& node) { return Member::method(*node.owner, node.index); }
inline bool isStaticInitializer(const Node& node) {
  return node.kind == Node::Kind::Method && methodOf(node).access.isStaticInitializer();
}

/// Whether anything but loading and linking can follow from a node at once.
inline bool runsCode(Node::Kind kind) {
  return kind == Node::Kind::Method || kind == Node::Kind::Initialize || kind == Node::Kind::LambdaCall ||
         kind == Node::Kind::Creation || kind == Node::Kind::VirtualCall;
}

/// Keeps a method's edges in the order of its code.
template <typename Edges>
void insertByPc(Edges& edges, const Edge& edge) {
  edges.insert(llvm::partition_point(edges, [&](const Edge& other) { return other.pc <= edge.pc; }), edge);
}

/// What one instruction means to the initialization of the classes that it names.
void forEachUseReasonAt(Place place, Resolver& resolver, llvm::function_ref<void(const Class&, UseReason)> visit);

/// The value that stands for the object which an edge to an Instance or Lambda node makes.
MethodCode::Origin objectMadeBy(const Edge& edge, const MethodCode& code);

/// An object's methods that the JDK may run during a call that is given the object.
struct Callback {
  Edge edge;  ///< With the pc of that call.
  Instruction call;
};
/// For the objects that a method makes, in no particular order.
SmallVector<Callback, 4> callbacksIn(const Node& method, const CallGraph& graph, Resolver& resolver);

}  // namespace classlint
