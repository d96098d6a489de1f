#include "analyzer/linking/verifier/verifier.h"

#include <map>
#include <set>

#include "analyzer/linking/verifier/stack_map.h"
#include "analyzer/linking/verifier/type_machine.h"

namespace classlint {
namespace {

using verifier::Frame;
using verifier::StackMap;
using verifier::Type;

constexpr unsigned kFirstStackMapMajor = 50;

class ClassVerifier {
 public:
  ClassVerifier(const Class& subject, Resolver& resolver, Verification& result)
      : body_(resolver.loaders().body(subject)),
        checks_(subject, resolver, result),
        machine_(body_, checks_, resolver.loaders()) {}

  void run(bool byInference) {
    const ClassFile& file = body_.file;
    for (uint32_t index = 0; index < file.methods.size(); ++index) {
      const MemberInfo& method = file.methods[index];
      code_ = file.code(method);
      if (code_.bytes.empty()) continue;
      checks_.enterMethod(index);
      const ArrayRef<Type> parameters = machine_.enter(method, code_);
      for (size_t n = 0; n < code_.handlerCount(); ++n) {
        checks_.moveTo(code_.handler(n).target);
        checks_.requireAssignable(machine_.caughtBy(code_.handler(n)), Type::named("java/lang/Throwable"));
      }
      const auto table = file.attribute(code_, "StackMapTable");
      if (byInference || (file.major == kFirstStackMapMajor && !table)) {
        inferTypes();
      } else if (stackMap_.decode(table.value_or(ArrayRef<uint8_t>()), file.pool, parameters,
                                  body_.descriptorOf(method))) {
        checkTypes();
      }
    }
  }

 private:
  /// JVMS 4.10.1: one pass, comparing with the declared frame wherever control flows to one.
  void checkTypes() {
    const ArrayRef<uint8_t> code = code_.bytes;
    const bool hasHandlers = code_.handlerCount() != 0;
    ArrayRef<StackMap::Entry> ahead = stackMap_.entries();
    uint32_t nextFrame = ahead.empty() ? UINT32_MAX : ahead.front().pc;
    bool fallsThrough = true;
    bool localsChanged = true;
    declaredLocals_ = {};
    forEachInstruction(code, [&](Instruction instruction) {
      checks_.moveTo(instruction.pc);
      if (nextFrame <= instruction.pc) {
        enterFrame(ahead.front(), fallsThrough);
        ahead = ahead.drop_front();
        nextFrame = ahead.empty() ? UINT32_MAX : ahead.front().pc;
        localsChanged = true;
      }
      if (hasHandlers) {
        forEachHandlerOf(instruction, localsChanged, [&](Code::Handler handler) {
          compare(machine_.caughtBy(handler), stackMap_.at(handler.target));
        });
      }
      localsChanged = machine_.step(instruction);
      if (localsChanged) declaredLocals_ = {};
      fallsThrough = true;
      if (!instruction.endsBlock()) return;
      instruction.forEachTarget([&](uint32_t target) { compare(machine_.frame.stack, stackMap_.at(target)); });
      fallsThrough = instruction.fallsThrough();
    });
  }

  void enterFrame(const StackMap::Entry& entry, bool isFallenInto) {
    Frame& frame = machine_.frame;
    if (isFallenInto) compare(frame.stack, &entry);
    const ArrayRef<Type> locals = stackMap_.locals(entry).take_front(frame.locals.size());
    if (locals.empty() || locals.begin() != declaredLocals_.begin() || locals.end() != declaredLocals_.end())
      std::fill(std::copy(locals.begin(), locals.end(), frame.locals.begin()), frame.locals.end(), Type());
    declaredLocals_ = locals;
    frame.stack.assign(stackMap_.stack(entry).begin(), stackMap_.stack(entry).end());
  }

  void compare(ArrayRef<Type> stack, const StackMap::Entry* declared) {
    if (declared == nullptr) return;
    const auto require = [&](ArrayRef<Type> from, ArrayRef<Type> to) {
      for (size_t n = 0; n < std::min(from.size(), to.size()); ++n) checks_.requireAssignable(from[n], to[n]);
    };
    if (stackMap_.locals(*declared).data() != declaredLocals_.data())
      require(machine_.frame.locals, stackMap_.locals(*declared));
    require(stack, stackMap_.stack(*declared));
  }

