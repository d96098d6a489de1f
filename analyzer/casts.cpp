#include "analyzer/casts.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {
namespace {

/// By the two classes, in both orders.
using Handovers = llvm::DenseMap<std::pair<const Class*, const Class*>, Place>;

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
      if (!analysis.shadowing().isContested(name) ||
          analysis.reachability().reachOf(analysis.nodeAt(place), std::nullopt, Reach::Reachable) != Reach::Reachable)
        continue;
      const Class* near = loaders.locate(place.owner->loader, name);
      const Class* far = loaders.locate(member.owner->loader, name);
      handovers.try_emplace({near, far}, place);
      handovers.try_emplace({far, near}, place);
    }
  }
  return handovers;
}

bool sees(const Class& a, const Class& b, const Loaders& loaders) {
  return llvm::is_contained(loaders.searchOrder(a.loader, a.name.text(), false), b.loader);
}

}  // namespace

std::vector<DoubtfulCast> findDoubtfulCasts(const Analysis& analysis) {
  const CallGraph& graph = analysis.graph();
  if (graph.contestedCasts.empty()) return {};
  const Handovers handovers = findHandovers(analysis);
  std::vector<DoubtfulCast> casts;
  for (const auto& [place, to] : graph.contestedCasts) {
    if (to->jdk) continue;
    for (const Class* from : analysis.shadowing().copiesOf(to->name)) {
      if (from == to || !graph.nodesOf(*from).hasInstances) continue;
      DoubtfulCast cast{place, to, from, !graph.nodesOf(*to).hasInstances};
      if (const auto found = handovers.find({to, from}); found != handovers.end()) cast.handover = found->second;
      if (cast.handover ||
          (cast.isHopeless && (sees(*to, *from, analysis.loaders()) || sees(*from, *to, analysis.loaders()))))
        casts.push_back(cast);
    }
  }
  return casts;
}

}  // namespace classlint
