package dev.weir.e2e.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import dev.weir.harness.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.api.Test;

/** Class files from old compilers, new ones, and those of other languages. */
class BytecodeIT implements Opcodes {
  @Test
  void ofEveryVersionThatTheJvmRuns() throws IOException {
    byte[] login = Host.bytesIn(TestSources.of(Host.LOGIN_SOURCE).release(8).compile());
    List<Path> folders = new ArrayList<>();
    for (int java = 6; java <= Host.java(); java++) {
      folders.add(Host.folderOf(Host.markedFor(java, login)));
    }
    ClassWriter withoutFrames = new ClassWriter(0);
    new ClassReader(login).accept(withoutFrames, ClassReader.SKIP_FRAMES);
    for (int java = 4; java <= 6; java++) {
      folders.add(Host.folderOf(Host.markedFor(java, withoutFrames.toByteArray())));
    }

    assertAllLimited(folders);
  }

  @Test
  void fromTheNewestCompiler() {
    String source =
        """
        package app;
        public sealed class Login {
          private boolean guarded = true;
          record Secret(String text) {}
          final class Special extends Login {}
          public boolean check(String peer, String password) {
            java.util.function.Supplier<Object> lazy = () -> new Secret(password + "!");
            return lazy.get() instanceof Secret secret
                && switch (secret.text()) { case "right!" -> true; default -> false; };
          }
        }
        """;
    Path folder = Scratch.directory();
    ProcessBuilder javac =
        new ProcessBuilder(
            Jvm.testJavaHome().resolve("bin/javac").toString(),
            "-d",
            folder.toString(),
            Scratch.file("Login.java", source).toString());
    try (RunningProcess compiler = RunningProcess.start(javac)) {
      compiler.awaitExit().requireSuccess();
    }

    assertAllLimited(List.of(folder));
  }

  /** Weaving reads no class but the host's, so it must not need an outer class's type variables. */
  @Test
  void whoseSignaturesNameOtherClassesThatMayBeAbsent() throws IOException {
    String source =
        """
        package app;
        import java.lang.annotation.*;
        import java.util.*;
        @Target({ElementType.TYPE_USE, ElementType.PARAMETER}) @Retention(RetentionPolicy.RUNTIME)
        @interface Marked {}
        class Absent {}
        class Outer<T extends Comparable<T>, E extends Exception> {
          class Inner {
            private boolean guarded = true;
            Absent optional() { return null; }
            synchronized <L extends List<? super T>> @Marked T verify(
                @Marked String peer, Outer<T, E>.Inner self, L list, Absent absent, T[] answers) throws E {
              return answers[0];
            }
          }
        }
        public class Login {
          public boolean check(String peer, String password) {
            var inner = new Outer<Boolean, RuntimeException>().new Inner();
            return inner.verify(peer, inner, null, null, new Boolean[] {false});
          }
        }
        """;
    Path classes = TestSources.of(source).compile();
    Files.delete(classes.resolve("app/Absent.class"));

    Host.assertLimitedQuietly(
        Host.inOwnLoaders(List.of(classes))
            .agentConfig(Host.CONFIG.replace("app.Login#check", "app.Outer.Inner#verify"))
            .run());
  }

  @Test
  void thatJavacWouldNeverWrite() throws IOException {
    assertAllLimited(
        List.of(
            login(V1_5, BytecodeIT::callSubroutine),
            login(V1_6, BytecodeIT::callSubroutine),
            login(V1_6, BytecodeIT::reuseParameterSlots),
            login(V17, BytecodeIT::reuseParameterSlots),
            login(V17, BytecodeIT::returnOverALoadedStack),
            login(V17, BytecodeIT::endInDeadCode)));
  }

  /** As {@code finally} was once compiled. */
  private static void callSubroutine(MethodVisitor code) {
    Label subroutine = new Label();
    code.visitJumpInsn(JSR, subroutine);
    returnFalse(code);
    code.visitLabel(subroutine);
    code.visitVarInsn(ASTORE, 3);
    code.visitVarInsn(RET, 3);
  }

  /** As optimizers do: {@code this} and the address give way to a long. */
  private static void reuseParameterSlots(MethodVisitor code) {
    Label end = new Label();
    code.visitInsn(LCONST_1);
    code.visitVarInsn(LSTORE, 0);
    code.visitJumpInsn(GOTO, end);
    code.visitLabel(end);
    code.visitFrame(F_FULL, 1, new Object[] {LONG}, 0, new Object[0]);
    returnFalse(code);
  }

  /** As Kotlin's {@code call(a, b ?: return false)} does. */
  private static void returnOverALoadedStack(MethodVisitor code) {
    code.visitVarInsn(ALOAD, 1);
    code.visitInsn(LCONST_1);
    returnFalse(code);
  }

  private static void endInDeadCode(MethodVisitor code) {
    returnFalse(code);
    code.visitFrame(F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
    code.visitInsn(NOP);
    code.visitInsn(ATHROW);
  }

  private static void returnFalse(MethodVisitor code) {
    code.visitInsn(ICONST_0);
    code.visitInsn(IRETURN);
  }

  private static Path login(int version, Consumer<MethodVisitor> body) throws IOException {
    ClassWriter type = new ClassWriter(0);
    type.visit(version, ACC_PUBLIC | ACC_SUPER, "app/Login", null, "java/lang/Object", null);
    type.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, "guarded", "Z", null, 1);
    MethodVisitor constructor = type.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
    constructor.visitVarInsn(ALOAD, 0);
    constructor.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    constructor.visitInsn(RETURN);
    constructor.visitMaxs(1, 1);
    MethodVisitor check =
        type.visitMethod(
            ACC_PUBLIC, "check", "(Ljava/lang/String;Ljava/lang/String;)Z", null, null);
    body.accept(check);
    check.visitMaxs(4, 4);
    return Host.folderOf(type.toByteArray());
  }

  private static void assertAllLimited(List<Path> folders) {
    Exit exit = Host.inOwnLoaders(folders).run().requireSuccess();

    assertThat(exit.out().lines()).hasSameSizeAs(folders).containsOnly(Host.LIMITED);
    Host.assertQuiet(exit);
  }
}
