package dev.weir.e2e.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import net.bytebuddy.ClassFileVersion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Strict, small, locked-down and old JVMs. */
class RuntimesIT {
  @Test
  void classSharingAndFullVerificationBringNoWarning() {
    assumeTrue(
        Jvm.launching("-Xshare:on", "-version").run().code() == 0, "this JDK has no class archive");

    Host.assertLimitedQuietly(Host.plain().options("-Xshare:on", "-Xcheck:jni").run());
    Host.assertLimitedQuietly(
        Host.plain()
            .options(
                "-Xshare:off", "-XX:+UnlockDiagnosticVMOptions", "-XX:+BytecodeVerificationLocal")
            .run());
  }

  @Test
  void unsafeAndNativeAccessMayBeDenied() {
    assumeTrue(Host.java() >= 24, "these options need JDK 24: set WEIR_TEST_JDK");

    Host.assertLimitedQuietly(
        Host.plain()
            .options("--sun-misc-unsafe-memory-access=deny", "--illegal-native-access=deny")
            .run());
  }

  @Test
  void aRuntimeOfTwoModulesIsEnough(@TempDir Path folder) {
    Path runtime = folder.resolve("runtime");
    String jlink = Jvm.testJavaHome().resolve("bin/jlink").toString();
    assumeTrue(
        succeeds(List.of(jlink, "--add-modules=java.instrument", "--output=" + runtime)),
        "this JDK cannot link a runtime");

    Host.assertLimitedQuietly(Host.plain().javaHome(runtime).run());
  }

  @Test
  void theFileSystemMayBeReadOnly() {
    // The mounts change for this one process, in a namespace of its own.
    String script =
        "for d in /tmp \"$0\"; do mount --rbind \"$d\" \"$d\" && mount -o remount,bind,ro \"$d\""
            + " && ! test -w \"$d\" || exit 1; done; cd \"$0\" && exec \"$@\"";
    List<String> readOnly =
        List.of("unshare", "--map-root-user", "--mount", "sh", "-c", script, "" + Project.root());
    assumeTrue(succeeds(joined(readOnly, List.of("true"))), "no mount namespace can be made here");

    Host.assertLimitedQuietly(run(joined(readOnly, Host.plain().command())));
  }

  @Test
  void theUserMayHaveNoRightsAndNoHome(@TempDir Path folder) throws IOException {
    List<String> nobody = List.of("setpriv", "--reuid=54321", "--regid=54321", "--clear-groups");
    String java = Jvm.testJavaHome().resolve("bin/java").toString();
    assumeTrue(succeeds(joined(nobody, List.of(java, "-version"))), "only root can change user");
    Path config = Files.writeString(folder.resolve("weir.json"), Host.CONFIG);
    Path agent = Files.copy(Project.agentJar(), folder.resolve("a copy of weir.jar"));
    run(List.of("cp", "-R", Host.LOGIN + "/app", Host.GUESSER + "/client", folder.toString()));
    run(List.of("chmod", "-R", "a+rX", folder.toString()));
    Jvm host =
        Jvm.mainClass("client.Guesser", folder).options("-javaagent:" + agent + "=" + config);

    Host.assertLimitedQuietly(run(joined(nobody, host.command())));
  }

  @Test
  void aJvmThatReportsAnOldVersionGetsOneClearMessage() throws IOException {
    String source =
        """
        public class Main {
          public static void premain(String argument) {
            System.setProperty("java.specification.version", "1.7");
          }
          public static void main(String[] args) {}
        }
        """;

    assertTooOld(Host.running(source).optionsBeforeAgent(Host.mainAsAgent()).run());
  }

  @Test
  void whatAnOldJvmLoadsIsCompiledForJava6() throws IOException {
    try (JarFile jar = new JarFile(Project.agentJar().toFile())) {
      List<JarEntry> visible =
          jar.stream().filter(entry -> entry.getName().matches("(?!META-INF).*\\.class")).toList();
      assertThat(visible).isNotEmpty();
      for (JarEntry entry : visible) {
        assertThat(ClassFileVersion.ofClassFile(jar.getInputStream(entry).readAllBytes()))
            .as(entry.getName())
            .isEqualTo(ClassFileVersion.JAVA_V6);
      }
    }
  }

  private static void assertTooOld(Exit exit) {
    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.output()).contains("Weir needs Java 8 or newer").hasLineCount(1);
  }

  private static boolean succeeds(List<String> command) {
    try {
      return run(command).code() == 0;
    } catch (UncheckedIOException noSuchProgram) {
      return false;
    }
  }

  private static Exit run(List<String> command) {
    try (RunningProcess process = RunningProcess.start(new ProcessBuilder(command))) {
      return process.awaitExit();
    }
  }

  private static List<String> joined(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
