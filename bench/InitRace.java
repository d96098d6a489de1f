import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Tries to reproduce reported deadlocks: {@code java bench/InitRace.java CLASS_PATH FIRST,SECOND...}. Two threads
 * initialize the two classes at once, in a new loader for each attempt. It runs the code on the class path.
 */
public final class InitRace {
  private static final int ATTEMPTS = 500;
  private static final int PATIENCE_MILLIS = 1000;

  private InitRace() {}

  public static void main(String[] args) throws Exception {
    String[] paths = args[0].split(File.pathSeparator);
    URL[] urls = new URL[paths.length];
    for (int n = 0; n < paths.length; n++) {
      urls[n] = Paths.get(paths[n]).toUri().toURL();
    }
    for (String pair : Arrays.copyOfRange(args, 1, args.length)) {
      int attempt = 1;
      while (attempt <= ATTEMPTS && !hangs(pair.split(","), new URLClassLoader(urls, ClassLoader.getPlatformClassLoader()))) {
        attempt++;
      }
      System.out.println(pair + (attempt <= ATTEMPTS ? " hangs at attempt " + attempt : " does not hang"));
    }
    Runtime.getRuntime().halt(0);
  }

  private static boolean hangs(String[] names, ClassLoader loader) throws Exception {
    AtomicInteger start = new AtomicInteger();
    // Reflection links the classes, which would otherwise hold one thread back for longer than the race lasts.
    for (String name : names) {
      Class.forName(name, false, loader).getDeclaredConstructors();
    }
    Thread one = initializeIn(names[0], loader, start);
    Thread other = initializeIn(names[1], loader, start);
    long used = -1;
    // Threads that are only slow go on using the processor.
    while (one.isAlive() || other.isAlive()) {
      (one.isAlive() ? one : other).join(PATIENCE_MILLIS);
      long before = used;
      used = cpuTime(one) + cpuTime(other);
      if (used == before && one.isAlive() && other.isAlive()) {
        return true;
      }
    }
    return false;
  }

  private static long cpuTime(Thread thread) {
    return java.lang.management.ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
  }

  private static Thread initializeIn(String name, ClassLoader loader, AtomicInteger start) {
    Thread thread = new Thread(() -> {
      try {
        // A barrier that parks would release them tens of microseconds apart.
        start.incrementAndGet();
        while (start.get() < 2) {
          Thread.onSpinWait();
        }
        Class.forName(name, true, loader);
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    });
    thread.setContextClassLoader(loader);
    thread.start();
    return thread;
  }
}
