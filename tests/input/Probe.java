import java.io.*;
import java.net.*;
import java.security.cert.Certificate;
import java.util.*;
import java.util.jar.*;

/** Prints one line a jar: what this JVM makes of it. The first argument says what to ask. */
public class Probe {
  public static void main(String[] arguments) throws Exception {
    for (String path : Arrays.asList(arguments).subList(1, arguments.length)) {
      try {
        File jar = new File(path);
        String question = arguments[0];
        System.out.println(
            question.equals("content") ? content(jar) : question.equals("manifest") ? manifest(jar) : signers(jar));
      } catch (IOException e) {
        System.out.println("refused");
      } catch (SecurityException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  static String content(File jar) throws IOException {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toURI().toURL()}, null)) {
      InputStream stream = loader.getResourceAsStream("a.txt");
      return stream == null ? "refused" : new BufferedReader(new InputStreamReader(stream)).readLine();
    }
  }

  static String manifest(File file) throws IOException {
    Manifest manifest = new Manifest(new FileInputStream(file));
    Attributes section = manifest.getAttributes("p/");
    return Objects.toString(manifest.getMainAttributes().getValue("Key"), "") + "|"
        + (section == null ? "" : Objects.toString(section.getValue("Key"), ""));
  }

  static String signers(File file) throws IOException {
    try (JarFile jar = new JarFile(file, true)) {
      JarEntry entry = jar.getJarEntry("a.txt");
      InputStream stream = jar.getInputStream(entry);
      while (stream.read() >= 0) {}
      Certificate[] certificates = entry.getCertificates();
      return (certificates == null ? 0 : certificates.length) + " certificates";
    }
  }
}
