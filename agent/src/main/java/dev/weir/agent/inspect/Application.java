package dev.weir.agent.inspect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.agent.weave.ClassFile;
import dev.weir.agent.weave.CopyLoader;
import dev.weir.agent.weave.HostMethod;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * An application's classes, over the JDK's. They are loaded for reflection alone: nothing here
 * initialises one, so none of its code runs.
 */
final class Application extends CopyLoader {
  private final ClassIndex index;

  Application(ClassIndex index) {
    super(ClassLoader.getPlatformClassLoader());
    this.index = index;
  }

  Set<String> classNames() {
    return index.classes.keySet();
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
    return index.classes.entrySet().stream()
        .filter(type -> new String(read(type.getValue()), ISO_8859_1).contains(constant))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(null);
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
}
