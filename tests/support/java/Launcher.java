import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds the class loaders that classlint.toml describes, and runs main classes in them. Each line of standard input
 * is one command, its fields separated by tabs:
 *
 * <pre>
 * loader NAME PARENT DELEGATION PREFIX,... PATH,...
 * run LOADER CONTEXT_LOADER MAIN    does nothing once one has thrown
 * end                               prints "=> " and what was thrown, and starts afresh
 * </pre>
 */
public final class Launcher {
  private final Map<String, URLClassLoader> loaders = new HashMap<>();
  private Throwable thrown;

  public static void main(String[] args) throws IOException {
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    Launcher launcher = new Launcher();
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      String[] field = line.split("\t", -1);
      if (field[0].equals("loader")) {
        launcher.define(field[1], field[2], field[3].equals("child-first"), list(field[4]), list(field[5]));
      } else if (field[0].equals("run")) {
        launcher.run(field[1], field[2], field[3]);
      } else {
        launcher.end();
        launcher = new Launcher();
      }
    }
    Runtime.getRuntime().halt(0); // A program may have left threads that never end.
  }

  private static String[] list(String text) {
    return text.isEmpty() ? new String[0] : text.split(",");
  }

  private ClassLoader named(String name) {
    if (name.equals("app")) return ClassLoader.getSystemClassLoader();
    if (name.equals("platform")) return ClassLoader.getSystemClassLoader().getParent();
    return name.equals("bootstrap") ? null : loaders.get(name);
  }

  private void define(String name, String parent, boolean childFirst, String[] prefixes, String[] paths)
      throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String path : paths) urls.add(new File(path).toURI().toURL());
    URL[] own = urls.toArray(new URL[0]);
    loaders.put(name, childFirst ? new OwnPathFirst(own, named(parent), prefixes) : new URLClassLoader(own, named(parent)));
  }

  private void run(String loader, String contextLoader, String main) {
    if (thrown != null) return;
    Thread.currentThread().setContextClassLoader(named(contextLoader));
    try {
      Class.forName(main, true, named(loader)).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    } catch (InvocationTargetException wrapper) {
      thrown = wrapper.getCause();
    } catch (Throwable failure) {
      thrown = failure;
    }
  }

  private void end() throws IOException {
    if (thrown != null) thrown.printStackTrace(System.out);
    System.out.print("\n=> ");
    System.out.println(thrown == null ? "" : thrown.getClass().getName());
    for (URLClassLoader loader : loaders.values()) loader.close();
  }

  private static final class OwnPathFirst extends URLClassLoader {
    static {
      registerAsParallelCapable();
    }

    private final String[] delegated;

    OwnPathFirst(URL[] urls, ClassLoader parent, String[] delegated) {
      super(urls, parent);
      this.delegated = delegated;
    }

    private boolean asksParentFirst(String name) {
      boolean asks = name.startsWith("java.");
      for (String prefix : delegated) asks |= name.startsWith(prefix);
      return asks;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      synchronized (getClassLoadingLock(name)) {
        boolean own = !asksParentFirst(name) && findResource(name.replace('.', '/').concat(".class")) != null;
        return own && findLoadedClass(name) == null ? findClass(name) : super.loadClass(name, resolve);
      }
    }

    @Override
    public URL getResource(String name) {
      return findResource(name) == null ? super.getResource(name) : findResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      List<URL> all = Collections.list(findResources(name));
      if (getParent() != null) all.addAll(Collections.list(getParent().getResources(name)));
      return Collections.enumeration(all);
    }
  }
}
