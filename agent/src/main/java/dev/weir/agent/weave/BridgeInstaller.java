package dev.weir.agent.weave;

import dev.weir.jdk.Jdk;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.Remapper;
import net.bytebuddy.jar.asm.commons.SimpleRemapper;

/**
 * Defines the {@link Bridge} in {@code java.lang}. Appending to the boot class path would do as
 * well, but makes the JVM warn about class sharing.
 */
final class BridgeInstaller {
  static final String BRIDGE = "java/lang/WeirBridge";

  private BridgeInstaller() {}

  /** Once in the life of a JVM. */
  static void install(Instrumentation instrumentation, ClassFile template, LayerSites sites) {
    Jdk.open(Object.class, instrumentation);
    ClassWriter renamed = new ClassWriter(0);
    Remapper remapper =
        new SimpleRemapper(Opcodes.ASM9, Type.getInternalName(Bridge.class), BRIDGE);
    new ClassReader(template.bytes()).accept(new ClassRemapper(renamed, remapper), 0);
    try {
      Class<?> bridge = Jdk.defineInJavaLang(BRIDGE.replace('/', '.'), renamed.toByteArray());
      Field linker = bridge.getDeclaredField("linker");
      linker.setAccessible(true);
      linker.set(null, sites);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Weir cannot define its bridge class", e);
    }
  }
}
