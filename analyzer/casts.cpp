#include "analyzer/casts.h"

#include <map>

#include <llvm/ADT/StringExtras.h>

#include "analyzer/flow/method_code.h"

namespace classlint {
namespace {

/// The uses of members whose generic type has one of two classes, by code that takes it for the other.
struct Handover {
  Place first;
  llvm::DenseSet<std::pair<const Class*, uint32_t>> places;
  llvm::DenseSet<std::tuple<const Class*, unsigned, char>> members;  ///< With whether each is a field.
};
/// By the two classes, in both orders.
using Handovers = llvm::DenseMap<std::pair<const Class*, const Class*>, Handover>;

Handovers findHandovers(const Analysis& analysis) {
  const Loaders& loaders = analysis.loaders();
  Handovers handovers;
  for (const auto& [place, member, isField] : analysis.graph().crossings) {
    const ClassFile& file = loaders.body(*member.owner).file;
    SmallVector<StringRef, 8> types;
    llvm::SplitString(file.signatureOf((isField ? file.fields : file.methods)[member.index]), types, "<>;+-*[");
    for (StringRef type : types) {
      if (!type.consume_front("L")) continue;
      const Name name = loaders.intern(type);
      if (!analysis.shadowing().isContested(name) || !analysis.reachability().reaches(analysis.nodeAt(place))) continue;
      const Class* near = loaders.locate(place.owner->loader, name);
      const Class* far = loaders.locate(member.owner->loader, name);
      for (const auto& pair : {std::pair(near, far), std::pair(far, near)}) {
        Handover& handover = handovers.try_emplace(pair, Handover{place}).first->second;
        handover.places.insert(CallGraph::keyOf(place));
        handover.members.insert({member.owner, member.index, static_cast<char>(isField)});
      }
    }
  }
  return handovers;
}

/// Follows the object of a cast back through the JDK's calls, such as `iterator` and `next`, to what held it.
bool feeds(const Handover& handover, uint32_t cast, const MethodCode& code, Resolver& resolver) {
  constexpr unsigned kMostSteps = 6;
  const auto isHandover = [&](Instruction use) {
    return handover.places.contains(CallGraph::keyOf(code.placeOf(use.pc)));
  };
  if (code.at(cast).opcode() == kInvokedynamic) return llvm::any_of(code.usersOf(cast), isHandover);
  // A cast that erasure needs comes straight after the call.
  const auto* after = llvm::partition_point(code.instructions(), [&](Instruction each) { return each.pc < cast; });
  if (after == code.instructions().begin() || after[-1].next() != cast) return false;
  MethodCode::Origin origin = after[-1].pc;
  for (unsigned step = 0; step < kMostSteps && origin != MethodCode::kUnknown; ++step) {
    if (origin >= MethodCode::kParameter)
      return handover.members.contains({code.method().owner, code.method().index, 0});
    const Instruction source = code.at(origin);
    if (isHandover(source)) return true;
    const Member member = source.in(kGetstatic, kInvokeinterface) ? code.memberIn(source, resolver) : Member();
    if (!member) return false;
    if (!source.isInvoke()) return handover.members.contains({member.owner, member.index, 1});
    if (!member.owner->jdk || code.operandsOf(origin).empty()) return false;
    origin = code.operandsOf(origin).front();
  }
  return false;
}

bool sees(const Class& a, const Class& b, const Loaders& loaders) {
  return llvm::is_contained(loaders.searchOrder(a.loader, a.name.text(), false), b.loader);
}

}  // namespace

std::vector<DoubtfulCast> findDoubtfulCasts(const Analysis& analysis) {
  const CallGraph& graph = analysis.graph();
  if (graph.contestedCasts.empty()) return {};
  const Handovers handovers = findHandovers(analysis);
  Resolver resolver(analysis.loaders());
  std::map<std::pair<const Class*, uint32_t>, MethodCode> codes;
  std::vector<DoubtfulCast> casts;
  for (const auto& [place, to] : graph.contestedCasts) {
    if (to->jdk) continue;
    for (const Class* from : analysis.shadowing().copiesOf(to->name)) {
      if (from == to || !graph.nodesOf(*from).hasInstances) continue;
      DoubtfulCast cast{place, to, from, !graph.nodesOf(*to).hasInstances};
      if (const auto found = handovers.find({to, from}); found != handovers.end()) {
        const auto code = codes
                              .try_emplace({place.owner, place.method}, Member::method(*place.owner, place.method),
                                           analysis.loaders())
                              .first;
        cast.handover = found->second.first;
        cast.isFed = feeds(found->second, place.pc, code->second, resolver);
      }
      if (cast.handover ||
          (cast.isHopeless && (sees(*to, *from, analysis.loaders()) || sees(*from, *to, analysis.loaders()))))
        casts.push_back(cast);
    }
  }
  return casts;
}

}  // namespace classlint
