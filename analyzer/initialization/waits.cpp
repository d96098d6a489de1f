// Follows the tasks that an initializer hands to other threads, up to the call in which it waits for them.
#include <llvm/ADT/SetVector.h>

#include "analyzer/initialization/concurrency.h"
#include "analyzer/initialization/deadlocks.h"
#include "model/descriptor.h"

namespace classlint {
namespace {

using Kind = Node::Kind;
using Vertex = InitializerGraph::Vertex;

constexpr size_t kMostMethods = 512;
constexpr size_t kDeepestCall = 32;
constexpr size_t kDeepestBranch = 4;

/// The nodes at which another thread would start to run.
using Tasks = llvm::SmallSetVector<NodeId, 2>;

class WaitSearch {
 public:
  WaitSearch(const Class& subject, const CallGraph& graph, Resolver& resolver)
      : subject_(subject), graph_(graph), resolver_(resolver) {}

  std::optional<Deadlock> run(const Vertex& initializer) && {
    follow(initializer);
    return std::move(found_);
  }

 private:
  /// What a value holds, or stands for: a Thread its Runnable, a Future its Callable, a stream its functions.
  struct Cargo {
    Tasks tasks;
    bool isParallel = false;
  };
  using Values = llvm::SmallDenseMap<MethodCode::Origin, Cargo, 4>;

  void follow(const Vertex& vertex) {
    if (!seen_.insert(vertex.id).second || vertex.is(Kind::Initialize)) return;
    if (seen_.size() > kMostMethods || calls_.size() > kDeepestCall) return;
    ArrayRef<InitializerGraph::Step> steps = vertex.steps;
    if (!vertex.is(Kind::Method)) {
      for (const InitializerGraph::Step& step : steps) follow(*step.to);
      return;
    }
    const MethodCode code(methodOf(*vertex.node), resolver_.loaders());
    Values values = tasksMadeIn(*vertex.node, code);
    for (const Instruction instruction : code.instructions()) {
      calls_.push_back(code.placeOf(instruction.pc));
      if (!found_) execute(instruction, code, values);
      for (; !steps.empty() && steps.front().pc <= instruction.pc; steps = steps.drop_front()) {
        // What a parallel stream is given need not run in this thread.
        if (!values.lookup(instruction.pc).isParallel) follow(*steps.front().to);
      }
      calls_.pop_back();
    }
  }

  [[nodiscard]] Values tasksMadeIn(const Node& method, const MethodCode& code) const {
    Values values;
    for (const Edge& making : method.edges) {
      const Node& object = graph_.nodes[making.to];
      if (isDead(making)) continue;
      // A lambda that is only handed to a method with handlers has an edge straight to its call.
      const Instruction maker = code.at(making.pc);
      if (object.kind == Kind::LambdaCall && maker && maker.opcode() == kInvokedynamic)
        values[making.pc].tasks.insert(making.to);
      for (const Edge& callback : isObject(object.kind) ? object.edges : ArrayRef<Edge>()) {
        if (isTask(graph_.nodes[callback.to])) values[objectMadeBy(making, code)].tasks.insert(callback.to);
      }
    }
    return values;
  }

  [[nodiscard]] bool isTask(const Node& callback) const {
    if (callback.kind != Kind::Method) return true;
    const ClassBody& body = resolver_.loaders().body(*callback.owner);
    const StringRef name = body.nameOf(body.file.methods[callback.index]);
    return name == "run" || name == "call" || name == "compute" || name == "accept" || name == "test" ||
           name == "get" || startsWith(name, "apply");
  }

  void execute(Instruction instruction, const MethodCode& code, Values& values) {
    const ArrayRef<MethodCode::Origin> operands = code.operandsOf(instruction.pc);
    Cargo cargo;
    for (const MethodCode::Origin operand : operands) {
      const Cargo given = values.lookup(operand);
      cargo.tasks.set_union(given.tasks);
      cargo.isParallel |= given.isParallel;
    }
    const Member callee = instruction.isInvoke() ? code.memberIn(instruction, resolver_) : Member();
    const bool callsJdk = callee && callee.owner->jdk;
    if (callsJdk) callJdk(instruction, callee, code, cargo);
    if (cargo.tasks.empty() && !cargo.isParallel) return;
    if (!callsJdk && instruction.in(kAreturn, kInvokedynamic)) {
      handedOn_.set_union(cargo.tasks);
      return;
    }
    values[instruction.pc] = cargo;
    if (instruction.opcode() == kAastore ||
        (callsJdk && (callee.access.has(kAccInitializer) || code.nameIn(instruction) == "add")))
      values[operands.front()].tasks.set_union(cargo.tasks);
  }

