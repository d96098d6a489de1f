package classlint.shared;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.File;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The classlint.toml that a build writes: see "For build plugins" in docs/configuration.md. */
public final class Deployment {
  /** A line of a build file. */
  public static final class Declaration {
    private final File file;
    private final int line;

    public Declaration(File file, int line) {
      this.file = file;
      this.line = line;
    }
  }

  private final TomlMapper mapper = new TomlMapper();
  private final ObjectNode toml = mapper.createObjectNode();

  /** {@code config} is the user's own file, or null. */
  public Deployment(String buildTool, File jdk, File config) {
    if (config != null) {
      toml.put("extend", config.getAbsolutePath());
    }
    toml.put("build-tool", buildTool).put("jdk", jdk.getAbsolutePath());
  }

  /** The classlint.toml in {@code module} or the nearest folder above it within {@code root}, or null. */
  public static File nearestConfig(File module, File root) {
    File config = new File(module, "classlint.toml");
    if (config.isFile()) {
      return config;
    }
    File above = module.getParentFile();
    return above != null && above.toPath().startsWith(root.toPath()) ? nearestConfig(above, root) : null;
  }

  /** Runs from {@code path}, of which {@code own} is the project's code. */
  public void runFrom(Collection<File> path, Collection<File> own, Collection<File> provided) {
    if (provided.isEmpty()) {
      putPaths(toml, "classpath", path);
    } else {
      putPaths(toml, "classpath", provided);
      putPaths(toml.withArrayProperty("loader").addObject().put("name", "project"), "classpath", path);
    }
    if (!own.isEmpty()) {
      putPaths(toml.withArrayProperty("entry").addObject(), "archives", own);
    }
  }

  /** Runs as a WAR, an EAR or a Spring Boot jar. */
  public void runPackaged(File archive, Collection<File> provided) {
    putPaths(toml, "inputs", Collections.singleton(archive));
    putPaths(toml, "provided", provided);
  }

  /** Takes those of a JVM's arguments that bear on linking. Others may hold placeholders for a start script. */
  public void startWith(List<String> arguments) {
    boolean isValue = false;
    for (String argument : arguments) {
      boolean bears = argument.matches("--(add-exports|add-opens|add-modules|enable-preview)\\b.*");
      if (bears || isValue) {
        toml.withArrayProperty("jvm-options").add(argument);
      }
      isValue = bears && argument.matches("--add-[a-z]+");
    }
  }

  /** Says where each file came from. {@code declarations} gives null for a dependency that it cannot find. */
  public void describe(Map<File, String> libraries, DependencyGraph graph, Function<String, Declaration> declarations) {
    Map<String, List<String>> origins = graph.origins();
    libraries.forEach((file, library) -> {
      ObjectNode artifact = toml.withArrayProperty("artifact").addObject();
      artifact.put("file", file.getAbsolutePath()).put("coordinates", library);
      List<String> via = origins.getOrDefault(library, Collections.emptyList());
      via.forEach(artifact.putArray("via")::add);
      for (DependencyGraph.Request request : graph.requestsFor(library)) {
        // What a test library asked for has no bearing on the run.
        boolean deployed = request.by.equals(graph.project()) || libraries.containsValue(request.by);
        if (request.overruled != null && deployed) {
          artifact.withArrayProperty("overruled").addObject().put("by", request.by).put("version", request.overruled);
        }
      }
      Declaration declaration = declarations.apply(via.isEmpty() ? library : via.get(0));
      if (declaration != null) {
        artifact.put("build-file", declaration.file.getAbsolutePath()).put("build-line", declaration.line);
      }
    });
  }

  void write(File file) throws IOException {
    mapper.writeValue(file, toml);
  }

  private static void putPaths(ObjectNode table, String key, Collection<File> files) {
    ArrayNode paths = table.putArray(key);
    files.forEach(file -> paths.add(file.getAbsolutePath()));
  }
}
