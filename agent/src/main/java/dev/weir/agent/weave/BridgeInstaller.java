package dev.weir.agent.weave;

import dev.weir.jdk.Jdk;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.SimpleRemapper;

/**
 * Defines the {@link Bridge} in {@code java.lang}. Appending to the boot class path would do as
 * well, but makes the JVM warn about class sharing.
 */
final class BridgeInstaller {
  static final String BRIDGE = "java/lang/WeirBridge";
  private static final String TEMPLATE = "dev/weir/agent/weave/Bridge";

  private BridgeInstaller() {}

  /** Once in the life of a JVM. */
  static void install(Instrumentation instrumentation, LayerSites sites) {
    Jdk.open(Object.class, instrumentation);
    try (InputStream template =
        BridgeInstaller.class.getClassLoader().getResourceAsStream(TEMPLATE + ".class")) {
      ClassWriter renamed = new ClassWriter(0);
      new ClassReader(template)
          .accept(
              new ClassRemapper(renamed, new SimpleRemapper(Opcodes.ASM9, TEMPLATE, BRIDGE)), 0);
      Class<?> bridge = Jdk.defineInJavaLang(BRIDGE.replace('/', '.'), renamed.toByteArray());
      Field linker = bridge.getDeclaredField("linker");
      linker.setAccessible(true);
      linker.set(null, sites);
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException("Weir cannot define its bridge class", e);
    }
  }
}
