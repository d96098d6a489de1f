// A baseline as a file to commit: JSON with one finding a line, free of paths, line numbers and jar versions.
#pragma once

#include <llvm/Support/raw_ostream.h>

#include "gate/baseline.h"

namespace classlint {

void writeBaseline(llvm::raw_ostream& out, const Baseline& baseline);

/// `name` is for the error.
Expected<Baseline> parseBaseline(StringRef text, StringRef name);

}  // namespace classlint
