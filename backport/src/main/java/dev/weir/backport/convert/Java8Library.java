package dev.weir.backport.convert;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import xyz.wagyourtail.jvmdg.asm.ASMUtils;
import xyz.wagyourtail.jvmdg.shade.asm.tree.ClassNode;

/**
 * The classes that Weir finds on Java 8: its own, its libraries', and the JDK's. The last come from
 * {@code ct.sym}, the file behind {@code javac --release}, so the build needs no old JDK.
 */
public final class Java8Library implements Closeable {
  /** An entry's first folder has one character for each release that it holds for. */
  private static final Pattern OF_JAVA_8 = Pattern.compile("\\w*8\\w*/[^/]+/(.*)\\.sig");

  private final ZipFile releases =
      new ZipFile(Path.of(System.getProperty("java.home"), "lib", "ct.sym").toFile());
  private final Map<String, ZipEntry> jdk = new HashMap<>();
  private final Map<String, Optional<ClassNode>> parsed = new HashMap<>();
  private final Map<String, byte[]> own;

  public Java8Library(Map<String, byte[]> own) throws IOException {
    this.own = own;
    for (ZipEntry entry : releases.stream().toList()) {
      Matcher name = OF_JAVA_8.matcher(entry.getName());
      if (name.matches()) {
        jdk.put(name.group(1), entry);
      }
    }
  }

  public boolean has(String type) {
    return own.containsKey(type) || find(type).isPresent();
  }

  /** Takes a member as its name and descriptor, and finds it also in a supertype. */
  public boolean has(String owner, String member) {
    ClassNode type = find(owner).orElse(null);
    if (type == null) {
      return false;
    }
    Stream<String> supertypes =
        Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream());
    return type.methods.stream().anyMatch(method -> is(member, method.name, method.desc))
        || type.fields.stream().anyMatch(field -> is(member, field.name, field.desc))
        || (!member.startsWith("<init>") && supertypes.anyMatch(above -> has(above, member)));
  }

  private static boolean is(String member, String name, String descriptor) {
    return member.startsWith(name) && member.substring(name.length()).equals(descriptor);
  }

  private Optional<ClassNode> find(String type) {
    return parsed.computeIfAbsent(
        type, name -> Optional.ofNullable(bytesOf(name)).map(ASMUtils::bytesToClassNode));
  }

  private byte @Nullable [] bytesOf(String type) {
    String file = type + ".class";
    if (own.containsKey(type)) {
      return own.get(type);
    } else if (!jdk.containsKey(type)
        && ClassLoader.getPlatformClassLoader().getResource(file) != null) {
      return null;
    }
    try (InputStream in =
        jdk.containsKey(type)
            ? releases.getInputStream(jdk.get(type))
            : getClass().getClassLoader().getResourceAsStream(file)) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    releases.close();
  }
}
