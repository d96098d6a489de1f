#pragma once

#include "model/basics.h"

namespace classlint {

/// Whether a method of the JDK blocks until another thread has got somewhere, at least for a time.
bool canBlock(StringRef type, StringRef name);

}  // namespace classlint
