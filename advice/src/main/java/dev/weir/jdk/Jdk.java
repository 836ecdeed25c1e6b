package dev.weir.jdk;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import net.bytebuddy.dynamic.loading.ClassInjector;

/** Modules, and what Java 8 has in their place. */
public final class Jdk {
  /** Such as 8 or 17. */
  public static final int VERSION =
      Integer.parseInt(System.getProperty("java.specification.version").replace("1.", ""));

  private Jdk() {}

  public static boolean hasModule(String name) {
    return VERSION == 8 || ModuleLayer.boot().findModule(name).isPresent();
  }

  public static boolean isInJavaBase(String packageName) {
    return VERSION == 8
        ? packageName.startsWith("java")
        : Object.class.getModule().getPackages().contains(packageName);
  }

  /** Opens a class's package to Weir's private loader alone; the host's code gains no access. */
  public static void open(Class<?> type, Instrumentation instrumentation) {
    if (VERSION > 8 && type.getModule().isNamed()) {
      Map<String, Set<Module>> opens = Map.of(type.getPackageName(), Set.of(Jdk.class.getModule()));
      instrumentation.redefineModule(
          type.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
    }
  }

  /** The package must be {@linkplain #open open}. */
  public static Class<?> defineInJavaLang(String name, byte[] bytes) throws IllegalAccessException {
    if (VERSION == 8) {
      return Objects.requireNonNull(
          ClassInjector.UsingUnsafe.ofBootLoader().injectRaw(Map.of(name, bytes)).get(name));
    }
    return MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup()).defineClass(bytes);
  }

  /** The names of the JDK's classes in a class's package; none if that is not the JDK's. */
  public static List<String> classesBeside(String className) {
    String packageName = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    try {
      if (VERSION == 8) {
        Path library = Path.of(System.getProperty("java.home"), "lib", "rt.jar");
        try (FileSystem classes = FileSystems.newFileSystem(library, Map.of())) {
          return classesIn(packageName, classes.getPath("/"));
        }
      }
      for (Module module : ModuleLayer.boot().modules()) {
        if (module.getPackages().contains(packageName)) {
          return classesIn(packageName, Path.of(URI.create("jrt:/" + module.getName())));
        }
      }
      return List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> classesIn(String packageName, Path root) throws IOException {
    Path folder = root.resolve(packageName.replace('.', '/'));
    try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> packageName + "." + file.getFileName().toString().replace(".class", ""))
          .toList();
    }
  }

  /** A thread that inherits no thread-local values, which would pin the host's objects. */
  public static Thread newThread(ThreadGroup group, Runnable task, String name) {
    if (VERSION > 8) {
      return new Thread(group, task, name, 0, false);
    }
    try {
      Thread thread = new Thread(group, task, name);
      Field inherited = Thread.class.getDeclaredField("inheritableThreadLocals");
      inherited.setAccessible(true);
      inherited.set(thread, null);
      return thread;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Thread.inheritableThreadLocals", e);
    }
  }
}
