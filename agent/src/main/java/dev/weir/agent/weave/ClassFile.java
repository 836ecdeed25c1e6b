package dev.weir.agent.weave;

import dev.weir.binding.ParsedBinding;
import dev.weir.config.MethodPattern;
import dev.weir.config.NearMisses;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** A host class, read without loading it. It tells which of its methods a binding names. */
public final class ClassFile {
  private static final int MAJOR_VERSION_OFFSET = 6;

  private final byte[] bytes;
  private final List<HostMethod> methods = new ArrayList<>();
  private final List<String> supertypes = new ArrayList<>();
  private String name = "";
  private @Nullable String unreadable;

  ClassFile(byte[] bytes) {
    this.bytes = bytes;
    try {
      ClassReader reader = new ClassReader(bytes);
      name = reader.getClassName().replace('/', '.');
      // Only Object itself has no superclass.
      supertypes.add(Objects.requireNonNullElse(reader.getSuperName(), Object.class.getName()));
      supertypes.addAll(List.of(reader.getInterfaces()));
      supertypes.replaceAll(internalName -> internalName.replace('/', '.'));
      reader.accept(new Outline(), ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    } catch (RuntimeException e) {
      unreadable =
          "its class file cannot be read ("
              + e.getMessage()
              + "). A class for a newer Java needs a newer Weir.";
    }
  }

  /** The class that a loader has under this name, in which a nested class may follow a dot. */
  public static @Nullable ClassFile find(ClassLoader loader, String className) {
    StringBuilder path = new StringBuilder(className.replace('.', '/'));
    for (int slash = path.length(); slash > 0; slash = path.lastIndexOf("/")) {
      if (slash < path.length()) {
        path.setCharAt(slash, '$');
      }
      try (InputStream in = loader.getResourceAsStream(path + ".class")) {
        if (in != null) {
          return new ClassFile(in.readAllBytes());
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return null;
  }

  /** The one spelling of a class's name under which bindings and classes meet. */
  static String dotted(String className) {
    return className.replace('/', '.').replace('$', '.');
  }

  /** The binary name. */
  public String name() {
    return name;
  }

  /** The binary names of its superclass and of the interfaces that it names itself. */
  public List<String> supertypes() {
    return supertypes;
  }

  /** Without constructors and bridge methods. */
  public List<HostMethod> methods() {
    return methods;
  }

  boolean hasInvokeDynamic() {
    return ByteBuffer.wrap(bytes).getShort(MAJOR_VERSION_OFFSET) >= Opcodes.V1_7;
  }

  byte[] bytes() {
    return bytes;
  }

  public Match match(ParsedBinding binding) {
    if (unreadable != null) {
      return Match.failed(unreadable);
    }
    MethodPattern pattern = binding.config().method();
    List<HostMethod> overloads =
        methods.stream().filter(method -> method.name().equals(pattern.methodName())).toList();
    List<String> types = pattern.parameterTypes();
    List<HostMethod> named =
        overloads.stream().filter(one -> types == null || one.takes(types)).toList();
    if (named.isEmpty()) {
      return binding.config().optional()
          ? new Match(named, null)
          : Match.failed(missing(pattern, overloads));
    }
    return weavable(binding, named);
  }

  private Match weavable(ParsedBinding binding, List<HostMethod> named) {
    for (HostMethod method : named) {
      String misfit = binding.misfit(method.isStatic(), method.parameterCount());
      if (method.hasBody() && misfit != null) {
        String fix = named.size() > 1 ? ". Pick one overload of " + named : "";
        return Match.failed(method + " does not fit: " + misfit + fix + ".");
      } else if (!method.hasBody() && !binding.config().optional()) {
        String other =
            named.size() > 1
                ? ", or pick one overload of " + named + " by its parameter types"
                : "";
        return Match.failed(
            "%s is abstract or native, so it has no body to weave. Name a class that implements it%s."
                .formatted(method, other));
      }
    }
    return new Match(named.stream().filter(HostMethod::hasBody).toList(), null);
  }

  private String missing(MethodPattern pattern, List<HostMethod> overloads) {
    if (!overloads.isEmpty()) {
      return name + " has no such overload. It has " + overloads + ".";
    }
    List<String> names = methods.stream().map(HostMethod::name).distinct().sorted().toList();
    String hint = NearMisses.hint(pattern.methodName(), names);
    String superclass = supertypes.get(0);
    if (hint.isEmpty() && superclass.equals(Object.class.getName())) {
      hint = " It declares " + names + ".";
    } else if (hint.isEmpty()) {
      hint =
          " If it is inherited, name the class that declares it; the superclass is "
              + superclass
              + ".";
    }
    return name + " declares no method \"" + pattern.methodName() + "\"." + hint;
  }

  private final class Outline extends ClassVisitor {
    Outline() {
      super(Opcodes.ASM9);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String methodName, String descriptor, String signature, String[] exceptions) {
      if ((access & Opcodes.ACC_BRIDGE) == 0 && !methodName.startsWith("<")) {
        methods.add(new HostMethod(access, methodName, descriptor));
      }
      return null;
    }
  }
}
