package dev.weir.e2e.flood.host;

import java.net.URL;
import java.net.URLClassLoader;

/** Has its own copy of {@link Application}, and takes every other class from the container. */
final class ApplicationLoader extends URLClassLoader {
  static final String APPLICATION = Container.class.getPackageName() + ".Application";

  ApplicationLoader() {
    super(new URL[] {Container.class.getProtectionDomain().getCodeSource().getLocation()});
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.equals(APPLICATION) && !name.startsWith(APPLICATION + "$")) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : findClass(name);
  }
}
