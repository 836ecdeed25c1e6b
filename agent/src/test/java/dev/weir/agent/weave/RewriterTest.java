package dev.weir.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Weaves every method of real libraries twice over, and has the JVM verify the result. */
class RewriterTest {
  @ParameterizedTest
  @ValueSource(
      classes = {
        kotlin.Unit.class, // Not written by javac.
        picocli.CommandLine.class, // For Java 5, so without frames or invokedynamic.
        com.fasterxml.jackson.core.JsonFactory.class,
        dev.weir.limit.lockout.Lockout.class
      })
  void wovenLibraryPassesVerification(Class<?> member) throws Exception {
    Map<String, byte[]> woven = classesBeside(member);
    woven.replaceAll((name, bytes) -> weaveAll(bytes));
    ClassLoader loader = loaderOf(woven);

    int methods = 0;
    for (String name : woven.keySet()) {
      methods += verify(name, loader);
    }

    assertThat(methods).isGreaterThan(500);
  }

  @Test
  void verificationNoticesAWrongStackSize() throws Exception {
    String name = "picocli.CommandLine";
    Map<String, byte[]> classes = classesBeside(Class.forName(name));
    ClassWriter broken = new ClassWriter(0);
    new ClassReader(weaveAll(classes.get(name)))
        .accept(
            new ClassVisitor(Opcodes.ASM9, broken) {
              @Override
              public MethodVisitor visitMethod(
                  int access,
                  String method,
                  String descriptor,
                  String signature,
                  String[] exceptions) {
                return new MethodVisitor(
                    api, super.visitMethod(access, method, descriptor, signature, exceptions)) {
                  @Override
                  public void visitMaxs(int stack, int locals) {
                    super.visitMaxs(1, locals);
                  }
                };
              }
            },
            0);
    classes.put(name, broken.toByteArray());

    assertThatThrownBy(() -> verify(name, loaderOf(classes))).isInstanceOf(VerifyError.class);
  }

  /** Reflection links a class, which verifies it, and runs none of it. */
  private static int verify(String name, ClassLoader loader) throws ClassNotFoundException {
    return Class.forName(name, false, loader).getDeclaredMethods().length;
  }

  private static byte[] weaveAll(byte[] bytes) {
    ClassFile host = new ClassFile(bytes);
    List<Rewriter.Layer> layers = new ArrayList<>();
    for (HostMethod method : host.methods()) {
      if (method.hasBody()) {
        layers.addAll(Collections.nCopies(2, new Rewriter.Layer(method, 1)));
      }
    }
    return Rewriter.rewrite(host, layers);
  }

  private static Map<String, byte[]> classesBeside(Class<?> member)
      throws IOException, URISyntaxException {
    Path location = Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
    Map<String, byte[]> classes = new HashMap<>();
    try (var jar = Files.isDirectory(location) ? null : FileSystems.newFileSystem(location);
        var files = Files.walk(jar == null ? location : jar.getPath("/"))) {
      for (Path file :
          files
              .filter(
                  path ->
                      path.toString().endsWith(".class")
                          && !path.toString().matches(".*(META-INF|-info).*"))
              .toList()) {
        byte[] bytes = Files.readAllBytes(file);
        classes.put(new ClassFile(bytes).name(), bytes);
      }
    }
    return classes;
  }

  private static ClassLoader loaderOf(Map<String, byte[]> classes) {
    return new ClassLoader(RewriterTest.class.getClassLoader()) {
      @Override
      protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        if (bytes == null) {
          return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
      }
    };
  }
}
