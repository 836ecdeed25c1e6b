package dev.weir.agent.weave;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * An old JVM leaves the names of parameters out of a class that it retransforms (JDK-8240908), and
 * frameworks bind requests by those names. This takes them from the class's file again.
 */
final class ParameterNames extends ClassVisitor {
  /** By a method's name and descriptor. */
  private final Map<String, List<Parameter>> parameters;

  private record Parameter(String name, int access) {}

  /** With no writer it notes the parameters that it sees, and with one it writes those noted. */
  private ParameterNames(@Nullable ClassWriter writer, Map<String, List<Parameter>> parameters) {
    super(Opcodes.ASM9, writer);
    this.parameters = parameters;
  }

  /** Returns the same bytes if the class has no file that can be read. */
  static byte[] restore(byte[] stripped, Class<?> type) {
    try (InputStream file = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
      Map<String, List<Parameter>> parameters = new HashMap<>();
      new ClassReader(file).accept(new ParameterNames(null, parameters), 0);
      ClassReader reader = new ClassReader(stripped);
      ClassWriter writer = new ClassWriter(reader, 0);
      reader.accept(new ParameterNames(writer, parameters), 0);
      return writer.toByteArray();
    } catch (IOException | RuntimeException e) {
      return stripped;
    }
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
    List<Parameter> noted = parameters.computeIfAbsent(name + descriptor, key -> new ArrayList<>());
    noted.forEach(parameter -> next.visitParameter(parameter.name(), parameter.access()));
    return new MethodVisitor(api, next) {
      @Override
      public void visitParameter(String name, int access) {
        noted.add(new Parameter(name, access));
      }
    };
  }
}
