import java.io.File;
import org.apache.flink.client.program.PackagedProgram;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.core.plugin.PluginUtils;

/** Runs each plugin and then a job in the loaders that Flink builds. Arguments: the conf folder, the job's jar. */
public final class RunFlink {
  public static void main(String[] arguments) throws Exception {
    Configuration configuration = GlobalConfiguration.loadConfiguration(arguments[0]);
    PluginUtils.createPluginManagerFromRootFolder(configuration).load(Runnable.class).forEachRemaining(Runnable::run);
    PackagedProgram.newBuilder()
        .setJarFile(new File(arguments[1]))
        .setConfiguration(configuration)
        .build()
        .invokeInteractiveModeForExecution();
  }
}
