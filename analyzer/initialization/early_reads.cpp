// Runs the initializers of a cycle in order, from each class that can come first, and watches their static fields.
#include "analyzer/initialization/early_reads.h"

#include <unordered_map>

namespace classlint {
namespace {

using Kind = Node::Kind;
using Vertex = InitializerGraph::Vertex;
using Step = InitializerGraph::Step;

constexpr size_t kDeepestStack = 256;
constexpr size_t kMostMethods = 20'000;

struct Call {
  const MethodCode* code;
  uint32_t pc;
};

/// Whether `holds` for any instruction that these values are computed from. It gets an invalid one for a parameter,
/// and where there are too many to follow.
bool comesFrom(ArrayRef<MethodCode::Origin> values, const MethodCode& code,
               llvm::function_ref<bool(Instruction)> holds) {
  constexpr size_t kMostValues = 64;
  SmallVector<MethodCode::Origin, 8> all(values.begin(), values.end());
  for (size_t next = 0; next < all.size(); ++next) {
    if (all.size() > kMostValues) return holds({});
    const Instruction maker = code.at(all[next]);
    if (holds(maker)) return true;
    if (maker) llvm::append_range(all, code.operandsOf(maker.pc));
  }
  return false;
}

/// Whether values come from constants and calls alone, and not from a field or a parameter.
bool isMadeHere(ArrayRef<MethodCode::Origin> values, const MethodCode& code) {
  return !comesFrom(values, code, [](Instruction maker) { return !maker || maker.family() == Family::Field; });
}

bool throwsAt(uint32_t pc, const MethodCode& code) {
  Instruction next = code.at(pc);
  while (next && !next.endsBlock()) next = code.at(next.next());
  return next && next.opcode() == kAthrow;
}

/// Whether the branches before an instruction only go round loops, so that none can be there to keep it from running.
bool isUnconditional(uint32_t pc, const MethodCode& code) {
  return code.isInevitable(pc) || llvm::none_of(code.instructions(), [&](Instruction branch) {
           if (branch.pc >= pc || (!branch.isConditional() && !branch.isSwitch())) return false;
           const Instruction tested = code.at(code.operandsOf(branch.pc).front());
           return !tested || !tested.isInvoke() || code.nameIn(tested) != "hasNext" ||
                  !isMadeHere(code.operandsOf(tested.pc), code);
         });
}

/// Whether the value that the innermost instruction reads is dropped, or tested for the default as a lazy getter does.
/// A value that is only returned is followed into the caller.
bool isExpectedUnassigned(ArrayRef<Call> calls, const Member& field) {
  for (const Call& call : llvm::reverse(calls)) {
    const MethodCode& code = *call.code;
    const auto isTest = [&](Instruction user) {
      if (user.in(kIfeq, kIfne)) return !field.access.isFinal();
      return user.in(kIfnull, kIfnonnull) && !throwsAt(user.opcode() == kIfnull ? user.target() : user.next(), code);
    };
    const Instruction read = code.at(call.pc);
    if (!read || !read.in(kGetstatic, kInvokeinterface)) return false;
    const auto testsIt = [&](Instruction other) {
      return other.pc <= read.pc && other.opcode() == read.opcode() && other.poolIndex() == read.poolIndex() &&
             llvm::any_of(code.usersOf(other.pc), isTest);
    };
    const SmallVector<Instruction, 4> users = code.usersOf(read.pc);
    if (users.empty() || llvm::any_of(code.instructions(), testsIt)) return true;
    if (users.size() > 1 || !users.front().isReturn()) return false;
  }
  return false;
}

/// Whether an assignment leaves what an earlier read saw, or builds on it as `count++` does. `isOverwritten` says that
/// the field has been assigned since.
bool agreesWithDefault(Instruction write, const MethodCode& code, bool isOverwritten) {
  const MethodCode::Origin value = code.operandsOf(write.pc).front();
  const Instruction maker = code.at(value);
  if (!maker) return false;
  // A constant just before the assignment may be one arm of a conditional.
  const std::array<uint8_t, 5> zeros = {kAconstNull, kIconst0, kLconst0, kFconst0, kDconst0};
  if (llvm::is_contained(zeros, maker.opcode())) return !isOverwritten && code.isInevitable(maker.pc);
  return comesFrom(code.operandsOf(value), code, [&](Instruction source) {
    return source && source.opcode() == kGetstatic && source.poolIndex() == write.poolIndex();
  });
}

class Rehearsal {
 public:
  /// By vertex. The rehearsals of one cycle run much the same methods.
  using Methods = std::unordered_map<const Vertex*, MethodCode>;

  Rehearsal(const WayIn& way, Methods& methods, Resolver& resolver, std::vector<EarlyRead>& found)
      : way_(way), methods_(methods), resolver_(resolver), found_(found) {}

  void run() { follow(*way_.first, false); }

 private:
  using FieldKey = std::pair<const Class*, uint32_t>;

