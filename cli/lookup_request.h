// What `which` and `triggers` share: a name as a user types it, and the loader that asks for it.
#pragma once

#include "analyzer/loading/loaders.h"
#include "cli/context.h"
#include "cli/options.h"

namespace classlint {

Option fromOption();

/// --from; by default the first entry point's loader, or else the last loader.
Expected<LoaderId> askingLoader(const Context& context, const Deployment& deployment);

/// The class that "a.B", "a/B" or "a/B.class" means. "a.B.C" means a.B$C if only that exists.
Name classNamed(StringRef typed, LoaderId asker, const Loaders& loaders);

}  // namespace classlint
