#include "analyzer/flow/evaluation/handlers.h"

#include "model/descriptor.h"

namespace classlint::flow {
namespace {

/// Stands for every exception that is no JvmError.
constexpr ErrorSet kOthers = kAllErrors + 1;

/// Follows a handler's code for every error at once, narrowing the set at each test of the exception's type.
class RecoverySearch {
 public:
  RecoverySearch(const Code& code, const ConstantPool& pool, const ControlFlow& flow, const CatchTypes& types,
                 Handlers::CalleeOracle callee)
      : code_(code), pool_(pool), flow_(flow), types_(types), callee_(callee) {}

  void examine(Handlers::Handler& handler) {
    made_ = constructed_ = {};
    leavesTrace_ = false;
    arriving_.assign(flow_.size(), 0);
    holders_.clear();
    keptAt_.clear();
    handlerBlock_ = handler.block;
    ErrorSet recovered = 0;
    carryingOn_ = givenUp_ = wraps_ = 0;
    send(handler.block, handler.catches.errors | kOthers);
    while (!work_.empty()) {
      const uint32_t block = work_.pop_back_val();
      // Going back to before the `try` is a way out too, as in a server's loop.
      const bool goesBack = flow_.start(block) <= handler.range.start && block != handler.block;
      recovered |= goesBack ? arriving_[block] : pass(block, handler);
    }
    // So is going on to a loop that never ends, or to the exit that the method takes anyway.
    recovered |= carryingOn_ & ~givenUp_;
    handler.recovers = recovered & kAllErrors;
    handler.recoversOthers = (recovered & kOthers) != 0;
    handler.wrapper = made_;
    handler.wraps = wraps_;
  }

 private:
  void send(uint32_t block, ErrorSet errors) {
    if ((errors & ~arriving_[block]) == 0) return;
    arriving_[block] |= errors;
    work_.push_back(block);
  }

  /// Whether a variable that the handler kept the exception in still has it, whichever way leads here.
  [[nodiscard]] bool surelyLoadsException(Instruction load) const {
    const std::optional<Instruction::LocalAccess> loaded = load.localAccess();
    const uint32_t kept = loaded ? keptAt_.lookup(loaded->slot) : 0;
    if (kept == 0 || kept > load.pc) return false;
    for (auto at = Instruction::decode(code_.bytes, kept); at && at.pc < load.pc;
         at = Instruction::decode(code_.bytes, at.next())) {
      if (const auto access = at.localAccess(); access && access->isStore && access->slot == loaded->slot) return false;
    }
    return true;
  }

  /// Whether the method gets to a block when nothing throws.
  bool isOrdinary(uint32_t block) {
    if (ordinary_.empty()) ordinary_ = flow_.ordinaryBlocks();
    return ordinary_[block];
  }

