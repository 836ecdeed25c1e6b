package dev.weir.agent.weave;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Wraps methods in layers. It adds no member and reads no other class, so it works under any class
 * loader and beside other agents.
 *
 * <p>It uses Byte Buddy's ASM rather than its {@code Advice}, which loads some 700 classes and so
 * doubles what Weir adds to a host's start.
 */
final class Rewriter extends ClassVisitor {
  private final String host;
  private final List<LayerCall> layers;
  private final Map<String, Integer> maxLocals;

  private Rewriter(ClassVisitor next, ClassReader host, List<LayerCall> layers) {
    super(Opcodes.ASM9, next);
    this.host = host.getClassName();
    this.layers = layers;
    maxLocals = readMaxLocals(host, layers);
  }

  /**
   * Returns the woven class.
   *
   * @param layers outermost first
   */
  static byte[] rewrite(ClassFile host, List<LayerCall> layers) {
    ClassReader reader = new ClassReader(host.bytes());
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new Rewriter(writer, reader, layers), ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
    List<LayerCall> own = layersOf(name, descriptor, layers);
    for (int i = 0; i < own.size(); i++) {
      int inside = own.size() - 1 - i;
      int firstFree =
          Objects.requireNonNull(maxLocals.get(name + descriptor))
              + inside * LayerWriter.localsOf(own.get(i).method());
      code = new LayerWriter(code, own.get(i), host, firstFree);
    }
    return code;
  }

  /** A visitor learns this only after the code, and a layer needs it before. */
  private static Map<String, Integer> readMaxLocals(ClassReader host, List<LayerCall> layers) {
    Map<String, Integer> maxLocals = new HashMap<>();
    host.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return layersOf(name, descriptor, layers).isEmpty()
                ? null
                : new MethodVisitor(Opcodes.ASM9) {
                  @Override
                  public void visitMaxs(int stack, int locals) {
                    maxLocals.put(name + descriptor, locals);
                  }
                };
          }
        },
        ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return maxLocals;
  }

  private static List<LayerCall> layersOf(String name, String descriptor, List<LayerCall> layers) {
    List<LayerCall> own = new ArrayList<>();
    for (LayerCall layer : layers) {
      if (layer.method().name().equals(name) && layer.method().descriptor().equals(descriptor)) {
        own.add(layer);
      }
    }
    return own;
  }
}
