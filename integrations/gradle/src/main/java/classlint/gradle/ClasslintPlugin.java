package classlint.gradle;

import classlint.shared.Binary;
import classlint.shared.Deployment;
import java.io.File;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.ConfigurationContainer;
import org.gradle.api.artifacts.Dependency;
import org.gradle.api.artifacts.ModuleDependency;
import org.gradle.api.attributes.Attribute;
import org.gradle.api.attributes.AttributeContainer;
import org.gradle.api.attributes.Category;
import org.gradle.api.file.FileCollection;
import org.gradle.api.plugins.JavaApplication;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.plugins.JavaPluginExtension;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.bundling.AbstractArchiveTask;
import org.gradle.jvm.toolchain.JavaToolchainService;
import org.gradle.language.base.plugins.LifecycleBasePlugin;

/** Adds the task {@code classlint} to {@code check}. */
public final class ClasslintPlugin implements Plugin<Project> {
  @Override
  public void apply(Project project) {
    project.getPluginManager().apply(JavaPlugin.class);
    Configuration runtime = project.getConfigurations().getByName(JavaPlugin.RUNTIME_CLASSPATH_CONFIGURATION_NAME);
    Configuration provided = createProvided(project, runtime);
    FileCollection binary = createBinary(project);

    TaskProvider<ClasslintTask> classlint = project.getTasks().register("classlint", ClasslintTask.class, task -> {
      task.setGroup(LifecycleBasePlugin.VERIFICATION_GROUP);
      task.setDescription("Finds the class-loading errors that the project will meet at run time.");
      setDefaults(project, task);
      setPaths(project, task, provided);
      task.getRuntimeResolution().from(runtime);
      task.getProvidedResolution().from(provided);
      task.getBinary().from(project.provider(() -> task.getExecutable().isPresent() ? project.files() : binary));
    });
    project.getTasks().named(LifecycleBasePlugin.CHECK_TASK_NAME).configure(check -> check.dependsOn(classlint));
  }

  private static void setDefaults(Project project, ClasslintTask task) {
    task.getSkip().convention(property(project, "skip").map(text -> !"false".equals(text)).orElse(false));
    task.getFailOn().convention(property(project, "failOn").orElse("error"));
    task.getUpdateBaseline().convention(false);
    task.getExecutable().convention(project.getLayout().getProjectDirectory().file(property(project, "executable")));
    task.getReports().convention(project.getLayout().getBuildDirectory().dir("reports/classlint"));
    File config = Deployment.nearestConfig(project.getProjectDir(), project.getRootDir());
    task.getConfig().convention(project.getLayout().file(project.provider(() -> config)));
    task.getJdk().convention(project.getExtensions().getByType(JavaToolchainService.class)
        .launcherFor(project.getExtensions().getByType(JavaPluginExtension.class).getToolchain())
        .map(launcher -> launcher.getMetadata().getInstallationPath()));
    task.getRoot().set(project.getRootDir());
    task.getBuildFile().from(project.getBuildFile());
  }

  private static Provider<String> property(Project project, String name) {
    return project.getProviders().gradleProperty("classlint." + name);
  }

  private static void setPaths(Project project, ClasslintTask task, Configuration provided) {
    SourceSet main = project.getExtensions().getByType(JavaPluginExtension.class).getSourceSets()
        .getByName(SourceSet.MAIN_SOURCE_SET_NAME);
    task.getClasses().from(main.getOutput().getClassesDirs());
    task.getClasspath().from(project.provider(main::getRuntimeClasspath));
    task.getArchive()
        .convention(project.provider(() -> packager(project)).flatMap(AbstractArchiveTask::getArchiveFile));
    task.getProvided().from(project.provider(() -> startsItself(project) ? project.files() : provided));
    task.getJvmArguments().convention(project.provider(() -> {
      JavaApplication application = project.getExtensions().findByType(JavaApplication.class);
      return application == null ? Collections.<String>emptyList() : application.getApplicationDefaultJvmArgs();
    }));
  }

  /** Nothing is provided to a Boot archive, or to an application that is not shaded for some host to run. */
  private static boolean startsItself(Project project) {
    AbstractArchiveTask packager = packager(project);
    if (packager != null) {
      return packager.getName().startsWith("boot");
    }
    return project.getPluginManager().hasPlugin("application") && !project.getTasks().getNames().contains("shadowJar");
  }

  /** The task that makes what is deployed, or null for a plain class path. A library disables Spring Boot's. */
  private static AbstractArchiveTask packager(Project project) {
    for (String name : new String[] {"ear", "bootWar", "war", "bootJar"}) {
      AbstractArchiveTask task = project.getTasks().withType(AbstractArchiveTask.class).findByName(name);
      if (task != null && task.getEnabled()) {
        return task;
      }
    }
    return null;
  }

  /** What the project expects to find where it runs, with all that this needs at run time. */
  private static Configuration createProvided(Project project, Configuration runtime) {
    ConfigurationContainer all = project.getConfigurations();
    Configuration provided = createResolvable(project, "classlintProvided", "The parent loader's path, for classlint.");
    provided.extendsFrom(all.getByName(JavaPlugin.COMPILE_ONLY_CONFIGURATION_NAME));
    project.getPluginManager().withPlugin("war", war -> provided.extendsFrom(all.getByName("providedRuntime")));
    // A dependency without a version gets it from the compile path, or from a platform of the run time.
    provided.shouldResolveConsistentlyWith(all.getByName(JavaPlugin.COMPILE_CLASSPATH_CONFIGURATION_NAME));
    provided.getDependencies().addAllLater(project.provider(() -> platformsOf(runtime)));
    for (Attribute<?> attribute : runtime.getAttributes().keySet()) {
      copy(project, attribute, runtime.getAttributes(), provided.getAttributes());
    }
    return provided;
  }

  private static List<Dependency> platformsOf(Configuration path) {
    return path.getAllDependencies().withType(ModuleDependency.class).stream().filter(dependency -> {
      Category category = dependency.getAttributes().getAttribute(Category.CATEGORY_ATTRIBUTE);
      return category != null && category.getName().endsWith(Category.REGULAR_PLATFORM);
    }).collect(Collectors.toList());
  }

  private static <T> void copy(Project project, Attribute<T> key, AttributeContainer from, AttributeContainer to) {
    to.attributeProvider(key, project.provider(() -> from.getAttribute(key)));
  }

  /** Empty where no repository has it, so that the task can say what to do. */
  private static FileCollection createBinary(Project project) {
    Configuration binary = createResolvable(project, "classlintBinary", "The classlint binary for this platform.");
    project.getDependencies().add(binary.getName(), Binary.coordinates() + "@" + Binary.EXTENSION);
    return binary.getIncoming().artifactView(view -> view.lenient(true)).getFiles();
  }

  private static Configuration createResolvable(Project project, String name, String description) {
    return project.getConfigurations().create(name, configuration -> {
      configuration.setCanBeConsumed(false);
      configuration.setDescription(description);
    });
  }
}
