package classlint.shared;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Who asked for which library, as the build tool resolved it. Libraries are named group:name:version. */
public final class DependencyGraph {
  /** One declared dependency. */
  static final class Request {
    final String by;
    final String winner;
    /** The version that was asked for and lost, or null. */
    final String overruled;

    Request(String by, String winner, String overruled) {
      this.by = by;
      this.winner = winner;
      this.overruled = overruled;
    }
  }

  private final String project;
  private final Map<String, List<Request>> byAsker = new LinkedHashMap<>();
  private final Map<String, List<Request>> byWinner = new LinkedHashMap<>();

  public DependencyGraph(String project) {
    this.project = project;
  }

  /** Records that {@code by} asked for {@code version}, which is null for a range, and got {@code winner}. */
  public void add(String by, String winner, String version) {
    Request request = new Request(by, winner, version == null || winner.endsWith(":" + version) ? null : version);
    byAsker.computeIfAbsent(by, key -> new ArrayList<>()).add(request);
    byWinner.computeIfAbsent(winner, key -> new ArrayList<>()).add(request);
  }

  /** These libraries and all that they depend on. */
  public Set<String> closure(Set<String> libraries) {
    Set<String> all = new LinkedHashSet<>(libraries);
    for (String library : libraries) {
      all.addAll(shortestPaths(library).keySet());
    }
    return all;
  }

  List<Request> requestsFor(String library) {
    return byWinner.getOrDefault(library, Collections.emptyList());
  }

  String project() {
    return project;
  }

  /** For each library, the chain from a direct dependency to the nearest one that asked for the winning version. */
  Map<String, List<String>> origins() {
    Map<String, List<String>> paths = shortestPaths(project);
    Map<String, List<String>> origins = new HashMap<>();
    for (boolean anyVersion : new boolean[] {false, true}) {
      paths.forEach((asker, path) -> {
        for (Request request : byAsker.getOrDefault(asker, Collections.emptyList())) {
          if ((anyVersion || request.overruled == null) && !path.contains(request.winner)) {
            origins.putIfAbsent(request.winner, path);
          }
        }
      });
    }
    return origins;
  }

  /** Nearest first. A path leaves out {@code start} and ends with its key. */
  private Map<String, List<String>> shortestPaths(String start) {
    Map<String, List<String>> paths = new LinkedHashMap<>();
    paths.put(start, Collections.emptyList());
    Deque<String> waiting = new ArrayDeque<>(paths.keySet());
    while (!waiting.isEmpty()) {
      String asker = waiting.remove();
      for (Request request : byAsker.getOrDefault(asker, Collections.emptyList())) {
        List<String> path = new ArrayList<>(paths.get(asker));
        path.add(request.winner);
        if (paths.putIfAbsent(request.winner, path) == null) {
          waiting.add(request.winner);
        }
      }
    }
    return paths;
  }
}
