#pragma once

#include "reports/terminal.h"

namespace classlint {

/// Replaces a file whole or not at all, also when the disk fills or the process is interrupted.
Error replaceFile(StringRef path, llvm::function_ref<void(raw_ostream&)> write);

}  // namespace classlint
