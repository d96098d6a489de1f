// Calls between methods, and the surroundings that they run in.
#include "analyzer/flow/evaluation/program.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/SaveAndRestore.h>

#include "analyzer/flow/evaluation/interpreter.h"
#include "analyzer/flow/evaluation/jdk_methods.h"
#include "analyzer/linking/services.h"

namespace classlint::flow {
namespace {

// Evaluation nests on the native stack. Past a limit a callee counts as unknown, and is evaluated later on its own.
constexpr unsigned kUsualDepth = 48;
// Initializers and probes are where guards come from, so each gets room for its own helpers.
constexpr unsigned kProbeDepth = 16;
constexpr unsigned kGreatestDepth = 240;
constexpr size_t kMostSpecializations = 200'000;

using Kind = Value::Kind;

bool isWorthPassing(const Value& value) {
  return value.is(Kind::Int) || value.is(Kind::Real) || value.is(Kind::Null) || value.is(Kind::Text) ||
         value.is(Kind::Class) || value.is(Kind::Loader) || value.is(Kind::Version) || value.is(Kind::ForeignClass) ||
         (value.is(Kind::Object) && value.type().jdk);
}

}  // namespace

Program::Program(const Loaders& loaders, const Shadowing& shadowing, CallGraph& graph)
    : resolver_(loaders), shadowing_(shadowing), graph_(graph), catchTypes_(loaders), depthLimit_(kUsualDepth) {
  // Pages that stay unused cost nothing, and growing does.
  const size_t room = loaders.classes().size() * 2;
  graph_.nodes.reserve(room);
  graph_.classes.reserve(room);
  states_.reserve(room);
  activationOfNode_.reserve(room);
  addNode(Node::Kind::Root, nullptr);

  // Code in an entry's own loader runs under that entry's context loader; shared code runs under every one.
  const Deployment& deployment = loaders.deployment();
  contexts_.resize(deployment.loaders.size() + 1);
  for (const EntryPoint& entry : deployment.entries) {
    for (SmallVector<LoaderId, 1>* known : {&contexts_[entry.loader], &contexts_.back()}) {
      if (!llvm::is_contained(*known, entry.contextLoader)) known->push_back(entry.contextLoader);
    }
  }

  forEachServiceFile(loaders, [&](const PathElement&, Name name) {
    if (!services_.insert(name).second) return;
    if (const Class* service = loaders.jdkClass(name)) jdkServices_.push_back(&loaders.define(*service));
  });
  for (const auto& [property, value] : deployment.jvm.properties) {
    const Class* service = loaders.jdkClass(loaders.intern(slashed(property)));
    if (service != nullptr && choosesFactory(property, *service) && !llvm::is_contained(jdkServices_, service))
      jdkServices_.push_back(&loaders.define(*service));
  }
}

Program::~Program() = default;

/// A JDK is built for one system, and has only that one's file system.
bool Program::runsOnLinux() const {
  return !loaders().deployment().jvm.properties.contains("os.name") && !assignedProperties_.contains("os.name") &&
         loaders().locate(kBootstrapLoader, loaders().intern("sun/nio/fs/LinuxFileSystem")) != nullptr;
}

ArrayRef<LoaderId> Program::contextsOf(LoaderId loader) const {
  return contexts_[loader].empty() ? contexts_.back() : contexts_[loader];
}

ArrayRef<const Class*> Program::servicesBehind(const Class& jdkClass) {
  if (jdkServices_.empty()) return {};
  const auto [place, added] = servicesBehind_.try_emplace(&jdkClass);
  if (!added) return place->second;
  // The JDK's code is not followed. A class that looks up a service is that service, as a JAXP factory is, or names it
  // from the same package or the one above, as DriverManager names Driver.
  SmallVector<const Class*, 2> services;
  for (const Class* service : jdkServices_) {
    const Name package = service->name.package();
    if (package != jdkClass.name.package() && package.package() != jdkClass.name.package()) continue;
    if (loaders().body(jdkClass).file.pool.namesClass(service->name.text())) services.push_back(service);
  }
  return place->second = scratch_.copy<const Class*>(services);
}

std::optional<ErrorSet> Program::caughtWhileIterating(const Class& subject) {
  const auto [place, added] = caughtWhileIterating_.try_emplace(&subject);
  std::optional<ErrorSet>& caught = place->second;
  const ClassFile& file = loaders().body(subject).file;
  for (uint32_t method = 0; added && method < file.methods.size(); ++method) {
    const SmallVector<uint32_t, 4> steps = iteratorSteps(file.code(file.methods[method]), file.pool);
    if (!steps.empty()) caught = caught.value_or(0) | recoveredAt(subject, method, steps, loaders(), catchTypes_);
  }
  return caught;
}

void Program::evaluate(Activation& activation) {
  if (activation.state != Activation::State::New) return;
  const bool makesGuards = !activation.arguments.empty() || activation.method.access.isStaticInitializer();
  const llvm::SaveAndRestore<unsigned> limit(
      depthLimit_, makesGuards ? std::clamp(depth_ + kProbeDepth, depthLimit_, kGreatestDepth) : depthLimit_);
  if (depth_ >= depthLimit_) return;
  if (depth_ == interpreters_.size()) interpreters_.push_back(std::make_unique<Interpreter>(*this));
  Interpreter& interpreter = *interpreters_[depth_];
  const llvm::SaveAndRestore<unsigned> depth(depth_, depth_ + 1);
  activation.state = Activation::State::Running;
  interpreter.run(activation);
  activation.state = Activation::State::Done;
}

void Program::reconsiderHandlers() {
  Interpreter interpreter(*this);
  for (Activation* activation : std::exchange(openHandlers_, {})) interpreter.reconsiderHandlers(*activation);
}

const Activation& Program::call(const Member& method, ArrayRef<Value> arguments) {
  Activation& general = activation(method);
  evaluate(general);
  return dependsOnArguments(general, arguments) ? callWith(method, arguments) : general;
}

const Activation& Program::callWith(const Member& method, ArrayRef<Value> arguments) {
  const Activation& general = activation(method);
  Activation* special = specialize(general, arguments);
  if (special == nullptr) return general;
  evaluate(*special);
  return *special;
}

bool Program::dependsOnArguments(const Activation& general, ArrayRef<Value> arguments) const {
  const bool mayFail = general.outcome.mayFailToLink();
  for (size_t slot = 0; slot < arguments.size(); ++slot) {
    const Value& value = arguments[slot];
    // A constant may choose the branch that fails, or rule it out.
    if (mayFail && slot < 16 && (general.branchingParameters >> slot & 1) != 0 &&
        (value.is(Kind::Int) || value.is(Kind::Null) || value.is(Kind::Text)))
      return true;
    // A helper that is asked about an error may pass the question on.
    if (value.is(Kind::Object) && !value.flag && value.type().jdk &&
        catchTypes_.of(value.type().name.text()).onlyAbsence)
      return true;
    if (!value.isKnown() || value.is(Kind::Null) || value.is(Kind::Object) || !isWorthPassing(value)) continue;
    if (slot < 16 && (general.testedParameters >> slot & 1) != 0) return true;
    // Such as a version to parse, or the answer to a probe.
    if (value.test && !value.is(Kind::Class) && !general.method.access.has(kAccInitializer)) return true;
  }
  return false;
}

Activation* Program::specialize(const Activation& general, ArrayRef<Value> arguments) {
  SmallVector<Value, 8> passed;
  llvm::SmallString<128> key;
  const auto append = [&](uint64_t bits) { key += StringRef(reinterpret_cast<const char*>(&bits), sizeof bits); };
  append(uint64_t{general.node} << 1 | (isExplored_ ? 1 : 0));
  for (const Value& given : arguments) {
    // Passing counters and the like would make a version of the method for every round of a loop or recursion.
    const bool isCounter = given.is(Kind::Int) && !given.test && (given.number() < 0 || given.number() > 99);
    const Value& value = passed.emplace_back(isWorthPassing(given) && !isCounter ? given : derivedFrom(given));
    append(uint64_t{static_cast<uint8_t>(value.kind)} << 32 | uint64_t{value.extent} << 3 |
           (value.isNonNull() ? 4 : 0) | (value.test ? 2 : 0) | (value.test.isUndecided() ? 1 : 0));
    value.is(Kind::Text) ? void(key += value.text()) : append(value.payload);
  }
  if (const auto known = specializations_.find(key); known != specializations_.end()) return known->second;
  if (specializations_.size() >= kMostSpecializations || depth_ >= kGreatestDepth) return nullptr;
  Activation& made = addActivation(general.method);
  made.arguments = scratch_.copy<Value>(passed);
  return specializations_[key] = &made;
}

}  // namespace classlint::flow
