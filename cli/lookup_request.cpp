#include "cli/lookup_request.h"

#include "model/wording.h"

namespace classlint {

Option fromOption() {
  return {.name = "--from", .value = "LOADER", .help = "The loader that asks; by default the first entry point's"};
}

Expected<LoaderId> askingLoader(const Context& context, const Deployment& deployment) {
  if (!context.arguments.has("--from")) {
    return deployment.entries.empty() ? static_cast<LoaderId>(deployment.loaders.size() - 1)
                                      : deployment.entries.front().loader;
  }
  const std::string wanted = context.arguments.value("--from");
  std::vector<std::string> names;
  for (const Loader& loader : deployment.loaders) {
    if (loader.name == wanted) return static_cast<LoaderId>(names.size());
    names.push_back(loader.name);
  }
  return failure("--from: there is no loader '{0}'{1}", wanted, nearestOrAll(wanted, names));
}

Name classNamed(StringRef typed, LoaderId asker, const Loaders& loaders) {
  typed.consume_back(".class");
  std::string name = slashed(typed);
  const Name plain = loaders.intern(name);
  for (size_t slash = name.rfind('/'); loaders.locate(asker, loaders.intern(name)) == nullptr;
       slash = name.rfind('/')) {
    if (slash == std::string::npos) return plain;
    name[slash] = '$';
  }
  return loaders.intern(name);
}

}  // namespace classlint
