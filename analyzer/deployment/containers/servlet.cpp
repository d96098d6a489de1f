// A WAR on no container in particular: what the Servlet specification asks of all (section 10.7.2).
#include "analyzer/deployment/containers/web_application.h"
#include "analyzer/deployment/steps.h"

namespace classlint {

Error layOutServletApplication(const ContainerSetup& setup, const VirtualFile& war) {
  constexpr StringRef kContainer = "servlet-container";
  Plan& plan = setup.plan;
  const NameFilter apis = classFilter(servletApiPatterns());
  std::optional<LoaderId> container = plan.findLoader(kContainer);
  if (!container) {
    container = addAssumedContainer(plan, kContainer, apis);
    plan.assumptions.emplace_back(
        "No container is named, so the Servlet specification's rules apply, and the Servlet, Pages, EL, WebSocket and "
        "annotation APIs are taken to be provided. For a full Jakarta EE server, pass --container wildfly.");
  }
  const LoaderId id = plan.addLoader(war.name(), *container);
  LoaderPlan& loader = plan.loaders[id];
  addWebPath(setup.archives, war, loader);
  loader.followsClassPath = false;
  loader.delegation = "servlet";
  loader.classSteps = {ask(kPlatformLoader, "Java SE cannot be overridden"),
                       ask(*container, "the container's APIs cannot be overridden", {apis}), search(id),
                       ask(*container)};
  loader.resourceSteps = ownFirstSteps(id, *container);
  return addWebEntries(setup, war, id, servletApisIn({}));
}

}  // namespace classlint