  /// Returns the errors for which the block is a way out.
  ErrorSet pass(uint32_t block, const Handlers::Handler& handler) {
    ErrorSet errors = arriving_[block];
    bool onTop = block == handlerBlock_;  // The exception is on top of the stack.
    bool isOnStack = false;               // Or may be further down, as one of several arguments.
    Handlers::Callee predicate;
    Instruction last;
    bool testsForNull = false;

    for (auto at = Instruction::decode(code_.bytes, flow_.start(block)); at && at.pc < flow_.end(block);
         at = Instruction::decode(code_.bytes, at.next())) {
      const bool given = std::exchange(onTop, false);
      testsForNull = given && at.in(kIfnull, kIfnonnull) && last && surelyLoadsException(last);
      if (!at.in(kIfeq, kIfne)) predicate = {};
      if (const std::optional<Instruction::LocalAccess> access = at.localAccess()) {
        if (access->isStore && given) holders_.push_back(access->slot);
        onTop = !access->isStore && llvm::is_contained(holders_, access->slot);
        isOnStack = onTop || (isOnStack && !access->isStore);
        if (access->isStore && given && block == handlerBlock_) keptAt_[access->slot] = at.next();
      } else if (at.opcode() == kInstanceof && given) {
        const ErrorSet matching = types_.of(pool_.text(at.poolIndex())).errors;
        predicate = {.trueFor = matching, .falseFor = kAllErrors & ~matching};
      } else if (at.opcode() == kPutfield || at.opcode() == kPutstatic) {
        isOnStack = false;
      } else if (at.opcode() == kGetfield && (errors & kLinkageErrors) != 0) {
        predicate = callee_(at, false);
      } else if (at.isInvoke()) {
        predicate = callee_(at, (errors & (given ? kAllErrors : isOnStack ? kLinkageErrors : 0)) != 0);
        isOnStack &= !given && !pool_.memberDescriptor(at.poolIndex()).contains("Throwable;");
        givenUp_ |= errors & predicate.throwsFor;
        errors &= ~predicate.throwsFor;
        if (!predicate.returns) {
          if (isOrdinary(block) && isSuccess(last, handler)) {
            carryingOn_ |= errors;
          } else if (!isOrdinary(block) || maySignalFailure(handler)) {
            givenUp_ |= errors;
          }
          return 0;
        }
        if (at.opcode() == kInvokespecial && !isOrdinary(block)) constructed_ = classMadeBy(at);
      }
      leavesTrace_ |= at.pc != handler.range.target && isTrace(at, given) && !isOrdinary(block);
      if (at.opcode() == kAthrow && (given || !isOrdinary(block))) givenUp_ |= errors;
      if (at.opcode() == kAthrow && !given && last) {
        const bool isNew = last.isInvoke() && pool_.memberName(last.poolIndex()) != "initCause";
        made_ = isNew ? classMadeBy(last) : constructed_.empty() ? made_ : constructed_;
        wraps_ |= errors;
      }
      last = at;
    }
    for (const uint32_t successor : flow_.exits()[block].successors) {
      if (testsForNull && (last.opcode() == kIfnull) != (successor == block + 1)) continue;
      const bool meansTrue = last && (last.opcode() == kIfeq) == (successor == block + 1);
      const ErrorSet excluded = !last || !last.in(kIfeq, kIfne) ? 0
                                : meansTrue                     ? predicate.falseFor
                                                                : predicate.trueFor;
      send(successor, errors & ~excluded);
      if (successor <= block && isOrdinary(block)) carryingOn_ |= errors & ~excluded;
    }
    return flow_.exits()[block].returns ? errors : 0;
  }

  /// Whether it assigns something, or adds the exception to a collection.
  [[nodiscard]] bool isTrace(Instruction at, bool takesException) const {
    if (const std::optional<Instruction::LocalAccess> access = at.localAccess()) return access->isStore;
    if (at.isInvoke()) return takesException && pool_.memberName(at.poolIndex()) == "add";
    return at.opcode() == kIinc || at.opcode() == kPutstatic || at.opcode() == kPutfield;
  }

  /// A handler for everything that leaves some trace often just picks the status to exit with.
  [[nodiscard]] bool maySignalFailure(const Handlers::Handler& handler) const {
    return !handler.catches.onlyAbsence && leavesTrace_;
  }

  /// Whether a call that does not return may be a good end, given the instruction that makes its last argument.
  [[nodiscard]] bool isSuccess(Instruction status, const Handlers::Handler& handler) const {
    // A greater number is no status, but such as the port of a server that never stops.
    constexpr unsigned kGreatestStatus = 255;
    if (status &&
        (status.in(kIconstM1, kBipush) || (status.opcode() == kSipush && readU2(status.at + 1) <= kGreatestStatus)))
      return status.opcode() == kIconst0;
    return !maySignalFailure(handler);
  }

  /// By a constructor, or by a factory.
  [[nodiscard]] StringRef classMadeBy(Instruction call) const {
    const unsigned index = call.poolIndex();
    return pool_.memberName(index) == "<init>" ? pool_.text(pool_.first(index))
                                               : classOfType(returnType(pool_.memberDescriptor(index)));
  }