  void callJdk(Instruction call, const Member& callee, const MethodCode& code, Cargo& cargo) {
    ThreadUse use = threadUseOf(call, callee, code);
    const StringRef name = code.nameIn(call);
    const bool isOnStream = startsWith(callee.owner->name.text(), "java/util/stream/");
    const bool givesStream = endsWith(returnType(code.descriptorIn(call)), "Stream;");
    const bool runsStream = isOnStream && cargo.isParallel && !givesStream;
    cargo.isParallel = use.isParallel || (cargo.isParallel && isOnStream && name != "sequential");
    if (runsStream) use = {.starts = true, .waits = true};
    if (use.starts && cargo.tasks.empty()) cargo.tasks = handedOn_;
    if (use.starts) started_.set_union(cargo.tasks);
    const bool isThread = startsWith(callee.owner->name.text(), "java/lang/Thread");
    if (use.starts && isThread) startedAsThreads_.set_union(cargo.tasks);
    if (!use.waits) return;
    // A latch, a pool or a thread from elsewhere says nothing of whose work it waits for.
    const Tasks& likely = isThread ? startedAsThreads_ : started_;
    for (const NodeId task : cargo.tasks.empty() && !use.starts ? likely : cargo.tasks) {
      Frames frames;
      llvm::DenseSet<NodeId> seen;
      if (!started_.contains(task) || !needsSubject(task, 0, seen, frames)) continue;
      const StringRef type = callee.owner->name.text().rsplit('/').second;
      found_ = {.threads = {{{{&subject_}, nullptr, {calls_.rbegin(), calls_.rend()}}, {{}, &subject_, frames}}},
                .waitingCall = runsStream ? "a parallel stream" : format("{0}.{1}", type, name)};
      return;
    }
  }

  /// Where a method first uses the subject without an edge to show it, and where it first ends a wait.
  std::pair<uint32_t, uint32_t> firstUseAndRelease(const MethodCode& code) {
    std::pair<uint32_t, uint32_t> found = {UINT32_MAX, UINT32_MAX};
    for (const Instruction next : llvm::reverse(code.instructions())) {
      if (next.opcode() == kNew && code.method().owner == &subject_ &&
          code.file().pool.text(next.poolIndex()) == subject_.name.text())
        found.first = next.pc;
      const Member member = next.in(kGetstatic, kInvokeinterface) ? code.memberIn(next, resolver_) : Member();
      if (member.owner == &subject_ && member.access.isStatic() && !code.isInHandler(next.pc)) found.first = next.pc;
      if (member && next.isInvoke() && threadUseOf(next, member, code).releases && code.isInevitable(next.pc))
        found.second = next.pc;
    }
    return found;
  }

  bool needsSubject(NodeId id, size_t depth, llvm::DenseSet<NodeId>& seen, Frames& frames) {
    const Node& node = graph_.nodes[id];
    if (node.kind == Kind::Initialize && node.owner == &subject_) return true;
    // The initializer's own thread has been through that class already.
    if (node.kind == Kind::Initialize && seen_.contains(id)) return false;
    if (!runsCode(node.kind) || depth > kDeepestCall || seen.size() > kMostMethods || !seen.insert(id).second)
      return false;
    if (node.kind == Kind::VirtualCall) return needsSubject(onlyTargetOf(node, graph_), depth, seen, frames);
    const bool isMethod = node.kind == Kind::Method;
    std::optional<MethodCode> code;
    if (isMethod) code.emplace(methodOf(node), resolver_.loaders());
    const auto [use, release] = code ? firstUseAndRelease(*code) : std::pair(UINT32_MAX, UINT32_MAX);
    uint32_t pc = use < release ? use : UINT32_MAX;
    for (const Edge& edge : node.edges) {
      if (edge.pc >= std::min(pc, release) || edge.guard || (!edge.certain && depth > kDeepestBranch)) continue;
      if (!edge.certain && code && runsCode(graph_.kinds[edge.to]) && code->isInHandler(edge.pc)) continue;
      if (needsSubject(edge.to, depth + 1, seen, frames)) pc = edge.pc;
    }
    if (isMethod && pc != UINT32_MAX) frames.push_back({node.owner, node.index, pc});
    return pc != UINT32_MAX;
  }

  const Class& subject_;
  const CallGraph& graph_;
  Resolver& resolver_;
  llvm::DenseSet<NodeId> seen_;
  std::vector<Place> calls_;  ///< Outermost first.
  Tasks handedOn_;            ///< To other methods or to fields, so that they may turn up anywhere.
  Tasks started_;
  Tasks startedAsThreads_;
  std::optional<Deadlock> found_;
};

}  // namespace

std::vector<Deadlock> findWaitsForOwnClass(const InitializerGraph& graph, const Analysis& analysis) {
  Resolver resolver(analysis.loaders());
  llvm::SetVector<const Vertex*> waiting;
  llvm::DenseMap<const Vertex*, SmallVector<const Vertex*, 2>> callers;
  for (const Vertex& vertex : graph.vertices()) {
    if (vertex.is(Kind::Root) || vertex.is(Kind::Initialize)) continue;
    if (analysis.graph().waiters.contains(vertex.id)) waiting.insert(&vertex);
    for (const InitializerGraph::Step& step : vertex.steps) {
      if (!step.to->is(Kind::Initialize)) callers[step.to].push_back(&vertex);
    }
  }
  std::vector<Deadlock> deadlocks;
  for (size_t next = 0; next < waiting.size(); ++next) {
    const Vertex& vertex = *waiting[next];
    waiting.set_union(callers.lookup(&vertex));
    if (!isStaticInitializer(*vertex.node)) continue;
    std::optional<Deadlock> found = WaitSearch(*vertex.node->owner, analysis.graph(), resolver).run(vertex);
    if (!found) continue;
    llvm::append_range(found->threads[0].frames, framesTo(vertex.id, analysis.reachability()));
    deadlocks.push_back(std::move(*found));
  }
  return deadlocks;
}

}  // namespace classlint
