// Evaluates one method for this deployment: which of its code runs, under which guards, and what it leads to.
//
// Values are followed only far enough to answer the tests that libraries guard code with. Where a test is decided, the
// branch that is not taken is dead. Where it is not, both are in doubt until they meet again. Dead and doubtful code
// still gets edges, marked with the test, so that a fault behind one can be reported with its reason.
#pragma once

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/SmallPtrSet.h>

#include "analyzer/flow/evaluation/deferred_calls.h"
#include "analyzer/flow/evaluation/program.h"
#include "analyzer/flow/method_code.h"

namespace classlint::flow {

class Interpreter {
 public:
  explicit Interpreter(Program& program) : program_(program) {}

  /// Gives the activation its outcome, and its node its edges.
  void run(Activation& activation);
  /// Takes from its edges what their handlers turn out not to recover from.
  void reconsiderHandlers(Activation& activation);

  // For the models of the JDK's methods.
  Program& program() { return program_; }
  [[nodiscard]] const Class& owner() const { return *owner_; }
  [[nodiscard]] Place place() const { return {&owner(), activation_->method.index, pc_}; }
  /// The step that this instruction takes. The reference lasts until the next.
  Edge& emit(NodeId to) {
    const TestId doubt = state_.region.test.isUndecided() ? state_.region.test : TestId();
    return edges_.emplace_back(Edge{to, isDead_ ? deadBecause_ : doubt, caught_, static_cast<uint16_t>(pc_), !isDead_});
  }
  Outcome initialize(const Class& subject);
  /// The same, as a use by reflection.
  Outcome initializeByName(const Class& subject);
  /// Runs a method that needs no selection.
  Outcome invoke(const Member& method, ArrayRef<Value> arguments);
  /// Selects a method by the receiver, which is `arguments[0]`, and runs it.
  Outcome invokeVirtual(const Class& receiverType, const Member& resolved, Use use, ArrayRef<Value> arguments);
  /// Initializes a class, runs one of its constructors, and leaves an object.
  Outcome construct(const Member& constructor);
  /// What holds for steps that the JDK takes on this instruction's behalf, besides what holds for the instruction.
  struct Circumstances {
    ErrorSet caught = 0;
    TestId guard;
    bool isCertain = true;
  };
  Outcome under(const Circumstances& circumstances, llvm::function_ref<Outcome()> run);
  /// For steps whose failures all arrive here wrapped in another error.
  Outcome wrappingIn(JvmError wrapper, llvm::function_ref<Outcome()> run);
  /// An object that reflection makes here, of a class that is not known.
  [[nodiscard]] Value created(Value object) const;
  /// Callers that know this value should have the method evaluated again with it.
  void markTested(const Value& value) { activation_->testedParameters |= value.parameters(); }
  /// The context loader, as far as this method has set it by now.
  [[nodiscard]] const Value& contextLoader() const { return contextLoader_; }
  void setContextLoader(const Value& loader);
  /// How many providers the method has a ServiceLoader load, and surely make.
  struct ProvidersTaken {
    size_t loaded = SIZE_MAX;
    size_t made = SIZE_MAX;
  };
  /// Of the ServiceLoader that this instruction gives.
  [[nodiscard]] ProvidersTaken providersTaken();
  /// Of an object, or of a Class to a subclass of the target.
  Outcome checkCast(const Value& value, const Class& target);
  /// A later cast is taken to depend on this test. It fails like a cast itself if the code throws when it does not
  /// hold. `exact` is the kind of value that decides it: an Object, or a Class.
  Outcome testType(const Value& value, Value::Kind exact, const Class& target);
  /// Whether the method calls `Field.get` or the like without an object.
  bool readsFieldsByReflection();
  [[nodiscard]] bool isDead() const { return isDead_; }
  [[nodiscard]] bool recoversFrom(JvmError error) const { return (caught_ & only(error)) != 0; }
  /// Notes a lookup by name, and whether it succeeded.
  void noteLookup(const Value& name, bool found);
  [[nodiscard]] bool hasFailedLookup() const { return state_.lookup == Lookup::Failed; }
  /// The errors that handlers recover from wherever this method, or else its class, steps an iterator; none if neither
  /// does.
  std::optional<ErrorSet> caughtWhileIterating();

