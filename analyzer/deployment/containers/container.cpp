#include "analyzer/deployment/containers/container.h"

#include "analyzer/deployment/inputs.h"

namespace classlint {

Expected<const Container&> findContainer(StringRef name) { return failure("unknown container '{0}'", name); }

Error layOut(StringRef container, const ContainerSetup& setup) {
  if (!container.empty()) return findContainer(container).takeError();
  for (const Place& input : expandApplicationFolders(setup.inputs)) addPlainInput(input, kAppLoader, setup.plan);
  return Error::success();
}

}  // namespace classlint
