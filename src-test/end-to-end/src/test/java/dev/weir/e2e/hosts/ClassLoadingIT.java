package dev.weir.e2e.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import dev.weir.harness.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

/** A class is limited wherever and whenever it loads, with no JVM option. */
class ClassLoadingIT {
  @Test
  void inALoaderWithNoParent() {
    Host.assertLimitedQuietly(Host.inOwnLoaders(List.of(Host.LOGIN)).run());
  }

  @Test
  void inANestedJarWhoseLoaderDelegatesOnlyJavaPackagesAndGivesNoName() throws IOException {
    String source =
        """
        import java.util.zip.*;
        public class Main extends ClassLoader {
          public static void main(String[] args) throws Exception {
            System.out.println(client.Guesser.guess(new Main().loadClass("app.Login"), "203.0.113.7", 15));
          }
          @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("java.")) {
              return Class.forName(name, false, null);
            }
            try (ZipInputStream jar = new ZipInputStream(getSystemResourceAsStream("lib/login.jar"))) {
              for (ZipEntry entry; (entry = jar.getNextEntry()) != null; ) {
                if (entry.getName().equals(name.replace('.', '/') + ".class")) {
                  byte[] bytes = jar.readAllBytes();
                  return defineClass(null, bytes, 0, bytes.length);
                }
              }
              throw new ClassNotFoundException(name);
            } catch (java.io.IOException e) {
              throw new ClassNotFoundException(name, e);
            }
          }
        }
        """;
    Path outer = Scratch.directory().resolve("outer.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(outer))) {
      out.putNextEntry(new ZipEntry("lib/login.jar"));
      Files.copy(TestSources.of(Host.LOGIN_SOURCE).jar("app.Login"), out);
    }

    Host.assertLimitedQuietly(Host.running(source, outer).run());
  }

  @Test
  void inANamedModuleThatOpensNothingAndStaysClosedToItsHost() {
    Path module = TestSources.of("module closed { exports app; }", Host.LOGIN_SOURCE).compile();
    String source =
        """
        public class Main {
          public static void main(String[] args) throws Exception {
            client.Guesser.main(args);
            Module host = Main.class.getModule();
            if (Class.forName("app.Login").getModule().isOpen("app", host)
                || Object.class.getModule().isOpen("java.lang", host)) {
              throw new AssertionError("opened to the host");
            }
          }
        }
        """;

    Host.assertLimitedQuietly(
        Host.running(source).options("-p", module.toString(), "--add-modules=closed").run());
  }

  @Test
  void onTheBootClassPath() {
    Host.assertLimitedQuietly(Host.plain().options("-Xbootclasspath/a:" + Host.LOGIN).run());
  }

  /** The JVM has shown the class to agents, and does not list it until its superclass is there. */
  @Test
  void inAClassThatIsHalfLoadedWhenAReloadBindsIt() throws IOException {
    String source =
        """
        public class Main extends java.net.URLClassLoader {
          Main(String folder) throws Exception {
            super(new java.net.URL[] {new java.io.File(folder).toURI().toURL()}, null);
          }
          @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals("app.Base")) {
              System.out.println("half loaded");
              new java.util.Scanner(System.in).nextLine();
            }
            return super.findClass(name);
          }
          public static void main(String[] args) throws Exception {
            Class<?> login = new Main(args[0]).loadClass("app.Login");
            while (client.Guesser.guess(login, "203.0.113.7", 1).endsWith("refused 0")) {
              Thread.sleep(10);
            }
          }
        }
        """;
    Path login =
        TestSources.of(
                Host.LOGIN_SOURCE.replace("class Login", "class Login extends Base"),
                "package app; public class Base {}")
            .compile();
    Path config = Scratch.file("weir.json", "{ mode: 'off' }");

    try (RunningProcess host =
        Host.running(source).agentConfig(config).args(login.toString()).start()) {
      host.awaitOutput("half loaded");
      Files.writeString(config, Host.CONFIG);
      host.awaitOutput("reloaded");
      host.stdin().println();

      assertThat(host.awaitExit().requireSuccess().err()).contains("woven", "AUTH_RATE_LIMITED");
    }
  }

  @Test
  void inAClassOfJavaBase() {
    String source =
        """
        public class Main {
          public static void main(String[] args) {
            new java.util.Random().nextGaussian();
            System.out.print("admitted once");
            new java.util.Random().nextGaussian();
          }
        }
        """;
    String config =
        "{ limits: { once: { kind: 'budget', maxCalls: 1, windowMs: 600000, per: [] } },"
            + " bindings: [{ method: 'java.util.Random#nextGaussian()', limit: 'once' }] }";

    Exit exit = Host.running(source).agentConfig(config).run();

    assertThat(exit.out()).as(exit.err()).isEqualTo("admitted once");
    assertThat(exit.err()).contains("rate limit exceeded for nextGaussian");
  }
}