 private:
  /// The code that runs because of a test: from the test to the block where its ways meet again.
  struct Region {
    TestId test;
    uint32_t end = ControlFlow::kNone;
    uint64_t assigned = 0;  ///< The local variables that it has assigned.
  };
  /// Whether a method that was given a name has looked it up by now.
  enum class Lookup : uint8_t { None, Succeeded, Failed };
  struct State {
    Region region;
    Lookup lookup = Lookup::None;
  };

  struct Block {
    State state;
    uint32_t stackSize = 0;
    bool entered = false;
    /// A handler that nothing but ordinary exceptions leads to. It is dead if a probe in its `try` succeeds.
    bool onlyOrdinary = true;
    bool executed = false;
    TestId skippedBy;                        ///< Why it is dead, if it is; or why the code after `liveEnd` is.
    TestId chosenBy;                         ///< The undecided test that its branch is the first to depend on.
    uint32_t firstWay = ControlFlow::kNone;  ///< Where constants send its branch the first time round a loop.
    uint32_t liveEnd = 0;
    uint32_t firstEdge = 0;
    uint32_t edgeCount = 0;
    ErrorSet surely = 0;  ///< Uncaught here.
  };

  // interpreter.cpp: the flow of control.
  void prepare(Activation& activation);
  void enterMethod();
  void execute(uint32_t block);
  void executeDead(uint32_t block, uint32_t from, TestId guard);
  void enterBlock(uint32_t block);
  void flowTo(uint32_t target, State state, ArrayRef<Value> stack);
  void jumpTo(uint32_t target);
  void branch(Instruction instruction, bool isFirstTime);
  void follow(TestId test, ArrayRef<uint32_t> ways);
  void noteSkipped(uint32_t from, uint32_t block, TestId test);
  void leave(Instruction instruction);

  // exceptions.cpp
  /// False if the instruction never completes.
  bool apply(const Outcome& thrown, bool resultUnused) {
    if (isDead_) return true;
    if (!covers_.empty() || !thrown.returns || thrown.test || (thrown.surely | thrown.maybe) != 0)
      return deliver(unwrap(thrown), resultUnused);
    escaping_.opaque |= thrown.opaque;
    return true;
  }
  bool deliver(const Outcome& outcome, bool resultUnused);
  Outcome unwrap(Outcome outcome);
  void enterHandler(const Handlers::Handler& handler, TestId test);
  [[nodiscard]] bool recoversFromAny(std::initializer_list<StringRef> catchTypes) const;
  TestId attemptRememberedHere();

  // handler_calls.cpp
  Handlers::Callee describeCallee(Instruction call, bool takesException);
  Member helperCalledBy(Instruction call);
  /// A flag of the object, such as `throwOnFailure`, that this reads for a branch and nothing changes.
  std::optional<bool> settingReadBy(Instruction read);
  /// The operand of this branch, which a helper that is asked about an error takes from such a flag.
  Value settleForError(const Value& tested);

  // conclusion.cpp
  void finish();
  [[nodiscard]] llvm::BitVector certainBlocks() const;
  void collectEdges(const llvm::BitVector& certain);
  void noteChoice(uint32_t block);

  // instructions.cpp
  /// Goes on to the instruction that ends the block or never completes, and returns it; or else an invalid one.
  Instruction executeStraight(uint32_t from);
  void compute(Instruction instruction);
  void accessLocal(Instruction::LocalAccess access);
  void accessArray(uint8_t opcode);
  bool loadConstant(Instruction instruction);
  Resolution resolve(const Reference& reference, uint8_t opcode, Outcome& outcome);

  // type_instructions.cpp
  bool useClass(Instruction instruction);
  void checkInterface(const Value& value, StringRef type);

  // contested_casts.cpp
  /// The new exception that the method is bound to throw if this instruction gives false; or null.
  const Class* thrownIfFalse();

  // field_instructions.cpp
  [[nodiscard]] bool mayReturnUnassigned(unsigned staticField) const;
  bool accessField(Instruction instruction);
  void noteSwitch(Instruction read, const Member& field);
  Value readField(const Member& field, unsigned poolIndex);

  // clues.cpp
  static bool isSpelledLikeClass(StringRef text);
  /// Of a method of the JDK that is called, or may be looked up.
  void noteMethodName(StringRef name);
  void noteText(StringRef text);
  void noteLiteral(const Class& type);
  void noteCreation(Value& object, const Class& type);
  void noteUncastCreation(Value& object);

