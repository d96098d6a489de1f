package classlint.gradle;

import classlint.shared.Binary;
import classlint.shared.Check;
import classlint.shared.Deployment;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.VerificationException;
import org.gradle.api.tasks.options.Option;
import org.gradle.work.DisableCachingByDefault;

/** Runs {@code classlint check} on what the project deploys. docs/plugins.md describes the settings. */
@DisableCachingByDefault(because = "The reports name this machine's paths")
public abstract class ClasslintTask extends DefaultTask {
  /** The keys with which a configuration depends on other files, or on the date. */
  private static final Pattern UNTRACKED = Pattern.compile("\\b(extend|container|jvm-options|expires)['\"]?\\s*=");

  public ClasslintTask() {
    onlyIf("skip is not set", task -> !((ClasslintTask) task).getSkip().get());
    getOutputs().upToDateWhen(task -> ((ClasslintTask) task).hasOnlyTrackedInputs());
    getOutputs().upToDateWhen(task -> !((ClasslintTask) task).getUpdateBaseline().get());
  }

  @Internal
  public abstract Property<Boolean> getSkip();

  @Input
  public abstract Property<String> getFailOn();

  /** Not an InputFile, which would have to exist before the first update. */
  @InputFiles
  @Optional
  @PathSensitive(PathSensitivity.NONE)
  public abstract RegularFileProperty getBaseline();

  @Input
  @Option(option = "update-baseline", description = "Writes today's findings to the baseline.")
  public abstract Property<Boolean> getUpdateBaseline();

  @InputFile
  @Optional
  @PathSensitive(PathSensitivity.NONE)
  public abstract RegularFileProperty getConfig();

  @Internal
  public abstract DirectoryProperty getJdk();

  @InputFile
  @Optional
  @PathSensitive(PathSensitivity.NONE)
  public abstract RegularFileProperty getExecutable();

  @OutputDirectory
  public abstract DirectoryProperty getReports();

  /** A WAR, an EAR or a Boot jar, which is checked in place of the class path. */
  @InputFile
  @Optional
  @PathSensitive(PathSensitivity.NAME_ONLY)
  public abstract RegularFileProperty getArchive();

  /** Not a Classpath, whose normalization may hide a change that matters here. */
  @InputFiles
  @PathSensitive(PathSensitivity.ABSOLUTE)
  public abstract ConfigurableFileCollection getClasspath();

  /** The application code on the class path. */
  @InputFiles
  @PathSensitive(PathSensitivity.ABSOLUTE)
  public abstract ConfigurableFileCollection getClasses();

  /** The parent loader's path. */
  @InputFiles
  @PathSensitive(PathSensitivity.ABSOLUTE)
  public abstract ConfigurableFileCollection getProvided();

  /** Those that the application starts with. */
  @Input
  protected abstract ListProperty<String> getJvmArguments();

  @InputFiles
  @PathSensitive(PathSensitivity.NONE)
  protected abstract ConfigurableFileCollection getBinary();

  @InputFiles
  @PathSensitive(PathSensitivity.NAME_ONLY)
  protected abstract ConfigurableFileCollection getBuildFile();

  @Nested
  protected abstract ResolvedPath getRuntimeResolution();

  @Nested
  protected abstract ResolvedPath getProvidedResolution();

  @Internal
  protected abstract DirectoryProperty getRoot();

  /** Gradle compares InputFiles as sets, but their order decides which class loads. */
  @Input
  protected String getOrder() {
    return getClasspath().getAsPath() + "\n" + getProvided().getAsPath();
  }

  /** Changes when the JDK is exchanged or upgraded in place, without reading all of it. */
  @Input
  protected String getJdkStamp() {
    File home = getJdk().get().getAsFile();
    return home + " " + new File(home, "lib/modules").length() + " " + new File(home, "release").lastModified();
  }

  @TaskAction
  public void check() {
    FileCollection code = getClasspath().getAsFileTree().matching(files -> files.include("**/*.class", "**/*.jar"));
    if (code.isEmpty() && !getArchive().isPresent()) {
      getLogger().info("Skipped: the project has no classes.");
      return;
    }
    Check check = new Check(binary().getPath(), getReports().get().getAsFile(), getFailOn().get());
    check.useBaseline(getBaseline().getAsFile().getOrNull(), getUpdateBaseline().get());
    try {
      check.run(describe(), getRoot().get().getAsFile());
    } catch (IOException e) {
      throw new GradleException(e.getMessage());
    }
    if (!check.passed()) {
      getLogger().error(check.output());
      throw new VerificationException(check.whyFailed());
    }
    getLogger().lifecycle(check.output());
  }

  private Deployment describe() throws IOException {
    Deployment deployment = new Deployment("gradle", getJdk().get().getAsFile(), getConfig().getAsFile().getOrNull());
    if (getArchive().isPresent()) {
      deployment.runPackaged(getArchive().get().getAsFile(), present(getProvided()));
    } else {
      deployment.runFrom(present(getClasspath()), present(getClasses()), present(getProvided()));
    }
    deployment.startWith(getJvmArguments().get());
    Resolution resolution = new Resolution(getRuntimeResolution().getRoot().get());
    for (ResolvedPath path : new ResolvedPath[] {getRuntimeResolution(), getProvidedResolution()}) {
      resolution.add(path.getRoot().get(), path.getArtifacts().get().getArtifacts());
    }
    BuildScript script = new BuildScript(getBuildFile().getSingleFile());
    deployment.describe(resolution.libraries, resolution.graph, script::declarationOf);
    return deployment;
  }

  /** Gradle lists a folder for each language and for resources, whether or not it wrote one. */
  private static List<File> present(FileCollection path) {
    List<File> files = new ArrayList<>(path.getFiles());
    files.removeIf(file -> !file.exists() && !file.getName().contains("."));
    return files;
  }

  private File binary() {
    if (getExecutable().isPresent()) {
      return getExecutable().get().getAsFile();
    }
    if (getBinary().isEmpty()) {
      throw new GradleException(Binary.whyAbsent("-Pclasslint.executable=PATH")
          + " If it is installed, add mavenLocal() to the project's repositories.");
    }
    return Binary.madeExecutable(getBinary().getSingleFile());
  }

  private boolean hasOnlyTrackedInputs() {
    File config = getConfig().getAsFile().getOrNull();
    try {
      return config == null || !config.isFile()
          || !UNTRACKED.matcher(new String(Files.readAllBytes(config.toPath()), StandardCharsets.UTF_8)).find();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
