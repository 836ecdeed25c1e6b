package dev.weir.agent.weave;

import dev.weir.jdk.Jdk;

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

  /** Spares every other class a search of all modules. The JDK's classes begin in upper case. */
  private static boolean hasPackageOf(String className) {
    for (int at = 1; at < className.length(); at++) {
      if (className.charAt(at - 1) == '.' && Character.isUpperCase(className.charAt(at))) {
        return Jdk.isInJavaBase(className.substring(0, at - 1));
      }
    }
    return false;
  }
}
