import java.util.*;

/** Prints each package of the boot layer, with its module, its loader, and whether the class path may use it. */
public class BootLayer {
  public static void main(String[] arguments) {
    System.out.println(System.getProperty("java.version"));
    Module unnamed = BootLayer.class.getModule();
    for (Module module : ModuleLayer.boot().modules()) {
      ClassLoader loader = module.getClassLoader();
      int loaderId = loader == null ? 0 : loader == ClassLoader.getPlatformClassLoader() ? 1 : 2;
      for (String name : module.getPackages()) {
        int accessible = module.isExported(name, unnamed) ? 1 : 0;
        System.out.printf("%s %s %d %d%n", name.replace('.', '/'), module.getName(), loaderId, accessible);
      }
    }
  }
}
