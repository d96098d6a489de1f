// What an evaluated method comes to: its outcome for callers, and its edges in the call graph.
#include "analyzer/flow/evaluation/interpreter.h"

namespace classlint::flow {

llvm::BitVector Interpreter::certainBlocks() const {
  llvm::BitVector certain(flow_.size());
  const SmallVector<uint32_t, 16> inevitable =
      flow_.size() == 1 ? SmallVector<uint32_t, 16>() : inevitableBlocks(taken_, 0);
  for (const uint32_t block : inevitable) certain.set(block);
  // A method that never returns is certain as far as its first choice.
  for (uint32_t block = 0; inevitable.empty() && !certain[block];) {
    certain.set(block);
    if (taken_[block].successors.size() == 1) block = taken_[block].successors.front();
  }
  // A loop whose first test is sure to pass runs its body. Within another, the first run may come in any round of that.
  for (const uint32_t head : certain.set_bits()) {
    const uint32_t body = blocks_[head].firstWay;
    if (body == ControlFlow::kNone || taken_[head].successors.size() < 2 || !flow_.isInLoop(head) ||
        (head > 0 && flow_.isInLoop(head - 1)))
      continue;
    for (const uint32_t block : inevitableBlocks(taken_, body)) certain.set(block);
  }
  return certain;
}

void Interpreter::finish() {
  const llvm::BitVector certain = certainBlocks();
  Outcome outcome = escaping_;
  // A helper that is given a name answers for that name. Its other ways out are caches and special cases,
  // unless it gives no answer at all.
  std::optional<Value> result = results_[1];
  // Or unless the name is only a default, for when configuration names no class to make an object of.
  const bool makesOther = results_[0] && (results_[0]->creation() != 0 || results_[0]->is(Value::Kind::ForeignObject));
  if (!result && makesOther) lookup_ = Lookup::None;
  if (lookup_ == Lookup::None || (!result && endsWith(descriptor(), "V"))) result = results_[0];
  outcome.returns = result.has_value();
  outcome.result = result.value_or(Value());
  if (outcome.result.parameters() != 0) outcome.result.extent = 0;
  if (lookup_ == Lookup::Failed && !outcome.result.isKnown()) outcome.result = Value::dependingOn(outcome.test);
  // A method that loads the class which configuration names, if it names one, is no probe for a caller that gets null.
  if (const TestId test = outcome.result.test; !outcome.result.isKnown()) {
    outcome.result.flag = test && returnsPlainDefault_ && program_.kindOf(test) == Test::Kind::Presence;
  }
  for (const uint32_t block : certain.set_bits()) outcome.surely |= blocks_[block].surely;
  if (lookup_ == Lookup::Failed && !outcome.returns) outcome.surely |= outcome.maybe & kLookupFailures;
  if (outcome.returns) outcome.surely &= ~kLookupFailures;
  // What a lookup tells goes no further up than the helpers that pass its name down.
  if (lookup_ != Lookup::Succeeded) outcome.spared = 0;
  if (lookup_ == Lookup::Succeeded || (lookup_ == Lookup::None && activation_->testedParameters == 0))
    outcome.maybe &= ~kLookupFailures;
  if ((outcome.surely | outcome.maybe | outcome.spared) == 0 && outcome.returns) outcome.test = {};
  activation_->outcome = outcome;
  // A constructor that sets it has a `close` that sets it back.
  const ArrayRef<Value> given = activation_->arguments;
  const auto* kept = llvm::find_if(given, [&](const Value& each) { return each.equals(contextLoader_); });
  if (setsContextLoader_ && kept != given.end() && !activation_->method.access.isConstructor())
    activation_->newContextLoader = kept - given.begin();
  collectEdges(certain);
}

void Interpreter::collectEdges(const llvm::BitVector& certain) {
  ordered_.clear();
  TestId lastGuard;
  for (uint32_t block = 0; block < flow_.size(); ++block) {
    const Block& current = blocks_[block];
    for (Edge edge : ArrayRef<Edge>(edges_).slice(current.firstEdge, current.edgeCount)) {
      edge.certain &= certain[block];
      ordered_.push_back(edge);
    }
    const uint32_t deadFrom = current.executed ? current.liveEnd : flow_.start(block);
    if (deadFrom >= flow_.end(block) && !current.skippedBy) continue;
    if (current.skippedBy) lastGuard = current.skippedBy;
    if (deadFrom >= flow_.end(block)) continue;
    if (!lastGuard) lastGuard = program_.addTest(Test::Kind::Constant, {&owner(), activation_->method.index, deadFrom});
    const size_t first = edges_.size();
    noteSkipped(deadFrom, block, program_.kindOf(lastGuard) != Test::Kind::Constant ? lastGuard : TestId());
    executeDead(block, deadFrom, lastGuard);
    llvm::append_range(ordered_, ArrayRef<Edge>(edges_).drop_front(first));
  }
  for (const auto& [range, test] : abandoned_) {
    for (Edge& edge : ordered_) {
      const Node::Kind kind = program_.graph().nodes[edge.to].kind;
      if (range.covers(edge.pc) && !edge.guard && (kind == Node::Kind::Instance || kind == Node::Kind::Lambda))
        edge.guard = test;
    }
  }
  deferred_.guard(ordered_, program_);
  program_.setEdges(activation_->node, ordered_);
  for (uint32_t block = 0; block < flow_.size(); ++block) {
    if (blocks_[block].chosenBy) noteChoice(block);
  }
}

void Interpreter::noteChoice(uint32_t block) {
  CallGraph::Choice choice{activation_->node};
  for (const uint32_t way : taken_[block].successors) {
    const SmallVector<uint32_t, 16> sure = inevitableBlocks(taken_, way);
    if (sure.empty()) continue;  // It only throws.
    SmallVector<uint32_t, 4>& steps = choice.ways.emplace_back();
    for (const uint32_t taken : sure) {
      const auto* edge = llvm::partition_point(ArrayRef<Edge>(ordered_),
                                               [&](const Edge& each) { return each.pc < flow_.start(taken); });
      for (size_t step = edge - ordered_.data(); step < ordered_.size() && ordered_[step].pc < flow_.end(taken);
           ++step) {
        if (ordered_[step].guard == blocks_[block].chosenBy) steps.push_back(step);
      }
    }
    if (steps.empty()) return;
  }
  if (choice.ways.size() > 1) program_.graph().choices.push_back(std::move(choice));
}

}  // namespace classlint::flow
