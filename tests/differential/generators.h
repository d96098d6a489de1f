// Seeded generators of programs. One seed and release always give one program.
#pragma once

#include "tests/differential/program.h"

namespace classlint::test::generated {

/// A small hierarchy spread over a tree of loaders, with up to three changes made to it after it was "compiled".
/// Unless something throws, all the code that its entry points can reach does run.
Program generateLinkageProgram(uint64_t seed, unsigned release);

/// Makes one incompatible or harmless change to a class, in place or in a second copy of it.
void skew(Program& program, Random& random, unsigned release);

/// A valid program of one loader whose initializers announce themselves. Without `branches` its order is certain.
Program generateInitializationProgram(uint64_t seed, bool branches);

/// The interface that each Statement::Kind::MethodReference implements.
inline Class taskInterface() {
  return {.name = "@/Task",
          .flags = kAccPublic | kAccInterface | kAccAbstract,
          .members = {{"run", "()V", kAccPublic | kAccAbstract}}};
}

inline Member mainMethod(std::vector<Statement> body) {
  return {"main", "([Ljava/lang/String;)V", kAccPublic | kAccStatic, std::move(body)};
}

}  // namespace classlint::test::generated
