#include "analyzer/triggers.h"

#include <llvm/ADT/Sequence.h>
#include <tbb/parallel_for.h>

#include "analyzer/flow/evaluation/program.h"
#include "analyzer/linking/code_walk.h"
#include "analyzer/linking/constants.h"
#include "model/descriptor.h"

namespace classlint {
namespace {

class TriggerSearch {
 public:
  TriggerSearch(const Analysis& analysis, const Class& subject)
      : analysis_(analysis), loaders_(analysis.loaders()), subject_(subject) {
    // A static member can be used through any subtype's name.
    names_.insert(subject.name);
    for (const Class* other : analysis.shadowing().visible()) {
      if (other->fault() == nullptr && other->isSubtypeOf(subject)) names_.insert(other->name);
    }
  }

  std::vector<Trigger> run() {
    const ArrayRef<const Class*> classes = analysis_.shadowing().visible();
    std::vector<std::vector<Trigger>> byClass(classes.size());
    std::vector<char> reflects(classes.size(), 0);
    tbb::enumerable_thread_specific<Resolver> resolvers(std::cref(loaders_));
    tbb::parallel_for(size_t{0}, classes.size(), [&](size_t n) {
      if (classes[n] == &subject_ || classes[n]->fault() != nullptr) return;
      byClass[n] = usesIn(*classes[n], resolvers.local());
      reflects[n] = mayLookItUp(*classes[n]) ? 1 : 0;
    });

    std::vector<Trigger> triggers;
    for (const std::vector<Trigger>& some : byClass) llvm::append_range(triggers, some);
    if (llvm::is_contained(analysis_.application().mains(), &subject_))
      triggers.push_back({{&subject_}, UseReason::MainClass});
    addReflection(analysis_.graph(), triggers);
    // Reflection in code that no entry point reaches shows only when that code is evaluated too.
    CallGraph graph;
    flow::Program program(loaders_, analysis_.shadowing(), graph);
    for (size_t n = 0; n < classes.size(); ++n) {
      for (unsigned index = 0; reflects[n] != 0 && index < classes[n]->methods().size(); ++index)
        program.call(Member::method(*classes[n], index), {});
    }
    addReflection(graph, triggers);

    const auto order = [](const Trigger& trigger) {
      const Place& place = trigger.place;
      return std::tuple(!isActive(trigger.reason), place.owner->name, place.owner->loader, place.method, place.pc,
                        trigger.reason);
    };
    llvm::sort(triggers, [&](const Trigger& a, const Trigger& b) { return order(a) < order(b); });
    triggers.erase(std::unique(triggers.begin(), triggers.end(),
                               [&](const Trigger& a, const Trigger& b) { return order(a) == order(b); }),
                   triggers.end());
    return triggers;
  }

 private:
  std::vector<Trigger> usesIn(const Class& user, Resolver& resolver) const {
    std::vector<Trigger> found;
    const auto noteAt = [&](Place place) {
      return [&, place](const Class& used, UseReason reason) {
        if (&used == &subject_) found.push_back({place, reason});
      };
    };
    forEachSupertypeReason(user, noteAt({&user}));
    const ClassModel& model = user.model();
    const bool isNeighbour =
        user.element == subject_.element && topLevelOf(user.name.text()) == topLevelOf(subject_.name.text());
    if (!isNeighbour && !names_.contains(user.name) &&
        llvm::none_of(model.classNames, [&](Name name) { return names_.contains(name); }))
      return found;
    forEachResolvedReference(user, resolver, [&](const ResolvedReference& at) {
      if (!at.resolution.failed())
        forEachUseReason(at.reference.use, at.reference.asHandle, at.resolution, noteAt(at.place));
      // A lambda's class is initialized like any other.
      if (at.instruction.opcode() != kInvokedynamic || at.resolution.type == nullptr || at.resolution.failed()) return;
      const std::optional<LambdaSite> site = lambdaSite(loaders_.body(user).file, at.instruction.poolIndex());
      if (!site || site->interfaceName != at.resolution.type->name.text()) return;
      for (const Class* interface : flow::interfacesInitializedWith(*at.resolution.type))
        noteAt(at.place)(*interface, UseReason::DefaultMethods);
    });

    const auto* named = llvm::find(model.classNames, subject_.name);
    const bool isNamed = named != model.classNames.end();
    if ((!isNamed && !isNeighbour) || resolver.load(user.loader, subject_.name) != &subject_) return found;
    const UseSet uses = isNamed ? model.classUses[named - model.classNames.begin()] : 0;
    if ((uses & only(Use::Catch)) != 0) found.push_back({{&user}, UseReason::Catch});
    for (const InlinedConstant& constant : findInlinedConstants(user, subject_, loaders_)) {
      // Where the class is named for another reason, a small number that equals one of its constants proves nothing.
      if ((isNamed && uses == 0) || constant.isDistinctive)
        found.push_back({constant.place, UseReason::InlinedConstant});
    }
    return found;
  }

  /// Whether a class uses reflection, and spells the subject's name or has its class literal.
  [[nodiscard]] bool mayLookItUp(const Class& user) const {
    const auto isReflective = [](Name name) {
      return name.text() == "java/lang/Class" || name.text() == "java/lang/ClassLoader";
    };
    const auto isLookup = [&](const MemberReference& reference) {
      return isReflective(user.model().classNames[reference.owner]) && llvm::is_contained(lookups_, reference.key());
    };
    if (llvm::none_of(user.model().memberReferences, isLookup)) return false;
    const ConstantPool& pool = loaders_.body(user).file.pool;
    const std::string name = subject_.name.dotted();
    return llvm::any_of(llvm::seq<unsigned>(0, pool.size()), [&](unsigned index) {
      return pool.tag(index) == Tag::String ? pool.text(index) == name
                                            : pool.tag(index) == Tag::Class && pool.text(index) == subject_.name.text();
    });
  }

  void addReflection(const CallGraph& graph, std::vector<Trigger>& triggers) const {
    for (const auto& [place, used, reason] : graph.reflectiveUses) {
      if (used == &subject_) triggers.push_back({place, reason});
    }
  }

  const Analysis& analysis_;
  const Loaders& loaders_;
  const Class& subject_;
  llvm::DenseSet<Name> names_;
  std::array<MemberKey, 5> lookups_ = {
      memberKey("forName", "(Ljava/lang/String;)Ljava/lang/Class;"),
      memberKey("forName", "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;"),
      memberKey("loadClass", "(Ljava/lang/String;)Ljava/lang/Class;"),
      memberKey("newInstance", "()Ljava/lang/Object;"),
      memberKey("getDeclaredConstructor", "([Ljava/lang/Class;)Ljava/lang/reflect/Constructor;"),
  };
};

}  // namespace

std::vector<Trigger> findTriggers(const Analysis& analysis, const Class& subject) {
  return TriggerSearch(analysis, subject).run();
}

}  // namespace classlint