  /// The handlers that have not yet seen the present locals.
  template <typename Visit>
  void forEachHandlerOf(Instruction instruction, bool localsChanged, Visit&& visit) {
    for (size_t n = 0; n < code_.handlerCount(); ++n) {
      const Code::Handler handler = code_.handler(n);
      if (localsChanged ? handler.covers(instruction.pc) : handler.start == instruction.pc) visit(handler);
    }
  }

  /// JVMS 4.10.2: data flow to a fixed point. It loads classes wherever two paths join with different types.
  void inferTypes() {
    joins_.clear();
    forEachInstruction(code_.bytes, [&](Instruction instruction) {
      if (instruction.isJump() || instruction.isSwitch()) instruction.forEachTarget([&](uint32_t pc) { joins_[pc]; });
    });
    if ((joins_.size() + code_.handlerCount()) * machine_.frame.locals.size() > verifier::kMostTypes) return;
    flowTo(0, machine_.frame.stack);
    while (!pending_.empty()) {
      const uint32_t start = pending_.extract(pending_.begin()).value();
      machine_.frame = joins_[start].value_or(Frame());
      inferFrom(start);
    }
  }

  void inferFrom(uint32_t start) {
    Frame& frame = machine_.frame;
    bool localsChanged = true;
    for (auto instruction = Instruction::decode(code_.bytes, start); instruction;
         instruction = Instruction::decode(code_.bytes, instruction.next())) {
      checks_.moveTo(instruction.pc);
      if (instruction.pc != start && joins_.contains(instruction.pc)) return flowTo(instruction.pc, frame.stack);
      forEachHandlerOf(instruction, localsChanged,
                       [&](Code::Handler handler) { flowTo(handler.target, machine_.caughtBy(handler)); });
      localsChanged = machine_.step(instruction);
      instruction.forEachTarget([&](uint32_t target) { flowTo(target, frame.stack); });
      // A subroutine takes its return address off the stack before it returns here.
      if ((instruction.opcode() == kJsr || instruction.opcode() == kJsrW) && !frame.stack.empty())
        frame.stack.pop_back();
      if (!instruction.fallsThrough()) return;
    }
  }

  void flowTo(uint32_t pc, ArrayRef<Type> stack) {
    std::optional<Frame>& known = joins_[pc];
    if (!known) {
      known = Frame{machine_.frame.locals, {stack.begin(), stack.end()}};
      pending_.insert(pc);
      return;
    }
    const auto mergeInto = [&](ArrayRef<Type> values, llvm::MutableArrayRef<Type> earlier) {
      for (size_t n = 0; n < std::min(values.size(), earlier.size()); ++n) {
        const Type merged = checks_.merge(values[n], earlier[n]);
        if (!(std::exchange(earlier[n], merged) == merged)) pending_.insert(pc);
      }
    };
    mergeInto(machine_.frame.locals, known->locals);
    mergeInto(stack, known->stack);
  }

  const ClassBody& body_;
  verifier::HierarchyChecks checks_;
  verifier::TypeMachine machine_;
  Code code_;
  StackMap stackMap_;
  ArrayRef<Type> declaredLocals_;  ///< Those of the last frame, until a variable changes. Frames often share them.
  std::map<uint32_t, std::optional<Frame>> joins_;
  std::set<uint32_t> pending_;
};

}  // namespace

Verification verify(const Class& subject, Resolver& resolver) {
  Verification result;
  if (!subject.jdk && subject.loader != kBootstrapLoader && subject.fault() == nullptr &&
      resolver.loaders().deployment().jvm.verify) {
    const unsigned major = subject.model().major;
    ClassVerifier(subject, resolver, result).run(major < kFirstStackMapMajor);
    // JVMS 4.10: version 50 falls back on inference when its stack maps do not do.
    if (major == kFirstStackMapMajor && !result.faults.empty() &&
        result.faults.front().fault.error == JvmError::Verify) {
      result = {};
      ClassVerifier(subject, resolver, result).run(true);
    }
  }
  return result;
}

}  // namespace classlint
