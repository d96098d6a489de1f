// What the helpers that a handler calls, and the settings that it tests, do about an error.
//
// Overrides and settings are known only once everything has been explored. Until then a handler that depends on one
// counts as recovering, and `reconsiderHandlers` then takes back what it does not.
#include "analyzer/flow/evaluation/interpreter.h"
#include "model/descriptor.h"

namespace classlint::flow {
namespace {

using Kind = Value::Kind;

/// Of the only parameter that is a Throwable.
std::optional<size_t> slotOfThrowable(StringRef descriptor) {
  SmallVector<size_t, 2> found;
  size_t slot = 0;
  forEachParameter(descriptor, [&](StringRef type) {
    if (type == "Ljava/lang/Throwable;") found.push_back(slot);
    slot += slotsOf(type);
  });
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

/// The instruction with which a method returns a field of its own object, and does nothing else.
Instruction readOfGetter(const Member& method, const Loaders& loaders) {
  const ClassFile& file = loaders.body(*method.owner).file;
  const ArrayRef<uint8_t> code = file.code(file.methods[method.index]).bytes;
  const bool isGetter = code.size() == 5 && code[0] == kAload0 && code[1] == kGetfield && code[4] == kIreturn;
  return isGetter ? Instruction::decode(code, 1) : Instruction();
}

}  // namespace

std::optional<bool> Interpreter::settingReadBy(Instruction read) {
  if (!read || (read.opcode() != kGetfield && read.opcode() != kInvokevirtual && read.opcode() != kInvokespecial))
    return std::nullopt;
  const Instruction branch = Instruction::decode(code_.bytes, read.next());
  const StringRef type = body_->file.pool.memberDescriptor(read.poolIndex());
  if (!branch || !branch.in(kIfeq, kIfne) || (type != "Z" && type != "()Z")) return std::nullopt;
  Resolution resolved = resolveQuietly(operandOf(read, *body_));
  const auto isOwn = [&] {
    return resolved.member && !resolved.failed() && !resolved.member.owner->jdk &&
           owner().isSubclassOf(*resolved.member.owner);
  };
  if (!isOwn()) return std::nullopt;
  if (!program_.isExplored()) {
    hasOpenHandler_ = true;
    return std::nullopt;
  }
  if (read.isInvoke()) {
    const Member getter = resolved.member;
    const Instruction inner = readOfGetter(getter, program_.loaders());
    if (!inner || !program_.isSelectedByAllObjects(*resolved.type, getter)) return std::nullopt;
    const ClassBody& body = program_.loaders().body(*getter.owner);
    resolved = program_.resolver().resolve(*getter.owner, body, operandOf(inner, body), getter.access);
  }
  return isOwn() ? program_.settings().valueOf(resolved.member, program_.instantiated()) : std::nullopt;
}

Member Interpreter::helperCalledBy(Instruction call) {
  if (const Member bound = program_.endings().boundTargetOf(call, activation_->method);
      bound || call.opcode() != kInvokevirtual)
    return bound;
  const Resolution resolved = resolveQuietly(operandOf(call, *body_));
  if (resolved.failed() || !program_.endings().mayGiveUp(resolved.member)) return {};
  hasOpenHandler_ = true;
  const bool isKnown = program_.isExplored() && program_.isSelectedByAllObjects(*resolved.type, resolved.member);
  return isKnown ? resolved.member : Member();
}

Handlers::Callee Interpreter::describeCallee(Instruction call, bool takesException) {
  if (const std::optional<bool> setting = settingReadBy(call))
    return {.trueFor = *setting ? kAllErrors : 0, .falseFor = *setting ? 0 : kAllErrors};
  if (!call.isInvoke()) return {};
  Endings& endings = program_.endings();
  Handlers::Callee callee{.returns = endings.mayReturn(call, activation_->method)};
  const StringRef descriptor = takesException ? body_->file.pool.memberDescriptor(call.poolIndex()) : StringRef();
  const std::optional<size_t> slot = takesException && callee.returns ? slotOfThrowable(descriptor) : std::nullopt;
  const Member method = slot ? helperCalledBy(call) : Member();
  if (!slot || !method || method.owner->jdk || method.access.isConstructor()) return callee;
  if (descriptor != "(Ljava/lang/Throwable;)Z" && !endings.mayGiveUp(method)) return callee;

  // Such as a test for "not fatal", or a helper that throws on what is: ask it about each error.
  program_.initialize(*method.owner);
  SmallVector<Value, 4> arguments(*slot + (method.access.isStatic() ? 1 : 2));
  for (unsigned error = 0; error < kJvmErrorClasses.size(); ++error) {
    const Class* type = program_.resolver().load(kBootstrapLoader, program_.loaders().intern(kJvmErrorClasses[error]));
    arguments.back() = type != nullptr ? Value::of(Kind::Object, type) : Value();
    const Outcome& answer = program_.callWith(method, arguments).outcome;
    const ErrorSet asked = only(static_cast<JvmError>(error));
    if (!answer.returns) callee.throwsFor |= asked;
    if (answer.result.is(Kind::Int)) (answer.result.number() != 0 ? callee.trueFor : callee.falseFor) |= asked;
  }
  hasOpenHandler_ |= (callee.throwsFor & kLinkageErrors) != kLinkageErrors && endings.mayGiveUp(method);
  return callee;
}

void Interpreter::reconsiderHandlers(Activation& activation) {
  std::vector<Edge> edges = program_.graph().nodes[activation.node].edges.vec();
  const auto recoveredAtEdges = [&](bool isExplored) {
    program_.setExplored(isExplored);
    prepare(activation);
    std::vector<ErrorSet> recovered;
    for (const Edge& edge : edges) {
      handlers_.coversOf(edge.pc, covers_);
      recovered.push_back(Handlers::recoveredBy(covers_));
    }
    return recovered;
  };
  const std::vector<ErrorSet> before = recoveredAtEdges(false);
  const std::vector<ErrorSet> after = recoveredAtEdges(true);
  if (before == after) return;
  for (size_t n = 0; n < edges.size(); ++n) edges[n].caught &= ~(before[n] & ~after[n]);
  program_.setEdges(activation.node, edges);
}

Value Interpreter::settleForError(const Value& tested) {
  const auto isError = [&](const Value& argument) {
    return argument.is(Kind::Object) && program_.catchTypes().of(argument.type().name.text()).errors != 0;
  };
  if (tested.isKnown() || llvm::none_of(activation_->arguments, isError)) return tested;
  const ArrayRef<MethodCode::Origin> origins = methodCode().operandsOf(pc_);
  const std::optional<bool> setting = origins.empty() ? std::nullopt : settingReadBy(methodCode().at(origins.front()));
  return setting ? Value::ofBool(*setting) : tested;
}

}  // namespace classlint::flow
