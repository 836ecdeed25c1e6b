package dev.weir.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.junit.jupiter.api.Test;

class StackCounterTest {
  private final List<String> miscounted = new ArrayList<>();
  private int returns;

  /** Outside a switch expression, javac leaves only the result on the stack at a return. */
  @Test
  void findsOnlyTheResultAtEachReturnOfTheJdk() throws IOException {
    try (var files = Files.walk(Path.of(URI.create("jrt:/java.base/java")))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        check(new ClassReader(Files.readAllBytes(file)));
      }
    }

    assertThat(returns).isGreaterThan(10_000);
    assertThat(miscounted).isEmpty();
  }

  private void check(ClassReader type) {
    type.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return new StackCounter(new MethodVisitor(api) {}) {
              @Override
              public void visitInsn(int opcode) {
                if (opcode >= IRETURN && opcode <= RETURN) {
                  returns++;
                  if (!stackHolds(Type.getReturnType(descriptor).getSize())) {
                    miscounted.add(type.getClassName() + "#" + name + descriptor);
                  }
                }
                super.visitInsn(opcode);
              }
            };
          }
        },
        ClassReader.EXPAND_FRAMES);
  }
}
