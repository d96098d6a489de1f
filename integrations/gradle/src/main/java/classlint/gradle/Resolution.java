package classlint.gradle;

import classlint.shared.DependencyGraph;
import java.io.File;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.gradle.api.artifacts.component.ComponentIdentifier;
import org.gradle.api.artifacts.component.ModuleComponentSelector;
import org.gradle.api.artifacts.result.DependencyResult;
import org.gradle.api.artifacts.result.ResolvedArtifactResult;
import org.gradle.api.artifacts.result.ResolvedComponentResult;
import org.gradle.api.artifacts.result.ResolvedDependencyResult;

/** Gradle's resolution results, as a graph and the library that each file belongs to. */
final class Resolution {
  final DependencyGraph graph;
  final Map<File, String> libraries = new LinkedHashMap<>();

  Resolution(ResolvedComponentResult project) {
    graph = new DependencyGraph(coordinates(project));
  }

  void add(ResolvedComponentResult root, Set<ResolvedArtifactResult> artifacts) {
    Map<ComponentIdentifier, String> seen = new HashMap<>();
    addRequests(root, seen);
    for (ResolvedArtifactResult artifact : artifacts) {
      // A plain file belongs to no component.
      String library = seen.get(artifact.getId().getComponentIdentifier());
      if (library != null) {
        libraries.putIfAbsent(artifact.getFile(), library);
      }
    }
  }

  private void addRequests(ResolvedComponentResult asker, Map<ComponentIdentifier, String> seen) {
    if (seen.putIfAbsent(asker.getId(), coordinates(asker)) != null) {
      return;
    }
    for (DependencyResult dependency : asker.getDependencies()) {
      if (dependency instanceof ResolvedDependencyResult && !dependency.isConstraint()) {
        ResolvedComponentResult winner = ((ResolvedDependencyResult) dependency).getSelected();
        graph.add(coordinates(asker), coordinates(winner), askedVersion(dependency));
        addRequests(winner, seen);
      }
    }
  }

  /** Null for a project, a range, or a version that is left to a platform. */
  private static String askedVersion(DependencyResult dependency) {
    if (!(dependency.getRequested() instanceof ModuleComponentSelector)) {
      return null;
    }
    String version = ((ModuleComponentSelector) dependency.getRequested()).getVersion();
    return version.matches("(?!latest\\.)\\w[\\w.+-]*(?<!\\+)") ? version : null;
  }

  /** A project need not have a group. */
  private static String coordinates(ResolvedComponentResult component) {
    return String.valueOf(component.getModuleVersion()).replaceFirst("^:", "project:");
  }
}
