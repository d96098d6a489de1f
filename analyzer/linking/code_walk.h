#pragma once

#include "analyzer/linking/resolver.h"

namespace classlint {

/// A reference where it stands in a method, and what it resolves to.
struct ResolvedReference {
  Place place;
  Instruction instruction;
  const Reference& reference;
  Resolution resolution;
};

/// Resolves the wanted references in the code of a class. This inflates it again, so it is for the few that matter.
inline void forEachResolvedReference(const Class& user, Resolver& resolver,
                                     llvm::function_ref<bool(const Reference&)> isWanted,
                                     llvm::function_ref<void(const ResolvedReference&)> visit) {
  const ClassBody& body = resolver.loaders().body(user);
  for (uint32_t index = 0; index < body.file.methods.size(); ++index) {
    const MemberInfo& method = body.file.methods[index];
    forEachInstruction(body.file.code(method).bytes, [&](Instruction instruction) {
      forEachReference(body.file, instruction, [&](const Reference& reference) {
        if (!isWanted(reference)) return;
        visit({{&user, index, instruction.pc},
               instruction,
               reference,
               resolver.resolve(user, body, reference, user.methods().access(index))});
      });
    });
  }
}

inline void forEachResolvedReference(const Class& user, Resolver& resolver,
                                     llvm::function_ref<void(const ResolvedReference&)> visit) {
  forEachResolvedReference(user, resolver, [](const Reference&) { return true; }, visit);
}

}  // namespace classlint
