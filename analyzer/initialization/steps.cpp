#include "analyzer/initialization/steps.h"

#include "model/descriptor.h"

namespace classlint {
namespace {

/// The class that a call declares for one of its operands; empty for the receiver.
StringRef typeOfOperand(size_t operand, Instruction call, const MethodCode& code) {
  size_t slot = call.opcode() == kInvokestatic ? 0 : 1;
  StringRef found;
  forEachParameter(code.descriptorIn(call), [&](StringRef type) {
    if (std::exchange(slot, slot + slotsOf(type)) == operand) found = classOfType(type);
  });
  return found;
}

/// Whether code that knows an object only as a `type` can run `target`, one of the object's callbacks.
bool isCallableAs(StringRef type, const Node& target, const MethodCode& code, Resolver& resolver) {
  if (type.empty()) return true;
  if (target.kind != Node::Kind::Method) return type != "java/lang/Object";
  const Class* known = resolver.load(*code.method().owner, type);
  return known != nullptr && known->fault() == nullptr && lookUpMethod(*known, keyOf(methodOf(target)));
}

/// Whether a method of the JDK gives an object that calls its argument later, as `Comparator.comparing` does.
bool onlyWraps(const Member& callee, StringRef name) {
  const StringRef type = callee.owner->name.text();
  if (startsWith(type, "java/util/function/") || type == "java/util/Comparator") return !callee.access.isAbstract();
  return type == "java/lang/ThreadLocal" ? name == "withInitial"
                                         : type == "java/util/stream/Collectors" ||
                                               (type == "java/util/concurrent/Executors" && name == "callable");
}

/// Whether it keeps its argument for an event that no code brings about.
bool onlyKeeps(const Member& callee, StringRef name) {
  return name == "addShutdownHook" || endsWith(name, "UncaughtExceptionHandler") ||
         callee.owner->name.text() == "java/lang/ref/Cleaner";
}

/// The first call into the JDK that can run `target` on an object, or on a wrapper such as a Thread around it.
Instruction firstCallBack(MethodCode::Origin object, const Node& target, uint32_t after, const MethodCode& code,
                          Resolver& resolver, unsigned wrappers = 0) {
  constexpr unsigned kMostWrappers = 8;
  const bool isWrapped = wrappers != 0;
  for (const Instruction user : code.usersOf(object)) {
    const Member callee = user.isInvoke() && user.pc > after ? code.memberIn(user, resolver) : Member();
    if (!callee || !callee.owner->jdk || onlyKeeps(callee, code.nameIn(user))) continue;
    if (onlyWraps(callee, code.nameIn(user))) {
      if (wrappers == kMostWrappers) return {};
      return firstCallBack(user.pc, target, user.pc, code, resolver, wrappers + 1);
    }
    const ArrayRef<MethodCode::Origin> operands = code.operandsOf(user.pc);
    const StringRef type = typeOfOperand(llvm::find(operands, object) - operands.begin(), user, code);
    // A call of one of its own abstract methods is in the graph already.
    if (type.empty() ? !isWrapped && callee.access.isAbstract() : !isCallableAs(type, target, code, resolver)) continue;
    if (!callee.access.has(kAccInitializer)) return user;
    if (!isWrapped) return firstCallBack(operands.front(), target, user.pc, code, resolver, 1);
  }
  return {};
}

}  // namespace

void forEachUseReasonAt(Place place, Resolver& resolver, llvm::function_ref<void(const Class&, UseReason)> visit) {
  const ClassBody& body = resolver.loaders().body(*place.owner);
  const MemberInfo& method = body.file.methods[place.method];
  forEachReference(body.file, Instruction::decode(body.file.code(method).bytes, place.pc),
                   [&](const Reference& reference) {
                     const Resolution resolved =
                         resolver.resolve(*place.owner, body, reference, place.owner->methods().access(place.method));
                     if (!resolved.failed()) forEachUseReason(reference.use, reference.asHandle, resolved, visit);
                   });
}

MethodCode::Origin objectMadeBy(const Edge& edge, const MethodCode& code) {
  const Instruction maker = code.at(edge.pc);
  const ArrayRef<MethodCode::Origin> operands = code.operandsOf(edge.pc);
  return maker && maker.opcode() == kInvokespecial && !operands.empty() ? operands.front() : edge.pc;
}

SmallVector<Callback, 4> callbacksIn(const Node& method, const CallGraph& graph, Resolver& resolver) {
  SmallVector<Callback, 4> callbacks;
  std::optional<MethodCode> code;
  for (const Edge& making : method.edges) {
    const Node& object = graph.nodes[making.to];
    if (!isObject(graph.kinds[making.to]) || object.edges.empty() || isDead(making)) continue;
    if (!code) code.emplace(methodOf(method), resolver.loaders());
    for (const Edge& edge : object.edges) {
      const Instruction call =
          firstCallBack(objectMadeBy(making, *code), graph.nodes[edge.to], making.pc, *code, resolver);
      if (call)
        callbacks.push_back({{edge.to, making.guard, making.caught, static_cast<uint16_t>(call.pc), false}, call});
    }
  }
  return callbacks;
}

}  // namespace classlint
