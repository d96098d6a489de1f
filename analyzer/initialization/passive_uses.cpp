#include "analyzer/initialization/passive_uses.h"

#include <llvm/ADT/MapVector.h>

#include "analyzer/initialization/steps.h"
#include "analyzer/linking/constants.h"

namespace classlint {
namespace {

using Kind = Node::Kind;
using PassiveUse = IdleInitializer::PassiveUse;

/// Whether a Class object goes anywhere from where reflection could initialize it, even by its name.
bool escapes(MethodCode::Origin value, const MethodCode& code) {
  return llvm::any_of(code.usersOf(value), [&](Instruction user) {
    if (user.isConditional()) return false;
    if (user.opcode() == kInvokedynamic) return escapes(user.pc, code);
    if (!user.isInvoke()) return true;
    const ConstantPool& pool = code.file().pool;
    const StringRef type = pool.text(pool.first(user.poolIndex()));
    if (type == "java/io/PrintStream") return false;
    if (type != "java/lang/Class" && type != "java/lang/StringBuilder" && type != "java/lang/Object") return true;
    return code.nameIn(user) == "newInstance" || code.nameIn(user) == "forName" || escapes(user.pc, code);
  });
}

class PassiveUseSearch {
 public:
  explicit PassiveUseSearch(const Analysis& analysis)
      : analysis_(analysis), graph_(analysis.graph()), resolver_(analysis.loaders()) {
    hasBlindReflection_ = llvm::any_of(
        graph_.tests, [](const Test& test) { return test.kind == Test::Kind::Presence && test.subject.empty(); });
    for (const CallGraph::ReflectiveUse& use : graph_.reflectiveUses) {
      if (use.reason == UseReason::LoadOnly) loadedByName_.insert(CallGraph::keyOf(use.place));
    }
  }

  std::vector<IdleInitializer> run() {
    for (NodeId id = 0; id < graph_.nodes.size(); ++id)
      loadsIdleClass_.push_back(graph_.kinds[id] == Kind::Load && isIdle(*graph_.nodes[id].owner));
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      const Node& node = graph_.nodes[id];
      if (node.kind == Kind::Method) addUsesIn(id);
      if (node.kind == Kind::Initialize && isAnswerable(*node.owner)) addInterfacesOf(id);
    }
    std::vector<IdleInitializer> idle;
    for (auto& [subject, uses] : uses_) {
      if (std::optional<Effect> effect = findOutsideEffect(*subject, resolver_))
        idle.push_back({subject, std::move(*effect), std::move(uses)});
    }
    return idle;
  }

 private:
  [[nodiscard]] Reach reachOf(NodeId node, Reach atMost = Reach::Reachable) const {
    return analysis_.reachability().reachOf(node, std::nullopt, atMost);
  }

  [[nodiscard]] bool isIdle(const Class& subject) const {
    return !subject.jdk && subject.fault() == nullptr && subject.hasInitializer() &&
           reachOf(graph_.nodesOf(subject).initialize) == Reach::Unreachable;
  }

  /// Where reflection may initialize any class, a library's passive uses prove nothing.
  [[nodiscard]] bool isAnswerable(const Class& user) const {
    return !hasBlindReflection_ || analysis_.application().contains(user);
  }

  void add(const Class& subject, const PassiveUse& use) {
    if (reachOf(use.node) >= Reach::Reachable) uses_[&subject].push_back(use);
  }

  void addInterfacesOf(NodeId id) {
    const Class& user = *graph_.nodes[id].owner;
    if (user.fault() != nullptr) return;
    for (const Class* interface : user.allInterfaces()) {
      if (isIdle(*interface)) add(*interface, {{&user}, UseReason::Interface, id});
    }
  }

  void addUsesIn(NodeId id) {
    const Node& method = graph_.nodes[id];
    const bool isAnswerable = this->isAnswerable(*method.owner);
    if (isAnswerable) addConstantsIn(id);
    std::optional<MethodCode> code;
    for (const Edge& edge : method.edges) {
      if (!loadsIdleClass_[edge.to] || edge.guard || (!isAnswerable && !edge.certain)) continue;
      const Node& target = graph_.nodes[edge.to];
      if (!isAnswerable && reachOf(id, Reach::Certain) != Reach::Certain) return;
      if (!code) code.emplace(methodOf(method), analysis_.loaders());
      const std::optional<UseReason> reason = reasonAt(edge.pc, *target.owner, *code);
      if (reason && (!hasBlindReflection_ || isPlainlyMeant(*reason, edge.pc, *code)))
        add(*target.owner, {code->placeOf(edge.pc), *reason, id});
    }
  }

  std::optional<UseReason> reasonAt(uint32_t pc, const Class& subject, const MethodCode& code) {
    if (loadedByName_.contains(CallGraph::keyOf(code.placeOf(pc)))) return UseReason::LoadOnly;
    std::optional<UseReason> found;
    forEachUseReasonAt(code.placeOf(pc), resolver_, [&](const Class& used, UseReason reason) {
      if (&used == &subject && !isActive(reason)) found = reason;
    });
    return found;
  }

  /// Whether a use still looks like a mistake if reflection could initialize the class. A cast or a type test then
  /// means that reflection makes its objects.
  [[nodiscard]] bool isPlainlyMeant(UseReason reason, uint32_t pc, const MethodCode& code) const {
    const bool givesClass = reason == UseReason::Literal || reason == UseReason::LoadOnly;
    if (!analysis_.application().contains(*code.method().owner))
      return (givesClass || reason == UseReason::Array) && code.usersOf(pc).empty();
    return givesClass ? !escapes(pc, code) : reason == UseReason::InheritedStatic || reason == UseReason::Array;
  }

  void addConstantsIn(NodeId id) {
    const Node& method = graph_.nodes[id];
    const auto [known, added] = constants_.try_emplace(method.owner);
    const ClassModel& model = method.owner->model();
    for (size_t n = 0; added && n < model.classNames.size(); ++n) {
      const Class* holder =
          model.classUses[n] == 0 ? resolver_.load(method.owner->loader, model.classNames[n]) : nullptr;
      if (holder == nullptr || !isIdle(*holder)) continue;
      for (const InlinedConstant& constant : findInlinedConstants(*method.owner, *holder, analysis_.loaders()))
        known->second.emplace_back(holder, constant.place);
    }
    for (const auto& [holder, place] : known->second) {
      if (place.method == method.index) add(*holder, {place, UseReason::InlinedConstant, id});
    }
  }

  const Analysis& analysis_;
  const CallGraph& graph_;
  Resolver resolver_;
  /// Some code looks up a class or member whose name is not known.
  bool hasBlindReflection_ = false;
  llvm::BitVector loadsIdleClass_;  ///< By node.
  llvm::DenseSet<std::pair<const Class*, uint32_t>> loadedByName_;
  /// By user, where it holds the constants of idle classes.
  llvm::DenseMap<const Class*, std::vector<std::pair<const Class*, Place>>> constants_;
  llvm::MapVector<const Class*, std::vector<PassiveUse>> uses_;
};

}  // namespace

std::vector<IdleInitializer> findIdleInitializers(const Analysis& analysis) { return PassiveUseSearch(analysis).run(); }

}  // namespace classlint
