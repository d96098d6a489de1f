package probe;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Runs inside a container, and writes down where its loader finds each name and what the application's calls throw.
 * The resource probe.targets has one line a report: its name, and a class whose loader it is about.
 */
public final class Probe implements Runnable {
  public static void main(String[] arguments) {
    new Probe().run();
  }

  @Override
  public void run() {
    ClassLoader own = Probe.class.getClassLoader();
    Path folder = Paths.get(System.getProperty("probe.folder"));
    try (BufferedReader targets = new BufferedReader(new InputStreamReader(own.getResourceAsStream("probe.targets")))) {
      for (String target : targets.lines().collect(Collectors.toList())) {
        String[] words = target.split(" ");
        ClassLoader loader = Class.forName(words[1], false, own).getClassLoader();
        List<String> lines = new ArrayList<>();
        for (String name : Files.readAllLines(folder.resolve("names"))) {
          lines.add(name + " " + (name.contains("/") ? resource(loader, name) : source(loader, name)));
        }
        if (loader == own) {
          lines.add("throws " + thrownBy(own, "skew"));
          lines.add("throws " + thrownBy(own, "constraint"));
        }
        Path draft = Files.write(Files.createTempFile(folder, "draft", ""), lines);
        Files.move(draft, folder.resolve("reports").resolve(words[0]));
      }
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    } catch (ReflectiveOperationException failed) {
      throw new IllegalStateException(failed);
    }
    // A server has no other reason to stop.
    if (new File(folder.toFile(), "reports").list().length == Integer.getInteger("probe.reports")) {
      Runtime.getRuntime().halt(0);
    }
  }

  private static String source(ClassLoader loader, String name) {
    try {
      Class<?> found = Class.forName(name, false, loader);
      ClassLoader definer = found.getClassLoader();
      if (definer == null || definer.getParent() == null && "platform".equals(definer.getName())) return "jdk";
      return found.getProtectionDomain().getCodeSource().getLocation().toString();
    } catch (ClassNotFoundException absent) {
      return "nowhere";
    }
  }

  private static String resource(ClassLoader loader, String name) {
    URL found = loader.getResource(name);
    return found == null ? "nowhere" : found.toString();
  }

  private static String thrownBy(ClassLoader loader, String method) throws ReflectiveOperationException {
    try {
      Class.forName("app.Calls", true, loader).getMethod(method).invoke(null);
      return "nothing";
    } catch (InvocationTargetException thrown) {
      return thrown.getCause().getClass().getName();
    }
  }
}