  const Code& code_;
  const ConstantPool& pool_;
  const ControlFlow& flow_;
  const CatchTypes& types_;
  Handlers::CalleeOracle callee_;
  uint32_t handlerBlock_ = 0;
  StringRef made_;
  StringRef constructed_;  ///< The class of the last object that the handler's own code has made.
  bool leavesTrace_ = false;
  ErrorSet wraps_ = 0;
  ErrorSet carryingOn_ = 0;  ///< Those that get to a loop or an exit of the method's ordinary code.
  ErrorSet givenUp_ = 0;     ///< Those for which some way throws, or ends the process.
  llvm::BitVector ordinary_;
  SmallVector<ErrorSet, 64> arriving_;
  SmallVector<uint32_t, 16> work_;
  SmallVector<unsigned, 4> holders_;  ///< The local variables that may hold the exception.
  /// For those that get it as soon as the handler starts, the pc after that.
  llvm::SmallDenseMap<unsigned, uint32_t, 4> keptAt_;
};

}  // namespace

CatchTypes::CatchTypes(const Loaders& loaders) {
  for (size_t index = 0; index < kJvmErrorClasses.size(); ++index) {
    const Class* error = loaders.load(kBootstrapLoader, loaders.intern(kJvmErrorClasses[index]));
    for (const Class* type = error; type != nullptr; type = type->superclass()) {
      known_[type->name.text()].errors |= only(static_cast<JvmError>(index));
    }
  }
  // doPrivileged wraps the checked exceptions of its action.
  known_["java/security/PrivilegedActionException"].errors = kLookupFailures;
  for (auto& entry : known_) {
    Catch& caught = entry.second;
    caught.onlyAbsence =
        (caught.errors & ~(kLinkageErrors | kLookupFailures)) == 0 && !endsWith(entry.first(), "ActionException");
  }
}

void Handlers::build(const Code& code, const ConstantPool& pool, const ControlFlow& flow, const CatchTypes& types,
                     CalleeOracle callee) {
  handlers_.clear();
  if (code.handlerCount() == 0) return;
  RecoverySearch search(code, pool, flow, types, callee);
  for (size_t n = 0; n < code.handlerCount(); ++n) {
    const Code::Handler range = code.handler(n);
    Handler handler{range, flow.blockAt(range.target), types.of(pool.text(range.catchType)), 0};
    if (handler.block == ControlFlow::kNone) continue;
    const auto twin = llvm::find_if(handlers_, [&](const Handler& other) {
      return other.block == handler.block && other.range.catchType == range.catchType;
    });
    if (twin != handlers_.end()) {
      handler = *twin;
      handler.range = range;
    } else {
      search.examine(handler);
    }
    handlers_.push_back(handler);
  }
}

bool Handlers::encloses(const Handler& outer, const Handler& inner) const {
  return llvm::any_of(handlers_, [&](const Handler& part) {
    return part.block == outer.block && part.range.covers(inner.range.target);
  });
}

void Handlers::coversOf(uint32_t pc, llvm::SmallVectorImpl<Cover>& covers) const {
  covers.clear();
  for (const Handler& handler : handlers_) {
    if (!handler.range.covers(pc)) continue;
    ErrorSet receives = handler.catches.errors;
    for (const Cover& earlier : covers) {
      // What an earlier handler throws on gets here only if this one is around it, and not beside it.
      if ((earlier.receives & receives) == 0) continue;
      receives &=
          ~(encloses(handler, *earlier.handler) ? earlier.receives & earlier.handler->recovers : earlier.receives);
    }
    covers.push_back({&handler, receives});
  }
}

ErrorSet recoveredAt(const Class& owner, uint32_t method, ArrayRef<uint32_t> pcs, const Loaders& loaders,
                     const CatchTypes& types) {
  const ClassFile& file = loaders.body(owner).file;
  const Code code = file.code(file.methods[method]);
  if (code.handlerCount() == 0) return 0;
  ControlFlow flow;
  flow.build(code);
  Handlers handlers;
  handlers.build(code, file.pool, flow, types, [](Instruction, bool) { return Handlers::Callee(); });
  SmallVector<Handlers::Cover, 4> covers;
  ErrorSet recovered = 0;
  for (const uint32_t pc : pcs) {
    handlers.coversOf(pc, covers);
    recovered |= Handlers::recoveredBy(covers);
  }
  return recovered;
}

}  // namespace classlint::flow
