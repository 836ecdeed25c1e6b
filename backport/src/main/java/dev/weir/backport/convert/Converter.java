package dev.weir.backport.convert;

import dev.weir.backport.Atomics;
import dev.weir.backport.HexFormat;
import dev.weir.backport.Invoke;
import dev.weir.backport.Io;
import dev.weir.backport.Lang;
import dev.weir.backport.Util;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.implementation.MethodCall;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.Opcodes;
import xyz.wagyourtail.jvmdg.ClassDowngrader;
import xyz.wagyourtail.jvmdg.cli.Flags;
import xyz.wagyourtail.jvmdg.logging.Logger;

/**
 * Converts Weir's classes for old JVMs, and fails if one of them uses what Java 8 lacks.
 *
 * <p>JvmDowngrader rewrites records, sealed types and nested classes, and points the calls of newer
 * JDK methods at Weir's backports. Its own backports are switched off.
 */
public final class Converter {
  private static final List<Class<?>> BACKPORTS =
      List.of(Atomics.class, HexFormat.class, Invoke.class, Io.class, Lang.class, Util.class);

  /** The part of JvmDowngrader that writes a record's equals, hashCode and toString. */
  private static final String RECORD_METHODS =
      "xyz.wagyourtail.jvmdg.j16.stub.java_base.J_L_R_ObjectMethods";

  /** {@code Map.of} has overloads for up to ten keys and their values. */
  private static final int MAX_ARGUMENTS = 20;

  private final Path output;
  private final Map<String, byte[]> classes = new TreeMap<>();

  private Converter(Path output) {
    this.output = output;
  }

  /** Takes the folder to fill. Weir's classes are those of the class path. */
  public static void main(String[] arguments) throws Exception {
    Converter converter = new Converter(Path.of(arguments[0]));
    converter.empty();
    for (URL folder : Collections.list(Converter.class.getClassLoader().getResources("dev/weir"))) {
      converter.read(folder.toURI());
    }
    converter.convert();
  }

  private void empty() throws IOException {
    try (Stream<Path> files = Files.walk(Files.createDirectories(output))) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    }
    Files.createDirectories(output);
  }

  /** Maven gives a module as a folder or as a jar, according to the phase. */
  private void read(URI weir) throws IOException {
    try (FileSystem unused = weir.isOpaque() ? FileSystems.newFileSystem(weir, Map.of()) : null;
        Stream<Path> files = Files.walk(Path.of(weir))) {
      for (Path file : files.toList()) {
        if (file.toString().endsWith(".class") && !file.endsWith("package-info.class")) {
          byte[] bytes = Files.readAllBytes(file);
          classes.put(new ClassReader(bytes).getClassName(), bytes);
        }
      }
    }
  }

  private void convert() throws Exception {
    BeanRecords.addGetters(classes);
    DynamicType.Unloaded<?> overloads = overloads();
    classes.put(overloads.getTypeDescription().getInternalName(), overloads.getBytes());
    Map<String, byte[]> converted = new TreeMap<>();
    // The launcher must load in a JVM that is too old for the rest, to say so.
    try (ClassDowngrader plain = downgraderTo(Opcodes.V1_6);
        ClassDowngrader backporting = downgraderTo(Opcodes.V1_8)) {
      backporting.stub(Opcodes.V17, backporting.getClassLoader().loadClass(RECORD_METHODS));
      backporting.stub(Opcodes.V17, overloads.load(Util.class.getClassLoader()).getLoaded());
      for (Class<?> backport : BACKPORTS) {
        backporting.stub(Opcodes.V17, backport);
      }
      for (String name : classes.keySet()) {
        if (!name.startsWith("dev/weir/backport/convert/")) {
          ClassDowngrader downgrader = name.startsWith("dev/weir/launcher/") ? plain : backporting;
          converted.putAll(
              downgrader.downgrade(
                  new AtomicReference<>(name), classes.get(name), false, classes::get));
        }
      }
    }
    Java8Check.require(converted);
    for (Map.Entry<String, byte[]> entry : converted.entrySet()) {
      Path file = output.resolve(entry.getKey() + ".class");
      Files.createDirectories(file.getParent());
      Files.write(file, entry.getValue());
    }
  }

  private ClassDowngrader downgraderTo(int classVersion) throws IOException {
    // Left to itself, JvmDowngrader would unpack its rules into the working directory.
    Path rules = output.resolveSibling("jvmdowngrader-" + classVersion + ".jar");
    try (InputStream in = Flags.class.getResourceAsStream("/META-INF/lib/java-api.jar")) {
      Files.copy(in, rules, StandardCopyOption.REPLACE_EXISTING);
    }
    Flags flags = new Flags();
    flags.api = List.of(rules.toFile());
    flags.classVersion = classVersion;
    // It warns of backports that are not in use here.
    flags.logLevel = Logger.Level.ERROR;
    IntStream.rangeClosed(classVersion, Opcodes.V17).forEach(flags.debugSkipStubs::add);
    ClassDowngrader downgrader = ClassDowngrader.downgradeTo(flags);
    downgrader.getVersionProviderFor(17);
    return downgrader;
  }

  /** A class in which {@code List.of(a, b)} and its kin pass their arguments on as an array. */
  private static DynamicType.Unloaded<?> overloads() throws NoSuchMethodException {
    DynamicType.Builder<?> type =
        new ByteBuddy(ClassFileVersion.JAVA_V17)
            .subclass(Object.class)
            .name("dev.weir.backport.Overloads");
    for (String name : List.of("listOf", "setOf", "mapOf")) {
      Method backport = Util.class.getMethod(name, Object[].class);
      for (int count = 0; count <= MAX_ARGUMENTS; count++) {
        type =
            type.defineMethod(name, backport.getReturnType(), Modifier.PUBLIC | Modifier.STATIC)
                .withParameters(Collections.nCopies(count, Object.class))
                .intercept(MethodCall.invoke(backport).withArgumentArray())
                .annotateMethod(backport.getAnnotations());
      }
    }
    return type.make();
  }
}
