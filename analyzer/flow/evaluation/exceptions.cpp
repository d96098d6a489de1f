// Where what an instruction throws goes.
#include "analyzer/flow/evaluation/interpreter.h"
#include "analyzer/flow/evaluation/jdk_methods.h"

namespace classlint::flow {

void Interpreter::enterHandler(const Handlers::Handler& handler, TestId test) {
  const State before = state_;
  Block& target = blocks_[handler.block];
  // Once a failure leads here, ordinary exceptions must not wash out what it tells.
  if (!test && !target.onlyOrdinary) state_.region = target.state.region;
  if (test) {
    follow(test, {block_, handler.block});
    if (std::exchange(target.onlyOrdinary, false)) target.entered = false;
  }
  flowTo(handler.block, state_, Value::of(Value::Kind::NonNull).because(test));
  state_ = before;
}

/// A handler that throws a new exception in place of an error is no guard, but one that catches that exception is.
Outcome Interpreter::unwrap(Outcome outcome) {
  for (const auto [handler, receives] : covers_) {
    const StringRef caught = body_->file.pool.text(handler->range.catchType);
    bool catchesWrapper = false;
    for (const Class* type = outcome.wrapper; type != nullptr; type = type->superclass())
      catchesWrapper |= type->name.text() == caught;
    if (catchesWrapper && handler->recoversOthers) {
      for (auto edge = edges_.rbegin(); edge != edges_.rend() && edge->pc == pc_; ++edge)
        edge->caught |= outcome.wrapped;
      outcome.surely &= ~outcome.wrapped;
      outcome.maybe &= ~outcome.wrapped;
      return outcome;
    }
    if (const ErrorSet taken = (outcome.surely | outcome.maybe) & receives & ~handler->recovers & handler->wraps;
        taken != 0 && !handler->wrapper.empty()) {
      outcome.wrapped |= taken;
      outcome.wrapper = program_.resolver().load(owner(), handler->wrapper);
    }
  }
  if (outcome.wrapper != nullptr) {
    escaping_.wrapped |= outcome.wrapped;
    escaping_.wrapper = outcome.wrapper;
  }
  return outcome;
}

bool Interpreter::deliver(const Outcome& outcome, bool resultUnused) {
  Block& current = blocks_[block_];
  TestId test = outcome.test;
  const auto testOrLinkage = [&] { return test ? test : test = program_.addTest(Test::Kind::Linkage, place()); };
  bool continues = outcome.returns;
  const Handlers::Handler* avoided = nullptr;
  for (const auto [handler, receives] : covers_) {
    const bool isGuard = handler->recovers != 0;
    if ((outcome.surely & receives & handler->recovers) != 0) {
      enterHandler(*handler, testOrLinkage());
      taken_[block_].successors.push_back(handler->block);
      abandoned_.emplace_back(handler->range, test);
      continues = false;
    } else if (isGuard && (outcome.maybe & receives) != 0) {
      enterHandler(*handler, testOrLinkage().undecided());
      // A lookup whose result is thrown away is there only to guard what follows.
      if (resultUnused && (outcome.maybe & receives & kLookupFailures) != 0) avoided = handler;
    } else if (isGuard && (outcome.spared & receives) != 0) {
      if (blocks_[handler->block].onlyOrdinary) blocks_[handler->block].skippedBy = test;
      avoided = handler;
    } else if (!handler->catches.onlyAbsence || ((outcome.surely | outcome.maybe) & receives) != 0) {
      enterHandler(*handler, {});
    } else if (outcome.opaque || !outcome.returns) {
      enterHandler(*handler, testOrLinkage().undecided());
    }
  }
  if (avoided != nullptr) follow(outcome.spared != 0 ? test : test.undecided(), {block_, avoided->block});

  if (((outcome.surely | outcome.maybe | outcome.spared) & ~caught_) != 0) {
    current.surely |= outcome.surely & ~caught_;
    escaping_.maybe |= (outcome.surely | outcome.maybe) & ~caught_;
    escaping_.spared |= outcome.spared & ~caught_;
  }
  if (outcome.test && (!escaping_.test || !continues)) escaping_.test = outcome.test;
  escaping_.opaque |= outcome.opaque;
  if (!continues) current.skippedBy = test ? test : state_.region.test;
  if (!continues && !escaping_.test) escaping_.test = state_.region.test;
  return continues;
}

bool Interpreter::recoversFromAny(std::initializer_list<StringRef> catchTypes) const {
  return llvm::any_of(covers_, [&](const Handlers::Cover& cover) {
    return cover.handler->recoversOthers &&
           llvm::is_contained(catchTypes, body_->file.pool.text(cover.handler->range.catchType));
  });
}

/// A method that tries a member, or falls back on it, may note how that went and take a short cut to it the next time.
TestId Interpreter::attemptRememberedHere() {
  constexpr size_t kLongestMethod = 1024;
  if (handlers_.empty() || !covers_.empty() || block_ == 0 || code_.bytes.size() > kLongestMethod) return {};
  const Instruction here = Instruction::decode(code_.bytes, pc_);
  if (!here.in(kGetstatic, kInvokeinterface)) return {};
  // The short cut comes first, behind a test of a static field.
  const ArrayRef<Instruction> all = methodCode().instructions();
  if (all.front().opcode() != kGetstatic || methodCode().isInevitable(pc_)) return {};
  const auto* noted = llvm::find_if(all, [&](Instruction later) {
    return later.opcode() == kPutstatic && later.poolIndex() == all.front().poolIndex();
  });
  const auto* again = llvm::find_if(all, [&](Instruction later) {
    return later.pc > pc_ && later.opcode() == here.opcode() && later.poolIndex() == here.poolIndex();
  });
  if (noted == all.end() || noted->pc < pc_ || again == all.end()) return {};
  SmallVector<Handlers::Cover, 4> covers;
  handlers_.coversOf(again->pc, covers);
  const bool isAttempt = (Handlers::recoveredBy(covers) & kLinkageErrors) != 0 || methodCode().isInHandler(again->pc);
  return isAttempt ? program_.addTest(Test::Kind::Linkage, methodCode().placeOf(again->pc)).undecided() : TestId();
}

std::optional<ErrorSet> Interpreter::caughtWhileIterating() {
  std::optional<ErrorSet> caught;
  SmallVector<Handlers::Cover, 4> covers;
  for (const uint32_t pc : iteratorSteps(code_, body_->file.pool)) {
    if (pc < pc_) continue;
    handlers_.coversOf(pc, covers);
    caught = caught.value_or(0) | Handlers::recoveredBy(covers);
  }
  return caught ? caught : program_.caughtWhileIterating(owner());
}

}  // namespace classlint::flow
