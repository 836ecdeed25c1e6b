package dev.weir.agent.weave;

import dev.weir.binding.ParsedBinding;
import dev.weir.config.MethodPattern;
import dev.weir.config.NearMisses;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** A host class, read without loading it. It tells which of its methods a binding names. */
public final class ClassFile {
  private final byte[] bytes;
  private final List<HostMethod> methods = new ArrayList<>();
  private final List<String> supertypes = new ArrayList<>();
  private String name = "";
  private String superclass = "java.lang.Object";
  private boolean hasInvokeDynamic;
  private @Nullable String unreadable;

  ClassFile(byte[] bytes) {
    this.bytes = bytes;
    try {
      new ClassReader(bytes).accept(new Outline(), ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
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
    return hasInvokeDynamic;
  }

  byte[] bytes() {
    return bytes;
  }

  public Match match(ParsedBinding binding) {
    if (unreadable != null) {
      return Match.failed(unreadable);
    }
    MethodPattern pattern = binding.config().method();
    List<HostMethod> overloads = new ArrayList<>();
    List<HostMethod> named = new ArrayList<>();
    for (HostMethod method : methods) {
      if (method.name().equals(pattern.methodName())) {
        overloads.add(method);
        if (pattern.parameterTypes() == null || method.takes(pattern.parameterTypes())) {
          named.add(method);
        }
      }
    }
    if (named.isEmpty()) {
      return binding.config().optional()
          ? new Match(named, null)
          : Match.failed(missing(pattern, overloads));
    }
    return weavable(binding, named);
  }

  private Match weavable(ParsedBinding binding, List<HostMethod> named) {
    List<HostMethod> withBody = new ArrayList<>();
    for (HostMethod method : named) {
      if (method.hasBody()) {
        String misfit = binding.misfit(method.isStatic(), method.parameterCount());
        if (misfit != null) {
          return Match.failed(
              method
                  + " does not fit: "
                  + misfit
                  + (named.size() > 1 ? ". Pick one overload of " + named + "." : "."));
        }
        withBody.add(method);
      } else if (!binding.config().optional()) {
        return Match.failed(
            method
                + " is abstract or native, so it has no body to weave. Name a class that implements it"
                + (named.size() > 1
                    ? ", or pick one overload of " + named + " by its parameter types."
                    : "."));
      }
    }
    return new Match(withBody, null);
  }

  private String missing(MethodPattern pattern, List<HostMethod> overloads) {
    if (!overloads.isEmpty()) {
      return name + " has no such overload. It has " + overloads + ".";
    }
    Set<String> names = new TreeSet<>();
    for (HostMethod method : methods) {
      names.add(method.name());
    }
    String hint = NearMisses.hint(pattern.methodName(), names);
    if (hint.isEmpty()) {
      hint =
          superclass.equals("java.lang.Object")
              ? " It declares " + names + "."
              : " If it is inherited, name the class that declares it; the superclass is "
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
    public void visit(
        int version,
        int access,
        String internalName,
        String signature,
        @Nullable String superName,
        String[] interfaces) {
      // The upper half is the minor version.
      hasInvokeDynamic = (version & 0xffff) >= Opcodes.V1_7;
      name = internalName.replace('/', '.');
      if (superName != null) {
        superclass = superName.replace('/', '.');
        supertypes.add(superclass);
      }
      for (String implemented : interfaces) {
        supertypes.add(implemented.replace('/', '.'));
      }
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String methodName, String descriptor, String signature, String[] exceptions) {
      HostMethod method = new HostMethod(access, methodName, descriptor);
      if (!method.isBridge() && !methodName.startsWith("<")) {
        methods.add(method);
      }
      return null;
    }
  }
}
