#include "rules/support/artifacts.h"

#include "analyzer/input/maven_metadata.h"

namespace classlint {

Artifacts::Artifacts(const Analysis& analysis) {
  for (const PathElement& element : analysis.loaders().elements()) {
    if (element.root->partOfJdk) continue;
    MavenMetadata metadata = readMavenMetadata(element.archive());
    // Releasing pages interrupts every core, and only a pom.properties was read.
    if (!metadata.bundled.empty() || (metadata.own && !metadata.own->group.empty())) element.archive().releasePages();
    if (element.root->artifact) metadata.own = element.root->artifact;
    if (metadata.own) names.insert(metadata.own->name);
    for (const Artifact& bundled : metadata.bundled) names.insert(bundled.name);
    byElement[&element] = std::move(metadata.own);
  }
}

}  // namespace classlint