  // call_sites.cpp
  void passLambdasToJdk(StringRef descriptor, ArrayRef<Value> arguments);
  Outcome invokeLambda(const LambdaObject& lambda);
  /// The test that what a lambda returns depends on, if any.
  TestId testBehind(const LambdaObject& lambda);
  void resolveConstant(Instruction instruction, Outcome& outcome);
  void noteCastsOfLambda(unsigned poolIndex);
  bool callSite(Instruction instruction);

  // calls.cpp
  bool call(Instruction instruction);
  /// To a result that was not followed.
  void passDoubts(ArrayRef<Value> arguments, const Member& callee, unsigned poolIndex, Value& result);
  Outcome callResolved(const Resolution& resolved, Use use, unsigned poolIndex, ArrayRef<Value> arguments);
  void addInstance(const Class& type, const Outcome& construction);
  void passArguments(const Activation& callee, ArrayRef<Value> arguments);
  void shield(const Value& value, ErrorSet caught) {
    constexpr unsigned kShielded = (1U << Activation::kShieldedParameters) - 1;
    for (unsigned left = value.parameters() & kShielded; left != 0; left &= left - 1)
      activation_->shields[std::countr_zero(left)] &= caught;
  }

  Resolution resolveQuietly(const Reference& reference) {
    return program_.resolver().resolve(owner(), *body_, reference, activation_->method.access);
  }
  [[nodiscard]] StringRef descriptor() const {
    return body_->descriptorOf(body_->file.methods[activation_->method.index]);
  }
  const MethodCode& methodCode() {
    return methodCode_ ? *methodCode_ : methodCode_.emplace(activation_->method, program_.loaders());
  }
  Value pop() { return stack_.empty() ? Value() : stack_.pop_back_val(); }
  void push(Value value, unsigned slots = 1) {
    if (slots > 0) stack_.push_back(value);
    if (slots > 1) stack_.emplace_back();
  }
  /// The top `count` slots of the stack, in order.
  ArrayRef<Value> top(size_t count) {
    if (stack_.size() < count) stack_.insert(stack_.begin(), count - stack_.size(), {});
    return ArrayRef<Value>(stack_).take_back(count);
  }
  /// Takes them off. They last until the next push.
  ArrayRef<Value> take(size_t count) {
    const ArrayRef<Value> values = top(count);
    stack_.pop_back_n(count);
    return values;
  }

  Program& program_;
  Activation* activation_ = nullptr;
  const Class* owner_ = nullptr;
  const ClassBody* body_ = nullptr;

  Code code_;
  std::optional<MethodCode> methodCode_;  ///< Few methods need it.
  std::optional<bool> readsFields_;
  ControlFlow flow_;
  Handlers handlers_;
  bool hasOpenHandler_ = false;  ///< One may yet turn out to throw on.

  std::vector<Block> blocks_;
  std::vector<ControlFlow::Exits> taken_;  ///< The ways between blocks that are live.
  std::vector<Value> frames_;              ///< Each block's locals and stack on entry.
  size_t frameSize_ = 0;
  llvm::BitVector pending_;
  std::vector<Edge> edges_;
  std::vector<Edge> ordered_;
  unsigned regionsLeft_ = 0;

  // What the method comes to, for the paths that did and did not look up a name that it was given.
  std::array<std::optional<Value>, 2> results_;
  bool returnsPlainDefault_ = false;  ///< Null or zero, whatever any test says.
  Outcome escaping_;
  Lookup lookup_ = Lookup::None;
  /// `try` blocks in which something surely fails, so that the objects made there are never used.
  SmallVector<std::pair<Code::Handler, TestId>, 1> abandoned_;

  llvm::SmallPtrSet<const Class*, 4> testedTypes_;  ///< The contested ones that a test has named so far.
  DeferredCalls deferred_;
  Value contextLoader_;
  bool setsContextLoader_ = false;
  /// The pc after the last call of `Set.add`, which gives true the first time that a test for duplicates is made.
  uint32_t afterAddingToSet_ = 0;
  /// What the lambdas that this method has made hold.
  llvm::SmallDenseMap<const LambdaObject*, SmallVector<Value, 2>, 2> captures_;

  // The present instruction.
  uint32_t block_ = 0;
  uint32_t pc_ = 0;
  State state_;
  bool isDead_ = false;
  TestId deadBecause_;
  SmallVector<Value, 32> locals_;
  SmallVector<Value, 32> stack_;
  SmallVector<Handlers::Cover, 4> covers_;
  ErrorSet caught_ = 0;
};

}  // namespace classlint::flow
