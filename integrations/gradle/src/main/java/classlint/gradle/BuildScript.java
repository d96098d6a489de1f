package classlint.gradle;

import classlint.shared.Deployment.Declaration;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** Finds a dependency in a build script by its text, since Gradle does not record where one was declared. */
final class BuildScript {
  private static final Pattern COMMENT = Pattern.compile("\\s*(//|/?\\*).*");

  private final File file;
  private final List<String> lines;

  BuildScript(File file) throws IOException {
    this.file = file;
    // What is looked for is ASCII, and this decoding refuses no file.
    lines = file.isFile() ? Files.readAllLines(file.toPath(), StandardCharsets.ISO_8859_1) : null;
  }

  /** By its coordinates, its name or a version catalog's alias for that name; else the dependencies block. */
  Declaration declarationOf(String library) {
    if (lines == null) {
      return null;
    }
    String[] parts = library.split(":");
    String[] spellings = {
      "['\"]" + Pattern.quote(parts[0] + ":" + parts[1]) + "[:'\"]",
      "[:'\"]" + Pattern.quote(parts[1]) + "['\"]",
      "\\." + Pattern.quote(parts[1].replace('-', '.')) + "(?![\\w.:-])",
      "^\\s*dependencies\\b",
    };
    for (String spelling : spellings) {
      Pattern pattern = Pattern.compile(spelling);
      for (int i = 0; i < lines.size(); i++) {
        if (pattern.matcher(lines.get(i)).find() && !COMMENT.matcher(lines.get(i)).matches()) {
          return new Declaration(file, i + 1);
        }
      }
    }
    return new Declaration(file, 1);
  }
}
