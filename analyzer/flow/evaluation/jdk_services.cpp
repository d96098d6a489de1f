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

Outcome create(const Provider& provider, JvmError wrapper, Interpreter& caller) {
  if (!load(provider, caller)) return {};
  return caller.wrappingIn(wrapper, [&] { return caller.construct(provider.constructor); });
}

/// How many of the providers the call cannot do without. Most of the JDK's forgive a failure, or ask only on some runs.
size_t providersNeededBy(const Call& call) {
  const StringRef type = call.declarer.name.text();
  if (type == "java/net/InetAddress") {
    const StringRef host =
        !call.arguments.empty() && call.arguments[0].is(Kind::Text) ? call.arguments[0].text() : "host";
    const bool isLiteral = host.contains(':') || host.find_first_not_of("0123456789.") == StringRef::npos;
    return (endsWith(call.name, "ByName") && !isLiteral) || call.name == "getLocalHost" ? 1 : 0;
  }
  const bool needsAll = type == "javax/imageio/ImageIO" || call.name == "installedProviders" ||
                        (type == "java/nio/file/FileSystems" && endsWith(call.name, "FileSystem"));
  return needsAll ? SIZE_MAX : 0;
}

/// The JDK makes every provider. Later it picks one by a name, such as a script's language.
void offer(const Provider& provider, bool isNeeded, Interpreter& caller) {
  // It is reported as one that no chain is known to reach.
  if (provider.fault && !isNeeded) return;
  Program& program = caller.program();
  const Outcome made = caller.under({.caught = isNeeded ? 0 : kAllErrors, .isCertain = false}, [&] {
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

/// A factory takes the first provider, unless a system property names one.
std::optional<Outcome> makeFactory(const Call& call, LoaderId loader, Interpreter& caller) {
  Program& program = caller.program();
  const Class& service = call.declarer;
  JvmError error = errorOfJdkLookup(service);
  if (error == JvmError::XPathFactory && call.arguments.empty()) error = JvmError::Runtime;
  std::optional<Provider> provider = findChosenFactory(service, loader, program.resolver());
  if (!provider) {
    const std::vector<Provider> listed = findProviders(service, loader, program.resolver(), error);
    if (listed.empty()) return std::nullopt;
    provider = listed.front();
    // Beside the XML factories, a finder reads the file by rules of its own: JAXB's calls a static method of the class.
    if (error == JvmError::ServiceConfiguration && provider->fault && provider->type != nullptr &&
        provider->type->supertypeInsteadOf(service) == nullptr)
      return std::nullopt;
  }
  const bool mayBeReplaced =
      llvm::any_of(program.assignedProperties(), [&](StringRef name) { return choosesFactory(name, service); });
  const TestId doubt =
      mayBeReplaced ? program.addTest(Test::Kind::Platform, caller.place(), service.name.text()).undecided() : TestId();
  const Outcome made = caller.under({.guard = doubt}, [&] { return create(*provider, error, caller); });
  return Outcome{.result = doubt ? Value() : made.result};
}

}  // namespace

SmallVector<uint32_t, 4> iteratorSteps(const Code& code, const ConstantPool& pool) {
  SmallVector<uint32_t, 4> steps;
  forEachInstruction(code.bytes, [&](Instruction instruction) {
    if (!instruction.isInvoke()) return;
    const StringRef type = pool.text(pool.first(instruction.poolIndex()));
    const StringRef name = pool.memberName(instruction.poolIndex());
    const bool iterates = name == "forEach" || name == "findFirst" || name == "stream" || name == "spliterator";
    if (type == "java/util/Iterator" ? name != "remove"
                                     : (type == "java/util/ServiceLoader" || type == "java/lang/Iterable") && iterates)
      steps.push_back(instruction.pc);
  });
  return steps;
}

Interpreter::ProvidersTaken Interpreter::providersTaken() {
  const MethodCode& code = methodCode();
  size_t count = 0;
  bool looksAhead = false;
  SmallVector<Instruction, 4> users = code.usersOf(pc_);
  while (!users.empty()) {
    const Instruction user = users.pop_back_val();
    if (!user.isInvoke() || user.opcode() == kInvokestatic) return {};
    const StringRef name = code.nameIn(user);
    // A stream has the providers' classes, and makes only those that are asked for.
    if (name == "filter") return {.made = 0};
    if (code.operandsOf(user.pc).size() != 1) return {};
    if (name == "iterator" || name == "stream") {
      llvm::append_range(users, code.usersOf(user.pc));
    } else if ((name == "next" && !flow_.isInLoop(flow_.blockAt(user.pc))) || name == "findFirst") {
      ++count;
    } else if (name == "hasNext") {
      looksAhead = true;
    } else {
      return {};
    }
  }
  // Since Java 9, `hasNext` loads a provider.
  if (count == 0 && looksAhead) return {.loaded = program_.loaders().release() > 8 ? 1U : 0U, .made = 0};
  return count != 0 ? ProvidersTaken{count, count} : ProvidersTaken();
}

Outcome loadServices(const Call& call, Interpreter& caller) {
  const Outcome outcome{.result = Value::of(Kind::NonNull), .opaque = true};
  const Value& service = call.arguments[0];
  caller.markTested(service);
  if (!service.is(Kind::Class) || !startsWith(call.descriptor, "(Ljava/lang/Class;")) return outcome;
  const Value given = call.arguments.size() == 1 ? caller.contextLoader() : call.arguments[1];
  if (caller.program().loaders().deployment().loaders.size() > kAppLoader + 1) caller.markTested(given);
  const SmallVector<LoaderId, 1> loaders =
      given.is(Kind::Loader) ? loadersNamedBy(given, caller)
                             : SmallVector<LoaderId, 1>{given.is(Kind::Null) ? kAppLoader : caller.owner().loader};
  // Providers are made, and fail, as the caller iterates. If it hands the ServiceLoader on, its guards are not known.
  const std::optional<ErrorSet> caught = caller.caughtWhileIterating();
  const Interpreter::ProvidersTaken taken = caller.providersTaken();
  Program& program = caller.program();
  for (const LoaderId loader : loaders) {
    const std::vector<Provider> providers = findProviders(service.type(), loader, program.resolver());
    for (size_t index = 0; index < std::min(providers.size(), taken.loaded); ++index) {
      const Provider& provider = providers[index];
      Interpreter::Circumstances circumstances{.caught = caught.value_or(kAllErrors)};
      // A guard would also cover later calls on the provider, so it is kept for one that may never be made.
      const bool failsToLoad = provider.fault || !provider.constructor;
      if (failsToLoad ? !caught
                      : (!caught || index >= taken.made) && program.construct(provider.constructor).mayFailToLink())
        circumstances = {.guard = program.addTest(Test::Kind::Linkage, caller.place()).undecided()};
      caller.under(circumstances, [&] { return create(provider, JvmError::ServiceConfiguration, caller); });
    }
  }
  return outcome;
}

std::optional<Outcome> loadJdkServices(const Call& call, Interpreter& caller) {
  Program& program = caller.program();
  std::optional<Outcome> result;
  for (const Class* service : program.servicesBehind(call.declarer)) {
    const SmallVector<LoaderId, 1> contexts = loadersNamedBy(caller.contextLoader(), caller);
    if (const size_t needed = providersNeededBy(call); service != &call.declarer || needed != 0) {
      const bool isGlobal = startsWith(service->name.text(), "java/nio/");
      for (const LoaderId loader : isGlobal ? SmallVector<LoaderId, 1>{kAppLoader} : contexts) {
        const std::vector<Provider> providers = findProviders(*service, loader, program.resolver());
        for (size_t index = 0; index < providers.size(); ++index) offer(providers[index], index < needed, caller);
      }
      continue;
    }
    // One argument is a language, which the first provider is asked about. More name the factory.
    if (classOfType(returnType(call.descriptor)) != service->name.text() || call.arguments.size() > 1 ||
        call.name.contains("Default") || (!call.arguments.empty() && call.name != "newInstance"))
      continue;
    for (const LoaderId loader : contexts) {
      const std::optional<Outcome> made = makeFactory(call, loader, caller);
      if (contexts.size() == 1 && call.arguments.empty()) result = made;
    }
  }
  return result;
}

}  // namespace classlint::flow
