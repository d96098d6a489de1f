// Service providers, whether analyzed code asks for them or the JDK does.
#include "analyzer/flow/evaluation/jdk_methods.h"
#include "analyzer/linking/services.h"
#include "model/descriptor.h"

namespace classlint::flow {
namespace {

using Kind = Value::Kind;

/// Whether the JVM gets as far as the provider's constructor.
bool load(const Provider& provider, Interpreter& caller) {
  Program& program = caller.program();
  if (provider.type != nullptr && !provider.type->jdk) caller.emit(program.loadNode(*provider.type));
  if (provider.fault) {
    Fault fault = *provider.fault;
    fault.user = &caller.owner();
    caller.emit(program.addFailure(fault));
  }
  if (provider.fault || !provider.constructor) return false;
  program.graph().reflectiveUses.push_back({caller.place(), provider.type, UseReason::Reflection});
  return true;
}

Outcome create(const Provider& provider, Interpreter& caller) {
  if (!load(provider, caller)) return {};
  return caller.wrappingIn(JvmError::ServiceConfiguration, [&] { return caller.construct(provider.constructor); });
}

/// The JDK makes every provider and forgives failure. Later it picks one by a name, such as a script's language.
void offer(const Provider& provider, Interpreter& caller) {
  Program& program = caller.program();
  const Outcome made = caller.under({.caught = kAllErrors, .isCertain = false}, [&] {
    if (!load(provider, caller)) return Outcome{.returns = false};
    Outcome outcome = caller.initialize(*provider.type);
    if (program.link(*provider.type) == 0) outcome.after(caller.invoke(provider.constructor, {}));
    return outcome;
  });
  if (!made.returns || made.surely != 0 || provider.type->jdk) return;
  // One that registers an object of its own, as a JDBC driver does, is asked whatever the name.
  NodeId used = program.graph().nodesOf(*provider.type).instance;
  if (used == CallGraph::kRoot) used = program.creationNode(*provider.type, {.place = caller.place(), .isOffer = true});
  caller.emit(used).certain = false;
}

}  // namespace

SmallVector<uint32_t, 4> iteratorSteps(const Code& code, const ConstantPool& pool) {
  SmallVector<uint32_t, 4> steps;
  forEachInstruction(code.bytes, [&](Instruction instruction) {
    if (!instruction.isInvoke()) return;
    const StringRef type = pool.text(pool.first(instruction.poolIndex()));
    const StringRef name = pool.memberName(instruction.poolIndex());
    const bool iterates = name == "forEach" || name == "findFirst" || name == "stream" || name == "spliterator";
    if (type == "java/util/Iterator" ? name != "remove" : type == "java/util/ServiceLoader" && iterates)
      steps.push_back(instruction.pc);
  });
  return steps;
}

std::optional<size_t> Interpreter::providersTaken() {
  const MethodCode& code = methodCode();
  size_t count = 0;
  SmallVector<Instruction, 4> users = code.usersOf(pc_);
  while (!users.empty()) {
    const Instruction user = users.pop_back_val();
    if (!user.isInvoke() || user.opcode() == kInvokestatic || code.operandsOf(user.pc).size() != 1) return std::nullopt;
    const StringRef name = code.nameIn(user);
    if (name == "iterator") {
      llvm::append_range(users, code.usersOf(user.pc));
    } else if ((name == "next" && !flow_.isInLoop(flow_.blockAt(user.pc))) || name == "findFirst") {
      ++count;
    } else if (name != "hasNext") {
      return std::nullopt;
    }
  }
  return count != 0 ? std::optional(count) : std::nullopt;
}

Outcome loadServices(const Call& call, Interpreter& caller) {
  const Outcome outcome{.result = Value::of(Kind::NonNull), .opaque = true};
  const Value& service = call.arguments[0];
  caller.markTested(service);
  if (!service.is(Kind::Class) || !startsWith(call.descriptor, "(Ljava/lang/Class;")) return outcome;
  const Value given = call.arguments.size() == 1 ? caller.contextLoader() : call.arguments[1];
  const SmallVector<LoaderId, 1> loaders =
      given.is(Kind::Loader) ? loadersNamedBy(given, caller)
                             : SmallVector<LoaderId, 1>{given.is(Kind::Null) ? kAppLoader : caller.owner().loader};
  // Providers are made, and fail, as the caller iterates. If it hands the ServiceLoader on, its guards are not known.
  const std::optional<ErrorSet> caught = caller.caughtWhileIterating();
  const std::optional<size_t> taken = caller.providersTaken();
  Program& program = caller.program();
  for (const LoaderId loader : loaders) {
    const std::vector<Provider> providers = findProviders(service.type(), loader, program.resolver());
    for (const Provider& provider : ArrayRef<Provider>(providers).take_front(taken.value_or(SIZE_MAX))) {
      Interpreter::Circumstances circumstances{.caught = caught.value_or(kAllErrors)};
      // A guard would also cover later calls on the provider, so it is kept for one that may never be made.
      if (!caught &&
          (provider.fault || !provider.constructor || program.construct(provider.constructor).mayFailToLink()))
        circumstances = {.guard = program.addTest(Test::Kind::Linkage, caller.place()).undecided()};
      caller.under(circumstances, [&] { return create(provider, caller); });
    }
  }
  return outcome;
}

std::optional<Outcome> loadJdkServices(const Call& call, Interpreter& caller) {
  Program& program = caller.program();
  std::optional<Outcome> result;
  for (const Class* service : program.servicesBehind(call.declarer)) {
    // A factory takes the first provider, unless it is told which.
    const bool isFactory = service == &call.declarer;
    if (isFactory && (classOfType(returnType(call.descriptor)) != service->name.text() || !call.arguments.empty() ||
                      call.name.contains("Default")))
      continue;
    const SmallVector<LoaderId, 1> contexts = loadersNamedBy(caller.contextLoader(), caller);
    for (const LoaderId loader : contexts) {
      for (const Provider& provider : findProviders(*service, loader, program.resolver())) {
        if (!isFactory) {
          offer(provider, caller);
          continue;
        }
        const Outcome made = create(provider, caller);
        if (contexts.size() == 1) result = Outcome{.result = made.result};
        break;
      }
    }
  }
  return result;
}

}  // namespace classlint::flow
