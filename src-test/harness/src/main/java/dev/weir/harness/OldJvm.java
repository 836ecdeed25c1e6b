package dev.weir.harness;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.IllegalClassFormatException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xyz.wagyourtail.jvmdg.ClassDowngrader;
import xyz.wagyourtail.jvmdg.cli.Flags;
import xyz.wagyourtail.jvmdg.compile.ZipDowngrader;
import xyz.wagyourtail.jvmdg.logging.Logger;
import xyz.wagyourtail.jvmdg.shade.asm.ClassReader;
import xyz.wagyourtail.jvmdg.version.Adapter;

/**
 * Lets test hosts, which are written in Java 17, run on an older JVM. JvmDowngrader converts a copy
 * of the project's own classes. The server's libraries and Weir's jar stay as they are.
 */
final class OldJvm {
  private static final Map<Integer, OldJvm> BY_VERSION = new HashMap<>();

  /** A class file's version is this much above that of its Java. */
  private static final int CLASS_VERSION_OFFSET = 44;

  private final ClassDowngrader downgrader;
  private final Path backports = Scratch.directory().resolve("backports.jar");
  private final Map<String, String> copies = new HashMap<>();

  private OldJvm(int version) throws IOException {
    Path rules = backports.resolveSibling("rules.jar");
    try (InputStream in = Flags.class.getResourceAsStream("/META-INF/lib/java-api.jar")) {
      Files.copy(in, rules);
    }
    Flags flags = new Flags();
    flags.api = List.of(rules.toFile());
    flags.classVersion = version + CLASS_VERSION_OFFSET;
    flags.logLevel = Logger.Level.FATAL;
    downgrader = ClassDowngrader.downgradeTo(flags);
    ZipDowngrader.downgradeZip(downgrader, rules, Set.of(), backports);
    downgrader.getVersionProviderFor(17).stub(NoRecord.class);
  }

  /** Weir's check of a host does not look on the boot class path, where the backports lie. */
  @Adapter(value = "java/lang/Record", target = "java/lang/Object")
  private interface NoRecord {}

  /** Takes and returns the part of a command that begins with {@code -cp} or {@code -jar}. */
  static synchronized List<String> adapt(List<String> program, int version) {
    if (!List.of("-cp", "-jar").contains(program.get(0))
        || program.get(1).endsWith("weir-agent.jar")) {
      return program;
    }
    OldJvm jvm = of(version);
    List<String> adapted = new ArrayList<>(program);
    adapted.set(
        1,
        Stream.of(program.get(1).split(File.pathSeparator))
            .map(entry -> jvm.copies.computeIfAbsent(entry, jvm::convertedCopy))
            .collect(Collectors.joining(File.pathSeparator)));
    adapted.add(0, "-Xbootclasspath/a:" + jvm.backports);
    return adapted;
  }

  /** For a folder that a test goes on to change, or that a host loads by itself. */
  static synchronized void convertInPlace(Path classes, int version) {
    try {
      of(version).convertAll(classes);
    } catch (IOException | IllegalClassFormatException e) {
      throw new IllegalStateException("cannot convert " + classes, e);
    }
  }

  private static OldJvm of(int version) {
    try {
      if (!BY_VERSION.containsKey(version)) {
        BY_VERSION.put(version, new OldJvm(version));
      }
      return BY_VERSION.get(version);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String convertedCopy(String entry) {
    Path original = Path.of(entry);
    if (!original.startsWith(Project.root()) || !Files.exists(original)) {
      return entry;
    }
    try {
      if (Files.isDirectory(original) && walk(original).stream().noneMatch(this::isTooNew)) {
        return entry;
      }
      Path folder = Scratch.directory();
      // An application's manifest names its libraries in this folder.
      Path libraries = original.resolveSibling("lib");
      if (Files.isRegularFile(original) && Files.exists(libraries)) {
        copy(libraries, folder);
      }
      copy(original, folder);
      convertAll(folder);
      return folder.resolve(original.getFileName()).toString();
    } catch (IOException | IllegalClassFormatException e) {
      throw new IllegalStateException("cannot convert " + entry, e);
    }
  }

  private boolean isTooNew(Path file) {
    try {
      return file.toString().endsWith(".class")
          && new ClassReader(Files.readAllBytes(file)).readShort(6) > downgrader.target;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void copy(Path original, Path folder) throws IOException {
    for (Path file : walk(original)) {
      Files.copy(file, folder.resolve(original.getParent().relativize(file)));
    }
  }

  private void convertAll(Path root) throws IOException, IllegalClassFormatException {
    Map<String, byte[]> classes = new HashMap<>();
    Map<String, Path> files = new HashMap<>();
    for (Path file : walk(root)) {
      if (file.toString().endsWith(".class") && !file.endsWith("module-info.class")) {
        byte[] bytes = Files.readAllBytes(file);
        String name = new ClassReader(bytes).getClassName();
        classes.put(name, bytes);
        files.put(name, file);
      } else if (isOwnJar(file)) {
        try (FileSystem jar = FileSystems.newFileSystem(file)) {
          convertAll(jar.getPath("/"));
        }
      }
    }
    for (String name : classes.keySet()) {
      Map<String, byte[]> converted =
          downgrader.downgrade(new AtomicReference<>(name), classes.get(name), false, classes::get);
      if (converted != null) {
        Files.write(files.get(name), converted.get(name));
      }
    }
  }

  private static boolean isOwnJar(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.endsWith(".jar") && (name.startsWith("weir-") || !file.getParent().endsWith("lib"));
  }

  private static List<Path> walk(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.toList();
    }
  }
}
