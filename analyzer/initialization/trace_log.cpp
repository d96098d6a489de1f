#include "analyzer/initialization/trace_log.h"

#include "analyzer/flow/evaluation/program.h"

namespace classlint {
namespace {

using Kind = TraceEvent::Kind;

TraceEvent::Cause asSupertype(const Class& supertype, const Class& subtype, Kind kind) {
  if (!supertype.isInterface()) return {"superclass", {&subtype}};
  return {kind == Kind::Load ? "superinterface" : "superinterface with a default method", {&subtype}};
}

}  // namespace

TraceLog::TraceLog(const Analysis& analysis, bool withJdk)
    : analysis_(analysis), resolver_(analysis.loaders()), withJdk_(withJdk) {
  for (const Occurrence& occurrence : analysis.graph().verificationFaults) unverifiable_.insert(occurrence.place.owner);
}

TraceEvent::Cause TraceLog::causeOf(const Node& from, const Edge& edge, const TraceEvent::Cause& inherited) {
  const Node& target = analysis_.graph().nodes[edge.to];
  if (from.kind == Node::Kind::Root) {
    const bool isMain = llvm::is_contained(analysis_.application().mains(), target.owner);
    return {isMain ? describe(UseReason::MainClass) : "entry point"};
  }
  if (from.kind == Node::Kind::Method) {
    const Place place{from.owner, from.index, edge.pc};
    return {reasonAt(place, target), place};
  }
  if (from.kind == Node::Kind::LambdaCall) return {"method reference", {from.owner}};
  if (from.kind == Node::Kind::Creation) return {describe(UseReason::Reflection)};
  if (from.owner == target.owner) return inherited;
  if (from.kind == Node::Kind::Link) return {"verification", {from.owner}};
  return asSupertype(*target.owner, *from.owner, from.kind == Node::Kind::Load ? Kind::Load : Kind::Initialize);
}

StringRef TraceLog::reasonAt(Place place, const Node& target) {
  const bool initializes = target.kind == Node::Kind::Initialize;
  const ClassFile& file = analysis_.loaders().body(*place.owner).file;
  const Instruction instruction = Instruction::decode(file.code(file.methods[place.method]).bytes, place.pc);
  if (!instruction) return {};
  StringRef found;
  forEachUseReasonAt(place, resolver_, [&](const Class& used, UseReason reason) {
    if (&used == target.owner && found.empty()) found = describe(reason);
  });
  if (instruction.opcode() == kInvokedynamic && (found.empty() || (initializes && target.owner->isInterface())))
    return "lambda";
  if (!found.empty()) return found;
  const bool isNamed = file.pool.text(file.pool.first(instruction.poolIndex())) == target.owner->name.text();
  if (!isNamed || initializes) return describe(UseReason::Reflection);
  // A static member has a reason of its own, unless it does not resolve.
  if (instruction.opcode() == kInvokestatic) return describe(UseReason::StaticCall);
  return instruction.in(kGetstatic, kPutstatic) ? describe(UseReason::StaticField) : "instance member access";
}

void TraceLog::add(const TraceEvent& event) {
  if (event.subject->fault() != nullptr) return;
  bool links = true;
  if (event.kind == Kind::Initialize && !unverifiable_.empty())
    event.subject->forEachSupertype([&](const Class& type) { links &= !unverifiable_.contains(&type); });
  if (!links) return;
  if (withJdk_) addJdkSupertypes(event);
  events_.push_back(event);
}

void TraceLog::addJdkSupertypes(const TraceEvent& event) {
  const Class& subject = *event.subject;
  SmallVector<const Class*, 4> supertypes = flow::initializedBefore(subject);
  if (event.kind == Kind::Load) {
    supertypes.assign(subject.interfaces().begin(), subject.interfaces().end());
    if (subject.superclass() != nullptr) supertypes.push_back(subject.superclass());
  }
  for (const Class* supertype : supertypes)
    addJdk({event.kind, supertype, asSupertype(*supertype, subject, event.kind), event.depth, event.isCertain});
}

void TraceLog::addJdk(const TraceEvent& event) {
  if (!event.subject->jdk || event.subject->isAssumed()) return;
  auto& positions = jdkEvents_[static_cast<size_t>(event.kind)];
  const auto known = positions.find(event.subject);
  if (known == positions.end()) {
    add(event);
    positions[event.subject] = events_.size() - 1;
  } else if (event.isCertain && !std::exchange(events_[known->second].isCertain, true)) {
    addJdkSupertypes(event);
  }
}

void TraceLog::addJdkUses(const Node& method, uint32_t begin, uint32_t end, unsigned depth, bool isCertain) {
  if (!withJdk_ || method.kind != Node::Kind::Method || begin >= end) return;
  const MethodCode code(methodOf(method), analysis_.loaders());
  for (Instruction next = code.at(begin); next && next.pc < end; next = code.at(next.next())) {
    const Place place = code.placeOf(next.pc);
    forEachUseReasonAt(place, resolver_, [&](const Class& used, UseReason reason) {
      if (!used.jdk) return;
      TraceEvent event{Kind::Load, &used, {describe(reason), place}, depth, isCertain && code.isInevitable(place.pc)};
      addJdk(event);
      event.kind = Kind::Initialize;
      if (isActive(reason)) addJdk(event);
    });
  }
}

}  // namespace classlint
