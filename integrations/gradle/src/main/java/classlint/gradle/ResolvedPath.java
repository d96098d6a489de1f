package classlint.gradle;

import org.gradle.api.artifacts.ArtifactCollection;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.result.ResolvedComponentResult;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Internal;

/** How a configuration resolved, in the forms that the configuration cache can keep. */
public abstract class ResolvedPath {
  @Input
  public abstract Property<ResolvedComponentResult> getRoot();

  /** The files are inputs as part of a class path. */
  @Internal
  public abstract Property<ArtifactCollection> getArtifacts();

  final void from(Configuration configuration) {
    getRoot().set(configuration.getIncoming().getResolutionResult().getRootComponent());
    getArtifacts().set(configuration.getIncoming().getArtifacts());
  }
}
