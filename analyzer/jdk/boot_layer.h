#pragma once

#include "analyzer/jdk/ct_sym.h"
#include "analyzer/jdk/jdk.h"
#include "analyzer/jdk/runtime_image.h"

namespace classlint {

/// The modules of `image`; or, with `api`, those of the older `release` that it describes. Both must outlive the
/// result.
Expected<std::unique_ptr<JdkModules>> makeBootLayer(const RuntimeImage& image, const CtSym* api, unsigned release,
                                                    const JvmOptions& options);

}  // namespace classlint
