package classlint.maven;

import classlint.shared.DependencyGraph;
import classlint.shared.Deployment.Declaration;
import java.io.File;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.InputLocation;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.DependencyResolutionRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.util.graph.manager.DependencyManagerUtils;
import org.eclipse.aether.util.graph.transformer.ConflictResolver;

/** A project's resolved dependencies, in Maven's order. */
final class Dependencies {
  private final MavenProject project;
  private final DependencyGraph graph;
  private final Map<File, String> libraries = new LinkedHashMap<>();
  private final List<File> runtime = new ArrayList<>();
  private final Set<String> provided = new HashSet<>();

  Dependencies(MavenProject project, MavenSession session, ProjectDependenciesResolver resolver)
      throws DependencyResolutionException {
    this.project = project;
    graph = new DependencyGraph(coordinates(project.getArtifact()));
    addRequests(coordinates(project.getArtifact()), collectWithLosers(session, resolver));
    for (Artifact artifact : project.getArtifacts()) {
      if (!artifact.getArtifactHandler().isAddedToClasspath() || Artifact.SCOPE_TEST.equals(artifact.getScope())) {
        continue;
      }
      libraries.put(artifact.getFile(), coordinates(artifact));
      if (Artifact.SCOPE_PROVIDED.equals(artifact.getScope()) || Artifact.SCOPE_SYSTEM.equals(artifact.getScope())) {
        provided.add(coordinates(artifact));
      } else {
        runtime.add(artifact.getFile());
      }
    }
  }

  DependencyGraph graph() {
    return graph;
  }

  Map<File, String> libraries() {
    return libraries;
  }

  List<File> runtime() {
    return runtime;
  }

  /** Maven gives a library one scope, so one that provided code needs too is listed for the run time alone. */
  List<File> provided() {
    Set<String> needed = graph.closure(provided);
    List<File> files = new ArrayList<>(libraries.keySet());
    files.removeIf(file -> !needed.contains(libraries.get(file)));
    return files;
  }

  /** Where a direct dependency is declared, which may be in a parent's file. */
  Declaration declarationOf(String library) {
    for (Dependency dependency : project.getDependencies()) {
      InputLocation location = dependency.getLocation("artifactId");
      if (location != null && library.startsWith(dependency.getGroupId() + ":" + dependency.getArtifactId() + ":")) {
        // A parent from a repository is not the user's to edit.
        String source = location.getSource().getLocation();
        boolean editable = source != null && !source.endsWith(".pom");
        return editable ? new Declaration(new File(source), location.getLineNumber())
            : new Declaration(project.getFile(), 1);
      }
    }
    return null;
  }

  /** The tree of {@code dependency:tree -Dverbose}. The filter keeps Maven from fetching the jars that lost. */
  private DependencyNode collectWithLosers(MavenSession session, ProjectDependenciesResolver resolver)
      throws DependencyResolutionException {
    DefaultRepositorySystemSession verbose = new DefaultRepositorySystemSession(session.getRepositorySession());
    verbose.setConfigProperty(ConflictResolver.CONFIG_PROP_VERBOSE, true);
    verbose.setConfigProperty(DependencyManagerUtils.CONFIG_PROP_VERBOSE, true);
    DependencyResolutionRequest request = new DefaultDependencyResolutionRequest(project, verbose);
    return resolver.resolve(request.setResolutionFilter((node, parents) -> false)).getDependencyGraph();
  }

  private void addRequests(String asker, DependencyNode node) {
    for (DependencyNode child : node.getChildren()) {
      DependencyNode winner = (DependencyNode) child.getData().get(ConflictResolver.NODE_DATA_WINNER);
      org.eclipse.aether.artifact.Artifact chosen = (winner == null ? child : winner).getArtifact();
      String library = chosen.getGroupId() + ":" + chosen.getArtifactId() + ":" + chosen.getBaseVersion();
      graph.add(asker, library, askedVersion(child));
      addRequests(library, child);
    }
  }

  private static String askedVersion(DependencyNode node) {
    Object beforeManagement = node.getData().get(DependencyManagerUtils.NODE_DATA_PREMANAGED_VERSION);
    String version = String.valueOf(beforeManagement == null ? node.getVersionConstraint() : beforeManagement);
    return version.startsWith("[") || version.startsWith("(") ? null : version;
  }

  private static String coordinates(Artifact artifact) {
    return artifact.getGroupId() + ":" + artifact.getArtifactId() + ":" + artifact.getBaseVersion();
  }
}
