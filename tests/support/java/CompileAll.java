import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import javax.tools.ToolProvider;

/** Runs javac once for each line of standard input, which holds its arguments separated by tabs. */
public final class CompileAll {
  public static void main(String[] args) throws IOException {
    BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    int status = 0;
    for (String job = jobs.readLine(); job != null; job = jobs.readLine()) {
      status |= ToolProvider.getSystemJavaCompiler().run(null, null, null, job.split("\t"));
    }
    System.exit(status);
  }
}
