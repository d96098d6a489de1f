// Casts to, and tests for, a class of which several loaders have a copy.
#include "analyzer/flow/evaluation/interpreter.h"
#include "analyzer/flow/evaluation/jdk_methods.h"
#include "analyzer/linking/services.h"

namespace classlint::flow {
namespace {

using Kind = Value::Kind;

/// The other classes of the target's name that the value, an object or a Class, is known to be of instead.
SmallVector<const Class*, 1> namesakesOf(const Value& value, const Class& target, Interpreter& caller) {
  SmallVector<const Class*, 1> found;
  const auto addSupertypesOf = [&](const Class* type) {
    if (const Class* theirs = type != nullptr ? type->supertypeInsteadOf(target) : nullptr) found.push_back(theirs);
  };
  Resolver& resolver = caller.program().resolver();
  if (value.is(Kind::Object) || value.is(Kind::Class)) addSupertypesOf(&value.type());
  // A finder makes the class that it is given the name of only if no provider is listed.
  if (!found.empty() && value.is(Kind::Object) && value.test) {
    const std::vector<Provider> listed = findProviders(target, target.loader, resolver);
    if (!listed.empty() && !listed.front().fault) found.clear();
  }
  if (!value.isForeign() && value.creation() == 0) return found;
  for (const LoaderId loader : loadersNamedBy(value.isForeign() ? value : caller.contextLoader(), caller)) {
    if (const Class* theirs = resolver.load(loader, target.name); theirs != &target) {
      if (value.isForeign()) addSupertypesOf(theirs);
    } else if (const std::vector<Provider> listed = findProviders(target, loader, resolver); !listed.empty()) {
      // A factory finder reads the service file itself, and takes the first line.
      addSupertypesOf(listed.front().type);
    }
  }
  return found;
}

Fault faultOfCast(const Class& actual, const Class& target, const Class& user) {
  return {.kind = FaultKind::CrossLoaderCast,
          .error = JvmError::ClassCast,
          .type = target.name,
          .user = &user,
          .target = &target,
          .other = &actual};
}

}  // namespace

Outcome Interpreter::checkCast(const Value& value, const Class& target) {
  if (!program_.shadowing().isContested(target.name)) return {};
  const bool isExact = value.is(Kind::Object) || value.is(Kind::Class);
  if (!isExact && testedTypes_.contains(&target)) return {};
  if (!isExact && !value.isForeign()) {
    emit(program_.siteNode(place()));
    program_.graph().contestedCasts.push_back({place(), &target});
  }
  Outcome outcome;
  for (const Class* actual : namesakesOf(value, target, *this)) {
    emit(program_.addFailure(faultOfCast(*actual, target, owner())));
    outcome.maybe = only(JvmError::ClassCast);
  }
  return outcome;
}

Outcome Interpreter::testType(const Value& value, Kind exact, const Class& target) {
  // The JVM's own loader was one until Java 9.
  if (value.is(Kind::Loader) && value.number() == kAppLoader && target.name.text() == "java/net/URLClassLoader")
    return {
        .result =
            Value::ofBool(program_.loaders().release() == 8).because(program_.addTest(Test::Kind::Version, place()))};
  const bool isDecided = value.is(exact) && !value.type().isOpaque();
  const Value answer = (isDecided ? Value::ofBool(value.type().isSubtypeOf(target)) : Value()).because(value.test);
  if (!program_.shadowing().isContested(target.name)) return {.result = answer};
  testedTypes_.insert(&target);
  const SmallVector<const Class*, 1> namesakes = namesakesOf(value, target, *this);
  const Class* thrown = namesakes.empty() ? nullptr : thrownIfFalse();
  if (thrown == nullptr) return {.result = answer};
  // Handlers further up are taken to treat it as they do the nearest of the JVM's own.
  const JvmError error = endsWith(thrown->name.text(), "Error") ? JvmError::Linkage : JvmError::ClassCast;
  for (const Class* actual : namesakes) {
    Fault fault = faultOfCast(*actual, target, owner());
    fault.error = error;
    fault.detail = thrown->name.text();
    emit(program_.addFailure(fault));
  }
  return {.result = answer, .maybe = only(error), .wrapped = only(error), .wrapper = thrown};
}

const Class* Interpreter::thrownIfFalse() {
  const Instruction branch = Instruction::decode(code_.bytes, Instruction::decode(code_.bytes, pc_).next());
  if (!branch || !branch.in(kIfeq, kIfne)) return nullptr;
  const uint32_t way = branch.opcode() == kIfeq ? branch.target() : branch.next();
  // It must not return, go round a loop, or join the way of a test that holds.
  const uint32_t otherBlock = flow_.blockAt(branch.opcode() == kIfeq ? branch.next() : branch.target());
  llvm::BitVector seen(flow_.size());
  for (SmallVector<uint32_t, 8> work = {flow_.blockAt(way)}; !work.empty();) {
    const uint32_t block = work.pop_back_val();
    if (block >= flow_.size() || block <= block_ || block == otherBlock || flow_.exits()[block].returns) return nullptr;
    if (!seen[block]) llvm::append_range(work, flow_.exits()[block].successors);
    seen.set(block);
  }
  Instruction last;
  for (auto at = Instruction::decode(code_.bytes, way); at; at = Instruction::decode(code_.bytes, at.next())) {
    if (at.opcode() != kAthrow) {
      last = at;
      continue;
    }
    const ConstantPool& pool = body_->file.pool;
    const bool isNew = last && last.opcode() == kInvokespecial;
    const Class* thrown = isNew ? program_.resolver().load(owner(), pool.text(pool.first(last.poolIndex()))) : nullptr;
    return thrown != nullptr && thrown->fault() == nullptr ? thrown : nullptr;
  }
  return nullptr;
}

}  // namespace classlint::flow
