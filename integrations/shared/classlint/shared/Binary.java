package classlint.shared;

import java.io.File;
import java.util.Locale;

/** The classlint binary as a Maven artifact, with a classifier for each platform as protoc has. */
public final class Binary {
  public static final String GROUP = "classlint";
  public static final String NAME = "classlint";
  public static final String EXTENSION = "exe";

  private Binary() {}

  /** The plugins and the binary are released together. */
  public static String version() {
    return Binary.class.getPackage().getImplementationVersion();
  }

  /** This machine's platform, such as linux-x86_64. */
  public static String classifier() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT)
        .replaceFirst("^mac.*", "osx").replaceFirst("^windows.*", "windows").replaceAll("[^a-z0-9]", "");
    String processor = System.getProperty("os.arch").replace("amd64", "x86_64").replace("aarch64", "aarch_64");
    return system + "-" + processor;
  }

  public static String coordinates() {
    return GROUP + ":" + NAME + ":" + version() + ":" + classifier();
  }

  /** What to tell a user whose repositories lack the binary. {@code setting} names a local one in their tool. */
  public static String whyAbsent(String setting) {
    return "No repository of this build has a classlint " + version() + " binary for " + classifier() + " ("
        + coordinates() + "). The supported platform is linux-x86_64, where scripts/install-plugins puts it in the "
        + "local Maven repository. Elsewhere, build classlint from source and name it with " + setting + ".";
  }

  /** A repository keeps no file modes. If this fails, so does the launch, which then says why. */
  public static File madeExecutable(File file) {
    if (!file.canExecute()) {
      file.setExecutable(true, false);
    }
    return file;
  }
}
