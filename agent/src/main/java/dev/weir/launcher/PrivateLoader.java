package dev.weir.launcher;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Enumeration;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads Weir and its libraries from a folder of the agent jar that no class name leads to.
 *
 * <pre>
 * boot                   java.lang.WeirBridge, which woven code calls
 *  +- platform
 *      +- system         the host, and the launcher
 *      +- PrivateLoader  Weir, Byte Buddy, Jackson, SLF4J...
 * </pre>
 *
 * <p>Neither side sees the other's libraries. Unlike a {@code URLClassLoader} on a {@code jar:}
 * URL, this keeps the jar open itself, so it works on when the file is replaced by an upgrade.
 */
final class PrivateLoader extends ClassLoader {
  private static final String FOLDER = "META-INF/weir/";
  private static final String JAVA_8_FOLDER = "META-INF/weir-java8/";

  static {
    registerAsParallelCapable();
  }

  private final ProtectionDomain domain = PrivateLoader.class.getProtectionDomain();
  private final JarFile jar;
  private final boolean isOldJvm;

  PrivateLoader(boolean isOldJvm) {
    super(platformLoader());
    this.isOldJvm = isOldJvm;
    try {
      jar = new JarFile(new File(domain.getCodeSource().getLocation().toURI()), false);
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("Weir cannot read its own jar", e);
    }
  }

  /** The parent of the JVM's own application loader; a host may put another below that. */
  private static ClassLoader platformLoader() {
    ClassLoader loader = getSystemClassLoader();
    while (loader.getParent() != null) {
      loader = loader.getParent();
    }
    return loader;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    // Weir's own come first, in case a host has put a library on the boot path.
    JarEntry entry = entryOf(name.replace('.', '/') + ".class");
    if (entry == null) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : define(name, entry);
    }
  }

  private @Nullable JarEntry entryOf(String file) {
    JarEntry converted = isOldJvm ? jar.getJarEntry(JAVA_8_FOLDER + file) : null;
    return converted != null ? converted : jar.getJarEntry(FOLDER + file);
  }

  private Class<?> define(String name, JarEntry entry) throws ClassNotFoundException {
    byte[] bytes = new byte[(int) entry.getSize()];
    try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
      in.readFully(bytes);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
    return defineClass(name, bytes, 0, bytes.length, domain);
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    JarEntry entry = entryOf(name);
    try {
      return entry == null ? super.getResourceAsStream(name) : jar.getInputStream(entry);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected @Nullable URL findResource(String name) {
    JarEntry entry = entryOf(name);
    if (entry == null) {
      return null;
    }
    try {
      return URI.create("jar:" + new File(jar.getName()).toURI() + "!/" + entry.getName()).toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected Enumeration<URL> findResources(String name) {
    URL url = findResource(name);
    return url == null
        ? Collections.emptyEnumeration()
        : Collections.enumeration(Collections.singleton(url));
  }
}
