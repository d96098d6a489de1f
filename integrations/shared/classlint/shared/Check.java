package classlint.shared;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** One run of {@code classlint check}, which leaves its configuration and reports in one folder. */
public final class Check {
  private final File folder;
  private final List<String> command = new ArrayList<>();
  private String output;
  private int status;

  public Check(String executable, File folder, String failOn) {
    this.folder = folder.getAbsoluteFile();
    Collections.addAll(command, executable, "check", "--color", "never", "--fail-on", failOn.toLowerCase(Locale.ROOT));
  }

  /** {@code baseline} may be null. */
  public void useBaseline(File baseline, boolean update) {
    if (baseline != null) {
      Collections.addAll(command, "--baseline", baseline.getAbsolutePath());
    }
    if (update) {
      command.add("--update-baseline");
    }
  }

  /** SARIF names build files relative to {@code root}. Throws if classlint could not do the job. */
  public void run(Deployment deployment, File root) throws IOException {
    Files.createDirectories(folder.toPath());
    // Not classlint.toml: a project's own file of that name must survive any choice of folder.
    File config = new File(folder, "deployment.toml");
    deployment.write(config);
    Collections.addAll(command, "--config", config.getPath());
    for (String format : Arrays.asList("html", "json", "sarif")) {
      Files.deleteIfExists(report(format).toPath());
      Collections.addAll(command, "--output", format + "=" + report(format));
    }

    File text = report("txt");
    status = await(new ProcessBuilder(command).directory(root).redirectErrorStream(true).redirectOutput(text).start());
    output = new String(Files.readAllBytes(text.toPath()), StandardCharsets.UTF_8).trim();
    if (status != 0 && (status != 1 || !report("json").isFile())) {
      throw new IOException("classlint could not check the project (exit status " + status + "):\n" + output);
    }
  }

  public boolean passed() {
    return status == 0;
  }

  public String output() {
    return output;
  }

  public String whyFailed() {
    return "classlint found faults in the class path. See above, or " + report("html").toPath().toUri();
  }

  private File report(String extension) {
    return new File(folder, "report." + extension);
  }

  private static int await(Process process) throws InterruptedIOException {
    try {
      return process.waitFor();
    } catch (InterruptedException e) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("classlint was interrupted");
    }
  }
}
