package shop;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.web.servlet.support.SpringBootServletInitializer;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@SpringBootApplication
@RestController
public class Shop extends SpringBootServletInitializer {
  public static void main(String[] arguments) {
    SpringApplication.run(Shop.class, arguments);
  }

  @GetMapping("/")
  public String greet() {
    return "open";
  }

  /** Only start-up is of interest. */
  @EventListener(ApplicationReadyEvent.class)
  public void stop() {
    System.out.println("The shop has started");
    Runtime.getRuntime().halt(0);
  }
}
