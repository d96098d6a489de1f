#include "analyzer/flow/evaluation/interpreter.h"

#include <llvm/Support/SaveAndRestore.h>

#include "analyzer/flow/evaluation/arithmetic.h"
#include "model/descriptor.h"

namespace classlint::flow {
namespace {

constexpr uint32_t kNone = ControlFlow::kNone;
// Past these a method is still read whole, with less known of it.
constexpr size_t kMostFrameValues = size_t{1} << 20;
constexpr unsigned kMostRegions = 512;

}  // namespace

void Interpreter::run(Activation& activation) {
  prepare(activation);
  if (code_.bytes.empty()) {
    activation.outcome = {};
    return;
  }
  if (flow_.size() * frameSize_ > kMostFrameValues) {
    for (uint32_t block = 0; block < flow_.size(); ++block) executeDead(block, flow_.start(block), {});
    for (Edge& edge : edges_) edge.certain = false;
    activation.shields = {};
    program_.setEdges(activation.node, edges_);
    return;
  }
  if (hasOpenHandler_ && !program_.isExplored()) program_.reconsiderLater(activation);
  enterMethod();
  // Lowest first, which for a compiler's output is program order, with a handler after its `try`.
  for (int block = pending_.find_first(); block >= 0; block = pending_.find_first()) {
    pending_.reset(block);
    if (!blocks_[block].onlyOrdinary || !blocks_[block].skippedBy) execute(block);
  }
  finish();
}

void Interpreter::prepare(Activation& activation) {
  activation_ = &activation;
  owner_ = activation.method.owner;
  body_ = &program_.loaders().body(owner());
  const MemberInfo& method = body_->file.methods[activation.method.index];

  code_ = body_->file.code(method);
  if (code_.bytes.empty()) return;
  flow_.build(code_);
  hasOpenHandler_ = false;
  handlers_.build(code_, body_->file.pool, flow_, program_.catchTypes(),
                  [&](Instruction call, bool takesException) { return describeCallee(call, takesException); });
  blocks_.assign(flow_.size(), {});
  taken_.clear();
  taken_.resize(flow_.size());
  frameSize_ = size_t{code_.maxLocals} + code_.maxStack;
  pending_.clear();
  pending_.resize(flow_.size());
  edges_.clear();
  abandoned_.clear();
  testedTypes_.clear();
  deferred_.clear();
  methodCode_.reset();
  readsFields_.reset();
  contextLoader_ = Value::ofNumber(Value::Kind::Loader, Value::kContextLoader);
  setsContextLoader_ = false;
  afterAddingToSet_ = 0;
  captures_.clear();
  regionsLeft_ = kMostRegions;
  results_ = {};
  escaping_ = {};
  lookup_ = Lookup::None;
  returnsPlainDefault_ = false;
  activation.shields.fill(kAllErrors | Activation::kNeverCalled);
}

void Interpreter::enterMethod() {
  if (frames_.size() < flow_.size() * frameSize_) frames_.resize(flow_.size() * frameSize_);
  locals_.assign(code_.maxLocals, {});
  const ArrayRef<Value> arguments = activation_->arguments;
  for (size_t slot = 0; slot < locals_.size(); ++slot) {
    if (slot < arguments.size()) locals_[slot] = arguments[slot];
    if (slot < 16 && !locals_[slot].isKnown()) locals_[slot].extent = 1U << slot;
  }
  if (!activation_->method.access.isStatic() && !locals_.empty() && !locals_[0].isKnown())
    locals_[0].kind = Value::Kind::NonNull;
  blocks_[0].onlyOrdinary = false;
  flowTo(0, {}, {});
}

void Interpreter::enterBlock(uint32_t block) {
  block_ = block;
  caught_ = 0;
  covers_.clear();
  if (handlers_.empty()) return;
  handlers_.coversOf(flow_.start(block), covers_);
  caught_ = Handlers::recoveredBy(covers_);
}

void Interpreter::execute(uint32_t block) {
  enterBlock(block);
  isDead_ = false;
  Block& current = blocks_[block];
  const Value* frame = frames_.data() + block * frameSize_;
  locals_.assign(frame, frame + code_.maxLocals);
  stack_.assign(frame + code_.maxLocals, frame + code_.maxLocals + current.stackSize);
  state_ = current.state;
  const bool isFirstTime = !std::exchange(current.executed, true);
  current.surely = 0;
  current.firstEdge = edges_.size();
  current.liveEnd = flow_.end(block);
  taken_[block].successors.clear();
  taken_[block].returns = false;

  const Instruction last = executeStraight(flow_.start(block));
  if (!last) {
    if (last.pc >= flow_.end(block)) jumpTo(block + 1);
  } else if (last.endsBlock()) {
    last.family() == Family::Exit ? leave(last) : branch(last, isFirstTime);
  } else {
    current.liveEnd = last.next();
    noteSkipped(last.next(), block, current.skippedBy);
  }
  current.edgeCount = edges_.size() - current.firstEdge;
}

void Interpreter::executeDead(uint32_t block, uint32_t from, TestId guard) {
  enterBlock(block);
  isDead_ = true;
  deadBecause_ = guard;
  state_ = {};
  stack_.clear();
  locals_.assign(code_.maxLocals, {});
  executeStraight(from);
}

void Interpreter::jumpTo(uint32_t target) {
  if (target >= flow_.size()) return;
  taken_[block_].successors.push_back(target);
  blocks_[target].onlyOrdinary = false;
  flowTo(target, state_, stack_);
}

void Interpreter::flowTo(uint32_t target, State state, ArrayRef<Value> stack) {
  stack = stack.take_front(code_.maxStack);
  Block& next = blocks_[target];
  // What a region computed depends on its test. It is left at its end, or back to the head of a loop around it.
  const bool loops = target <= block_ && next.entered && !next.state.region.test && state.region.test.isUndecided();
  const Region left = state.region.end == target || loops ? std::exchange(state.region, {}) : Region();
  Value* frame = frames_.data() + target * frameSize_;
  bool changed = !next.entered;
  if (!next.entered) next.stackSize = stack.size();
  const auto pass = [&](Value* into, ArrayRef<Value> values, auto&& isComputed) {
    if (!next.entered && !left.test) return void(llvm::copy(values, into));
    for (size_t slot = 0; slot < values.size(); ++slot) {
      const Value value = left.test && isComputed(slot) ? values[slot].chosenBy(left.test) : values[slot];
      if (next.entered) {
        changed |= into[slot].join(value);
      } else {
        into[slot] = value;
      }
    }
  };
  pass(frame, locals_, [&](size_t slot) { return slot < 64 && (left.assigned >> slot & 1) != 0; });
  pass(frame + locals_.size(), stack.take_front(next.stackSize), [&](size_t slot) { return slot + 1 == stack.size(); });

  if (!std::exchange(next.entered, true)) next.state = state;
  // One way in without doubt is enough to remove it.
  const auto doubt = [](TestId test) { return test.isUndecided() ? 2 : test ? 1 : 0; };
  Region& region = next.state.region;
  if (doubt(state.region.test) < doubt(region.test)) {
    region = {state.region.test, state.region.end, region.assigned};
    changed = true;
  }
  changed |= (state.region.assigned & ~region.assigned) != 0 || state.lookup > next.state.lookup;
  region.assigned |= state.region.assigned;
  next.state.lookup = std::max(next.state.lookup, state.lookup);
  if (changed) pending_.set(target);
}

void Interpreter::follow(TestId test, ArrayRef<uint32_t> ways) {
  const TestId present = state_.region.test;
  if (!test || present.isUndecided() || (present && !test.isUndecided())) return;
  // A further question about the platform only tells the kinds of one system apart.
  if (present.isLasting() && program_.kindOf(test) == Test::Kind::Platform) test = present.undecided();
  const uint32_t end = regionsLeft_ > 0 ? flow_.meetingPoint(ways) : kNone;
  regionsLeft_ -= regionsLeft_ > 0 ? 1 : 0;
  if (end != block_) state_.region = {test, end, 0};
}

void Interpreter::branch(Instruction instruction, bool isFirstTime) {
  const ArrayRef<uint32_t> ways = flow_.exits()[block_].successors;
  if (instruction.opcode() == kJsr || instruction.opcode() == kJsrW) {
    push({});
    jumpTo(flow_.blockAt(instruction.target()));
    pop();
    jumpTo(block_ + 1);
    return;
  }
  if (program_.isExplored() && instruction.in(kIfeq, kIfne)) push(settleForError(pop()));
  const ArrayRef<Value> operands = take(instruction.pops());
  Decision decision = decide(instruction, operands, program_.graph());
  if (instruction.pc == afterAddingToSet_ && instruction.in(kIfeq, kIfne) && !decision.test && !flow_.isInLoop(block_))
    decision.byDefault = instruction.opcode() == kIfne ? instruction.target() : instruction.next();
  for (const Value& operand : operands) {
    activation_->branchingParameters |= operand.parameters();
    if (decision.test.isUndecided()) markTested(operand);
  }
  const State before = state_;
  follow(decision.test, ways);
  blocks_[block_].chosenBy =
      state_.region.test.isUndecided() && !before.region.test.isUndecided() ? state_.region.test : TestId();
  const uint32_t chosen = decision.target ? flow_.blockAt(*decision.target) : kNone;
  if (isFirstTime && !decision.test) blocks_[block_].firstWay = chosen;
  const uint32_t byDefault = decision.byDefault ? flow_.blockAt(*decision.byDefault) : kNone;
  for (const uint32_t way : ways) {
    if (way == byDefault) {
      const llvm::SaveAndRestore<State> undoubted(state_, before);
      jumpTo(way);
    } else if (chosen == kNone || way == chosen) {
      jumpTo(way);
      // Where a field is assigned on first use, the first run decides what is certain.
      if (byDefault != kNone && !decision.test && way < flow_.size()) taken_[block_].successors.pop_back();
    } else if (decision.test && !blocks_[way].entered) {
      blocks_[way].skippedBy = decision.test;
      noteSkipped(flow_.start(way), way, decision.test);
    }
  }
}

/// A flag that keeps its default because its assignment is skipped must be known before code that reads it is
/// evaluated.
void Interpreter::noteSkipped(uint32_t from, uint32_t block, TestId test) {
  if (!test || test.isUndecided()) return;
  const bool inInitializer = activation_->method.access.has(kAccInitializer);
  for (auto instruction = Instruction::decode(code_.bytes, from); instruction && instruction.pc < flow_.end(block);
       instruction = Instruction::decode(code_.bytes, instruction.next())) {
    if (instruction.opcode() != kPutstatic && instruction.opcode() != kPutfield) continue;
    const bool isFlag = body_->file.pool.memberDescriptor(instruction.poolIndex()) == "Z";
    const bool isStatic = instruction.opcode() == kPutstatic;
    if (inInitializer ? !isStatic && !isFlag : !isStatic || !isFlag) continue;
    const Resolution resolved = resolveQuietly(operandOf(instruction, *body_));
    if (resolved.member && !resolved.failed()) program_.fields().skip(resolved.member, test);
  }
}

void Interpreter::leave(Instruction instruction) {
  if (instruction.opcode() == kAthrow) {
    apply({.returns = false}, false);
    return;
  }
  taken_[block_].returns = true;
  if (!instruction.isReturn()) return;  // A subroutine's caller goes on by itself.
  const ArrayRef<Value> operands = take(instruction.pops());
  Value value = operands.empty() ? Value() : operands.front();
  if (instruction.opcode() == kAreturn) shield(value, 0);
  if (value.is(Value::Kind::Object)) checkInterface(value, returnType(descriptor()));
  if (value.isKnown()) value = value.chosenBy(state_.region.test);
  returnsPlainDefault_ |= value.isDefault() && !value.test;
  std::optional<Value>& result = results_[state_.lookup != Lookup::None ? 1 : 0];
  if (result) {
    result->join(value);
  } else {
    result = value;
  }
}

void Interpreter::noteLookup(const Value& name, bool found) {
  const auto isGiven = [&](const Value& argument) {
    return argument.is(Value::Kind::Text) && name.is(Value::Kind::Text);
  };
  if (isDead_ || state_.lookup != Lookup::None || llvm::none_of(activation_->arguments, isGiven)) return;
  state_.lookup = found ? Lookup::Succeeded : Lookup::Failed;
  lookup_ = std::max(lookup_, state_.lookup);
}

}  // namespace classlint::flow
