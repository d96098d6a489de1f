import java.util.Map;
import org.apache.kafka.connect.runtime.isolation.Plugins;

/** Has Kafka Connect discover the plugins of a plugin.path, and runs the probe in the loader of probe.Plugin. */
public final class RunConnect {
  public static void main(String[] arguments) throws Exception {
    Plugins plugins = new Plugins(Map.of("plugin.path", arguments[0], "plugin.discovery", "service_load"));
    ClassLoader loader = plugins.delegatingLoader().loadClass("probe.Plugin").getClassLoader();
    ((Runnable) loader.loadClass("probe.Probe").getConstructor().newInstance()).run();
  }
}
