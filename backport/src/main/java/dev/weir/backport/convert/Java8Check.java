package dev.weir.backport.convert;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.Remapper;

/**
 * Looks up every class, method and field that converted classes name, as Java 8 would. It is a
 * {@code Remapper} that renames nothing, because ASM shows one every name in a class file.
 */
final class Java8Check extends Remapper {
  /** Its classes ask for the JVM's version before they use anything newer. */
  private static final String EXEMPT = "dev/weir/jdk/";

  private static final String ADVICE =
      """
      Weir also runs on Java 8, which lacks what these classes use:
      %s
      Call an older method, or add a backport to the package dev.weir.backport, which says how. \
      What has no backport, such as a module, belongs in dev.weir.jdk, behind a test of the version.\
      """;

  private final Java8Library library;
  private final Set<String> missing = new TreeSet<>();
  private String user = "";

  private Java8Check(Java8Library library) {
    super(Opcodes.ASM9);
    this.library = library;
  }

  /**
   * @param classes by internal name
   * @throws IllegalStateException with all that is missing, and what to do about it
   */
  static void require(Map<String, byte[]> classes) throws IOException {
    try (Java8Library library = new Java8Library(classes)) {
      Java8Check check = new Java8Check(library);
      classes.forEach(check::visit);
      if (!check.missing.isEmpty()) {
        throw new IllegalStateException(ADVICE.formatted(String.join("\n", check.missing)));
      }
    }
  }

  private void visit(String name, byte[] bytes) {
    if (!name.startsWith(EXEMPT)) {
      user = name;
      new ClassReader(bytes).accept(new ClassRemapper(new ClassWriter(0), this), 0);
    }
  }

  @Override
  public String map(String type) {
    // JvmDowngrader leaves annotations behind, and the JVM passes over one that it cannot find.
    expect(type.startsWith("xyz/wagyourtail/") || library.has(type), type);
    return type;
  }

  @Override
  public String mapMethodName(String owner, String name, String descriptor) {
    boolean takesAnything =
        owner.equals("java/lang/invoke/MethodHandle") && name.startsWith("invoke");
    expect(
        takesAnything || owner.startsWith("[") || library.has(owner, name + descriptor),
        owner + "." + name + descriptor);
    return name;
  }

  @Override
  public String mapFieldName(String owner, String name, String descriptor) {
    return mapMethodName(owner, name, descriptor);
  }

  private void expect(boolean isThere, String what) {
    if (!isThere) {
      missing.add(("  " + user + ": " + what).replace('/', '.'));
    }
  }
}
