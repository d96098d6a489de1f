// Loading, linking and initializing classes, as steps of the call graph (JVMS 5.3 to 5.5).
#include <llvm/ADT/SmallPtrSet.h>

#include "analyzer/flow/evaluation/program.h"
#include "analyzer/linking/verifier/verifier.h"
#include "model/descriptor.h"

namespace classlint::flow {
namespace {

using State = Activation::State;

/// The direct supertypes whose code is analyzed.
SmallVector<const Class*, 4> supertypesOf(const Class& subject) {
  SmallVector<const Class*, 4> supertypes;
  if (subject.superclass() != nullptr) supertypes.push_back(subject.superclass());
  llvm::append_range(supertypes, subject.interfaces());
  llvm::erase_if(supertypes, [](const Class* supertype) { return supertype->jdk; });
  return supertypes;
}

}  // namespace

SmallVector<const Class*, 4> initializedBefore(const Class& subject) {
  SmallVector<const Class*, 4> before;
  if (subject.isInterface() || subject.fault() != nullptr) return before;
  if (subject.superclass() != nullptr) before.push_back(subject.superclass());
  llvm::append_range(before, interfacesInitializedWith(subject));
  return before;
}

SmallVector<const Class*, 4> interfacesInitializedWith(const Class& subject) {
  SmallVector<const Class*, 4> before;
  // Depth first in the order of declaration, parents first.
  SmallVector<std::pair<const Class*, size_t>, 8> stack = {{&subject, 0}};
  llvm::SmallPtrSet<const Class*, 16> seen;
  while (!stack.empty()) {
    auto& [current, next] = stack.back();
    if (next < current->interfaces().size()) {
      const Class* parent = current->interfaces()[next++];
      if (seen.insert(parent).second) stack.emplace_back(parent, 0);
      continue;
    }
    if (current->isInterface() && current->model().hasConcreteInstanceMethod) before.push_back(current);
    stack.pop_back();
  }
  return before;
}

ErrorSet Program::link(const Class& subject) {
  if (subject.fault() != nullptr) return only(subject.fault()->error);
  if (subject.jdk) return 0;
  if (const ClassState& known = stateOf(subject); known.linking == State::Done) return known.linkErrors;
  // Supertypes first, without recursion: a hierarchy can be thousands deep.
  SmallVector<const Class*, 8> stack = {&subject};
  while (!stack.empty()) {
    const Class& current = *stack.back();
    ClassState& state = stateOf(current);
    if (state.linking == State::New) {
      state.linking = State::Running;
      llvm::append_range(stack, supertypesOf(current));
      continue;
    }
    if (std::exchange(state.linking, State::Done) == State::Running) linkOne(current);
    stack.pop_back();
  }
  return stateOf(subject).linkErrors;
}

void Program::linkOne(const Class& subject) {
  ErrorSet errors = 0;
  SmallVector<Edge, 16> edges = {{.to = loadNode(subject)}};
  for (const Class* supertype : supertypesOf(subject)) {
    errors |= stateOf(*supertype).linkErrors;
    edges.push_back({.to = linkNode(*supertype)});
  }
  const Verification verification = verify(subject, resolver_);
  for (const Verification::Load& load : verification.loads) {
    if (load.loaded->fault() != nullptr) errors |= only(load.loaded->fault()->error);
    if (!load.loaded->jdk) edges.push_back({.to = loadNode(*load.loaded)});
  }
  for (const Occurrence& occurrence : verification.faults) errors |= only(occurrence.fault.error);
  llvm::append_range(graph_.verificationFaults, verification.faults);
  stateOf(subject).linkErrors = errors;
  setEdges(linkNode(subject), edges);
}

ErrorSet Program::listMembers(const Class& subject, Members members, bool publicOnly,
                              llvm::function_ref<void(NodeId)> take) {
  if (subject.jdk) return 0;
  take(linkNode(subject));
  ErrorSet errors = link(subject);
  if (errors != 0) return errors;
  const ClassBody& body = loaders().body(subject);
  llvm::SmallDenseSet<StringRef, 16> seen;
  const auto load = [&](StringRef name) {
    if (!seen.insert(name).second) return;
    const Class* type = resolver_.load(subject, name);
    if (type == nullptr) {
      take(addFailure(Fault::absent(loaders().intern(name), subject)));
      errors |= only(JvmError::NoClassDefFound);
    } else if (!type->jdk) {
      take(loadNode(*type));
      if (type->fault() != nullptr) errors |= only(type->fault()->error);
    }
  };
  for (const MemberInfo& member : members == Members::Fields ? body.file.fields : body.file.methods) {
    const bool isListed = (body.nameOf(member) == "<init>") == (members == Members::Constructors);
    if (isListed && (!publicOnly || Access{member.flags}.isPublic())) forEachClassIn(body.descriptorOf(member), load);
  }
  return errors;
}

Outcome Program::initialize(const Class& subject) {
  if (subject.jdk) return {};
  ClassState& state = stateOf(subject);
  // A request from within its own initialization returns at once (JVMS 5.5, step 3).
  if (state.initializing != State::New) return state.initialization;
  // Superclasses from the top down, so that a deep hierarchy does not recurse.
  SmallVector<const Class*, 8> chain;
  for (const Class* at = &subject; at != nullptr && !at->jdk && stateOf(*at).initializing == State::New;
       at = at->superclass()) {
    stateOf(*at).initializing = State::Running;
    chain.push_back(at);
  }
  for (const Class* current : llvm::reverse(chain)) {
    Outcome outcome{.surely = link(*current)};
    SmallVector<Edge, 4> edges = {{.to = linkNode(*current)}};
    if (outcome.surely == 0) {
      for (const Class* earlier : initializedBefore(*current)) {
        if (earlier->jdk) continue;
        outcome.after(initialize(*earlier));
        edges.push_back({.to = initializeNode(*earlier)});
      }
      if (current->model().hasInitializer) {
        if (const Member initializer = declaredMethod(*current, memberKey("<clinit>", "()V"))) {
          const Activation& run = call(initializer, {});
          outcome.after(run.outcome);
          // An exception that is no Error arrives in another (JVMS 5.5, step 11).
          const auto jdkClass = [&](StringRef name) {
            return resolver_.load(kBootstrapLoader, loaders().intern(name));
          };
          if (outcome.wrapper != nullptr && !outcome.wrapper->isSubclassOf(*jdkClass("java/lang/Error")))
            outcome.wrapper = jdkClass("java/lang/ExceptionInInitializerError");
          // Whatever it throws, this use and each later one fail with a LinkageError.
          if (!run.outcome.returns || outcome.surely != 0) outcome.surely |= only(JvmError::NoClassDefFound);
          edges.push_back({.to = run.node});
        }
      }
    }
    outcome.surely &= ~kLookupFailures;
    outcome.maybe &= kLinkageErrors;
    setEdges(initializeNode(*current), edges);
    stateOf(*current).initialization = outcome;
    stateOf(*current).initializing = State::Done;
  }
  return state.initialization;
}

Outcome Program::construct(const Member& constructor) {
  const Outcome before = initialize(*constructor.owner);
  if (before.surely != 0) return before;
  Outcome outcome = call(constructor, {}).outcome;
  outcome.after(before);
  return outcome;
}

void Program::prepareInstanceFields(const Class& subject) {
  if (std::exchange(stateOf(subject).instanceFieldsPrepared, true)) return;
  for (unsigned index = 0; index < subject.methods().size(); ++index) {
    const Member method = Member::method(subject, index);
    if (method.access.isConstructor()) call(method, {});
  }
}

bool Program::isAssignedOnFirstUse(const Member& field) {
  const bool*& lazy = stateOf(*field.owner).lazyFields;
  if (lazy == nullptr)
    lazy = scratch_.copy<bool>(findLazyFields(loaders().body(*field.owner), field.owner->fields())).data();
  return lazy[field.index];
}

void Program::expand(NodeId node) {
  const Class& subject = *graph_.nodes[node].owner;
  const Node::Kind kind = graph_.nodes[node].kind;
  if (kind == Node::Kind::Method) {
    evaluate(*activationOfNode_[node]);
  } else if (kind == Node::Kind::Initialize) {
    initialize(subject);
  } else if (kind == Node::Kind::Link && subject.fault() == nullptr) {
    link(subject);
  } else if (kind == Node::Kind::Link) {
    setEdges(node, Edge{.to = loadNode(subject)});
  } else if (subject.fault() != nullptr) {
    if (&subject.fault()->culprit() != &subject) setEdges(node, Edge{.to = loadNode(subject.fault()->culprit())});
  } else {
    SmallVector<Edge, 4> edges;
    for (const Class* supertype : supertypesOf(subject)) edges.push_back({.to = loadNode(*supertype)});
    // HotSpot loads the interfaces before the superclass.
    if (!edges.empty() && !subject.superclass()->jdk) std::rotate(edges.begin(), edges.begin() + 1, edges.end());
    setEdges(node, edges);
  }
}

}  // namespace classlint::flow
