package dev.weir.agent.inspect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.agent.weave.ClassFile;
import dev.weir.agent.weave.CopyLoader;
import dev.weir.agent.weave.HostMethod;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * An application's classes, over the JDK's. They are loaded for reflection alone: nothing here
 * initialises one, so none of its code runs.
 */
public final class Application extends CopyLoader implements Closeable {
  private final ClassIndex index = new ClassIndex();

  /**
   * @param classPaths each as {@code java -cp} takes it
   */
  public Application(List<String> classPaths) {
    super(ClassLoader.getPlatformClassLoader());
    for (String classPath : classPaths) {
      StringTokenizer entries = new StringTokenizer(classPath, File.pathSeparator);
      while (entries.hasMoreTokens()) {
        String entry = entries.nextToken();
        index.add(Path.of(entry.endsWith("*") ? entry.substring(0, entry.length() - 1) : entry));
      }
    }
  }

  /** The files that could not be read, each with the cause. */
  List<String> skipped() {
    return index.skipped;
  }

  Map<String, ClassIndex.Entry> classes() {
    return index.classes;
  }

  /** The archive or folder that holds a class; null for the JDK's own. */
  @Nullable String originOf(String className) {
    ClassIndex.Entry entry = index.classes.get(className);
    return entry == null ? null : entry.origin();
  }

  /** A type without which the methods cannot run, and which neither is here nor will be. */
  @Nullable String missingTypeOf(ClassFile host, List<HostMethod> methods) {
    Deque<String> needed = new ArrayDeque<>(host.supertypes());
    for (HostMethod method : methods) {
      Type signature = Type.getType(method.descriptor());
      Stream.concat(Stream.of(signature.getArgumentTypes()), Stream.of(signature.getReturnType()))
          .filter(type -> type.getSort() == Type.OBJECT)
          .forEach(type -> needed.add(type.getClassName()));
    }
    Set<String> seen = new HashSet<>();
    while (!needed.isEmpty()) {
      String name = needed.remove();
      if (seen.add(name) && !isProvidedByServer(name)) {
        ClassFile type = ClassFile.find(this, name);
        if (type == null) {
          return name;
        }
        needed.addAll(type.supertypes());
      }
    }
    return null;
  }

  /** A war leaves the standard APIs out. */
  private boolean isProvidedByServer(String className) {
    return index.hasWebApplication
        && (className.startsWith("jakarta.") || className.startsWith("javax."));
  }

  /** A class that extends, creates or calls the named one; null if there is none. */
  @Nullable String userOf(String className) {
    // As a class file's constant pool has it: the length in one of its bytes, then the name.
    String constant = (char) className.length() + className.replace('.', '/');
    for (Map.Entry<String, ClassIndex.Entry> type : index.classes.entrySet()) {
      if (new String(read(type.getValue()), ISO_8859_1).contains(constant)) {
        return type.getKey();
      }
    }
    return null;
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    ClassIndex.Entry entry =
        name.endsWith(".class")
            ? index.classes.get(name.substring(0, name.lastIndexOf('.')).replace('/', '.'))
            : null;
    return entry == null ? super.getResourceAsStream(name) : new ByteArrayInputStream(read(entry));
  }

  private static byte[] read(ClassIndex.Entry entry) {
    try {
      return Files.readAllBytes(entry.file());
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + entry.file() + " in " + entry.origin(), e);
    }
  }

  @Override
  public void close() throws IOException {
    index.close();
  }
}
