package example;

import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import java.io.IOException;

/** Jackson 2.12 calls a constructor that SnakeYAML 2 removed. The JMX collector brings in SnakeYAML 2. */
public final class Main {
  public static void main(String[] arguments) throws IOException {
    System.out.println(new YAMLFactory().createParser("a: 1").nextToken());
  }
}
