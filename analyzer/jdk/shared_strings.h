#pragma once

#include "model/basics.h"

namespace classlint {

/// Restores a class file that `jlink --compress=1` has stored with its constant pool's text in the image's string
/// table.
Expected<std::string> expandSharedStrings(StringRef compact, llvm::function_ref<StringRef(uint32_t)> stringAt);

}  // namespace classlint
