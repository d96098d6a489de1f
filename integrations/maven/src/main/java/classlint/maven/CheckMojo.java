package classlint.maven;

import classlint.shared.Binary;
import classlint.shared.Check;
import classlint.shared.Deployment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/** Finds the class-loading errors that the project will meet at run time. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true,
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME)
public final class CheckMojo extends AbstractMojo {
  /** Checks nothing. */
  @Parameter(property = "classlint.skip")
  private boolean skip;

  /** The least severity that fails the build: error, warning, note or never. */
  @Parameter(property = "classlint.failOn", defaultValue = "error")
  private String failOn;

  /** Only findings that are not in this file count. */
  @Parameter(property = "classlint.baseline")
  private File baseline;

  /** Writes today's findings to the baseline. */
  @Parameter(property = "classlint.updateBaseline")
  private boolean updateBaseline;

  /** Rule levels, ignores and the like. Default: the nearest classlint.toml in or above the module, in this build. */
  @Parameter(property = "classlint.config")
  private File config;

  /** The JDK or JRE that will run the project. Default: the toolchain's, then the one that runs Maven. */
  @Parameter(property = "classlint.jdk")
  private File jdk;

  /** A classlint binary to use in place of the one from the plugin repositories. */
  @Parameter(property = "classlint.executable")
  private File executable;

  /** Where the reports go. */
  @Parameter(property = "classlint.reports", defaultValue = "${project.build.directory}/classlint")
  private File reports;

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  private MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  private MavenSession session;

  private final RepositorySystem repositories;
  private final ProjectDependenciesResolver resolver;
  private final ToolchainManager toolchains;

  @Inject
  public CheckMojo(RepositorySystem repositories, ProjectDependenciesResolver resolver, ToolchainManager toolchains) {
    this.repositories = repositories;
    this.resolver = resolver;
    this.toolchains = toolchains;
  }

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    if (skip || "pom".equals(project.getPackaging())) {
      getLog().info(skip ? "Skipped." : "Skipped: the packaging is pom.");
      return;
    }
    try {
      Deployment deployment = describe();
      if (deployment == null) {
        getLog().info("Skipped: the module has no classes.");
      } else {
        check(deployment);
      }
    } catch (IOException | DependencyResolutionException e) {
      throw new MojoExecutionException(e.getMessage(), e);
    }
  }

  private void check(Deployment deployment) throws IOException, MojoExecutionException, MojoFailureException {
    Check check = new Check(binary().getPath(), reports, failOn);
    check.useBaseline(baseline, updateBaseline);
    check.run(deployment, root());
    // As one message, which the other modules of a parallel build cannot break up.
    String text = "classlint, for " + project.getArtifactId() + ":\n" + check.output();
    if (check.passed()) {
      getLog().info(text);
    } else {
      getLog().error(text);
      throw new MojoFailureException(check.whyFailed());
    }
  }

  /** Null if there is nothing to check. */
  private Deployment describe() throws IOException, DependencyResolutionException, MojoExecutionException {
    Dependencies dependencies = new Dependencies(project, session, resolver);
    File settings = config != null ? config : Deployment.nearestConfig(project.getBasedir(), root());
    Deployment deployment = new Deployment("maven", jdk(), settings);
    File bootArchive = bootArchive();
    if (bootArchive != null) {
      // It starts with java -jar, so nothing is provided to it.
      deployment.runPackaged(bootArchive, new ArrayList<>());
    } else if ("war".equals(project.getPackaging()) || "ear".equals(project.getPackaging())) {
      deployment.runPackaged(packaged(), dependencies.provided());
    } else {
      List<File> own = ownClasses();
      if (own.isEmpty() && dependencies.runtime().isEmpty()) {
        return null;
      }
      List<File> path = new ArrayList<>(dependencies.runtime());
      path.add(0, new File(project.getBuild().getOutputDirectory()));
      deployment.runFrom(path, own, dependencies.provided());
    }
    deployment.describe(dependencies.libraries(), dependencies.graph(), dependencies::declarationOf);
    return deployment;
  }

  /** Refuses sources that are not compiled yet, since without entry points nearly any project would pass. */
  private List<File> ownClasses() throws IOException, MojoExecutionException {
    List<File> own = new ArrayList<>();
    File classes = new File(project.getBuild().getOutputDirectory());
    File sources = new File(project.getBuild().getSourceDirectory());
    if (holds(classes, ".class")) {
      own.add(classes);
    } else if (project.getArtifact().getFile() == null && holds(sources, ".java")) {
      throw new MojoExecutionException("The project is not compiled yet. Run mvn verify, or compile it first.");
    }
    return own;
  }

  private static boolean holds(File folder, String suffix) throws IOException {
    if (!folder.isDirectory()) {
      return false;
    }
    try (Stream<Path> files = Files.walk(folder.toPath().toRealPath())) {
      return files.anyMatch(file -> file.toString().endsWith(suffix));
    }
  }

  /** The main artifact, then those with a classifier. */
  private List<File> built(String suffix) {
    return Stream.concat(Stream.of(project.getArtifact()), project.getAttachedArtifacts().stream())
        .map(Artifact::getFile).filter(file -> file != null && file.isFile() && file.getName().endsWith(suffix))
        .collect(Collectors.toList());
  }

  private File packaged() throws MojoExecutionException {
    List<File> archives = built("." + project.getPackaging());
    if (archives.isEmpty()) {
      throw new MojoExecutionException(
          "The " + project.getPackaging() + " is not packaged yet. Run mvn verify, or package it in the same command.");
    }
    return archives.get(0);
  }

  /** Spring Boot's repackage goal replaces the main archive, or attaches another. */
  private File bootArchive() throws IOException {
    for (File file : built("war".equals(project.getPackaging()) ? ".war" : ".jar")) {
      try (JarFile jar = new JarFile(file, false)) {
        Manifest manifest = jar.getManifest();
        if (manifest != null && manifest.getMainAttributes().getValue("Start-Class") != null) {
          return file;
        }
      }
    }
    return null;
  }

  private File jdk() {
    if (jdk != null) {
      return jdk;
    }
    Toolchain toolchain = compilersToolchain();
    if (toolchain == null) {
      toolchain = toolchains.getToolchainFromBuildContext("jdk", session);
    }
    String java = toolchain == null ? null : toolchain.findTool("java");
    return java == null ? new File(System.getProperty("java.home")) : new File(java).getParentFile().getParentFile();
  }

  /** The one that the compiler plugin's jdkToolchain asks for, or null. */
  private Toolchain compilersToolchain() {
    Xpp3Dom settings = project.getGoalConfiguration("org.apache.maven.plugins", "maven-compiler-plugin", null, null);
    Xpp3Dom wanted = settings == null ? null : settings.getChild("jdkToolchain");
    if (wanted == null) {
      return null;
    }
    Map<String, String> requirements = new HashMap<>();
    for (Xpp3Dom requirement : wanted.getChildren()) {
      requirements.put(requirement.getName(), requirement.getValue());
    }
    return toolchains.getToolchains(session, "jdk", requirements).stream().findFirst().orElse(null);
  }

  /** The top of the build, even when Maven was started in one of its modules. */
  private File root() {
    MavenProject top = project;
    while (top.getParent() != null && top.getParent().getBasedir() != null
        && top.getBasedir().toPath().startsWith(top.getParent().getBasedir().toPath())) {
      top = top.getParent();
    }
    File started = new File(session.getExecutionRootDirectory());
    return top.getBasedir().toPath().startsWith(started.toPath()) ? started : top.getBasedir();
  }

  private File binary() throws MojoExecutionException {
    if (executable != null) {
      return executable;
    }
    ArtifactRequest request = new ArtifactRequest(
        new DefaultArtifact(Binary.GROUP, Binary.NAME, Binary.classifier(), Binary.EXTENSION, Binary.version()),
        project.getRemotePluginRepositories(), null);
    try {
      return Binary.madeExecutable(
          repositories.resolveArtifact(session.getRepositorySession(), request).getArtifact().getFile());
    } catch (ArtifactResolutionException e) {
      throw new MojoExecutionException(Binary.whyAbsent("-Dclasslint.executable=PATH"), e);
    }
  }
}