  void follow(const Vertex& vertex, bool isConditional) {
    const bool initializes = vertex.is(Kind::Initialize);
    // A method can be entered again from an initializer that it has set off.
    if (!seen_.insert({&vertex, initializes ? nullptr : running_.back()}).second) return;
    if (seen_.size() > kMostMethods || calls_.size() + running_.size() > kDeepestStack) {
      isCutShort_ = true;
      return;
    }
    if (vertex.is(Kind::Method)) return execute(vertex, isConditional);
    if (initializes) running_.push_back(vertex.node->owner);
    for (const Step& step : vertex.steps) {
      if (step.to->component == vertex.component) follow(*step.to, isConditional);
    }
    if (initializes) running_.pop_back();
  }

  void execute(const Vertex& vertex, bool isConditional) {
    const MethodCode& code = methods_.try_emplace(&vertex, methodOf(*vertex.node), resolver_.loaders()).first->second;
    const bool isInitializer = isStaticInitializer(*vertex.node);
    ArrayRef<Step> steps = vertex.steps;
    for (const Instruction instruction : code.instructions()) {
      calls_.push_back({&code, instruction.pc});
      for (; !steps.empty() && steps.front().pc <= instruction.pc; steps = steps.drop_front()) {
        const Step& step = steps.front();
        if (!step.isImplicit && step.to->component == vertex.component)
          follow(*step.to, isConditional || (!step.isCertain && !isInitializer));
      }
      const Member field = instruction.in(kGetstatic, kPutstatic) ? code.memberIn(instruction, resolver_) : Member();
      if (field && llvm::is_contained(running_, field.owner))
        instruction.opcode() == kGetstatic ? read(instruction, field, code, isConditional)
                                           : write(instruction, field, code);
      calls_.pop_back();
    }
  }

  void read(Instruction instruction, const Member& field, const MethodCode& code, bool isConditional) {
    const FieldKey key(field.owner, field.index);
    if (assigned_.contains(key) || pending_.count(key) != 0 || isCutShort_) return;
    // A branch outside the initializers is usually there to keep this from happening.
    if (isConditional || (!code.method().access.isStaticInitializer() && !isUnconditional(instruction.pc, code)))
      return;
    // A constant has its value before the initializer starts (JVMS 5.5, step 6).
    if (resolver_.loaders().body(*field.owner).file.fields[field.index].constantValue != 0) return;
    if (field.access.has(kAccSynthetic) && !field.owner->access().has(kAccEnum)) return;
    if (isExpectedUnassigned(calls_, field)) return;
    EarlyRead& early = pending_[key] = {field, running_};
    for (const Call& call : llvm::reverse(calls_)) early.frames.push_back(call.code->placeOf(call.pc));
  }

  void write(Instruction instruction, const Member& field, const MethodCode& code) {
    const FieldKey key(field.owner, field.index);
    const bool isOverwritten = !assigned_.insert(key).second;
    const auto early = pending_.find(key);
    // Only the class's own initialization says what the field was meant to start as.
    if (early == pending_.end() || running_.back() != field.owner || code.method().owner != field.owner) return;
    const Place& reader = early->second.frames.front();
    const bool isReader = reader.owner == field.owner && reader.method == code.method().index;
    // A counter's method may leave the assignment to a setter.
    const bool isForReader = llvm::any_of(calls_, [&](const Call& call) {
      const Member& caller = call.code->method();
      return caller.owner == reader.owner && caller.index == reader.method && !caller.access.has(kAccInitializer);
    });
    if (!code.method().access.isStaticInitializer() && (isReader || isForReader || !code.method().access.isStatic()))
      return;
    // A field that the reader itself assigns on some runs is a variable, such as a running maximum.
    if (isReader && !field.access.isFinal() && !code.isInevitable(instruction.pc)) return;
    if (agreesWithDefault(instruction, code, isOverwritten)) return;
    early->second.assignment = code.placeOf(instruction.pc);
    found_.push_back(std::move(early->second));
    pending_.erase(early);
  }

  const WayIn& way_;
  Methods& methods_;
  Resolver& resolver_;
  std::vector<EarlyRead>& found_;
  llvm::DenseSet<std::pair<const Vertex*, const Class*>> seen_;
  bool isCutShort_ = false;  ///< Some assignments may have been missed.
  std::vector<const Class*> running_;
  std::vector<Call> calls_;  ///< Outermost first.
  llvm::DenseSet<FieldKey> assigned_;
  llvm::DenseMap<FieldKey, EarlyRead> pending_;
};

}  // namespace

std::vector<EarlyRead> findEarlyReads(const InitializerCycles& cycles, const Analysis& analysis) {
  Resolver resolver(analysis.loaders());

  std::vector<EarlyRead> found;
  for (const std::vector<WayIn>& ways : cycles.waysIn) {
    Rehearsal::Methods methods;
    for (const WayIn& way : ways) {
      const size_t first = found.size();
      Rehearsal(way, methods, resolver, found).run();
      for (EarlyRead& read : llvm::drop_begin(found, first))
        llvm::append_range(read.frames,
                           way.frames.empty() ? framesTo(way.first->id, analysis.reachability()) : way.frames);
    }
  }
  return found;
}

}  // namespace classlint
