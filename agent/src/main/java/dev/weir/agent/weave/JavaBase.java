package dev.weir.agent.weave;

/**
 * The JVM shows an agent no class that loads while its transformer runs, and weaving loads classes
 * of {@code java.base}. So one that a binding names is loaded beforehand, and then retransformed.
 */
final class JavaBase {
  private JavaBase() {}

  static void loadIfItHas(String className) {
    ClassLoader jdk = ClassLoader.getPlatformClassLoader();
    ClassFile host = hasPackageOf(className) ? ClassFile.find(jdk, className) : null;
    if (host != null) {
      try {
        Class.forName(host.name(), false, jdk);
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException("the JDK cannot load its own " + host.name(), e);
      }
    }
  }

  /** Spares every other class a search of all modules. A nested class may follow any dot. */
  private static boolean hasPackageOf(String className) {
    for (int dot = className.indexOf('.'); dot > 0; dot = className.indexOf('.', dot + 1)) {
      if (Object.class.getModule().getPackages().contains(className.substring(0, dot))) {
        return true;
      }
    }
    return false;
  }
}
