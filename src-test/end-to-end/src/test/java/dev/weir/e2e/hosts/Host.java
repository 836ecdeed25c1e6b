package dev.weir.e2e.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.Scratch;
import dev.weir.harness.TestSources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/** A login check, a client that guesses at it, and the config that protects it. */
final class Host {
  /** Its branches and its handler give it stack map frames. */
  static final String LOGIN_SOURCE =
      """
      package app;
      public class Login {
        private boolean guarded = true;
        public boolean check(String peer, String password) {
          try {
            return Integer.parseInt(password) == 1234;
          } catch (NumberFormatException e) {
            return false;
          }
        }
      }
      """;

  /** By reflection, so that the check may be in any class loader. */
  private static final String GUESSER_SOURCE =
      """
      package client;
      public class Guesser {
        public static void main(String[] args) throws Exception {
          System.out.println(guess(Class.forName("app.Login"), "203.0.113.7", 15));
        }
        public static String guess(Class<?> type, String peer, int times) throws Exception {
          Object login = type.getConstructor().newInstance();
          int refused = 0;
          for (int i = 0; i < times; i++) {
            try {
              type.getMethod("check", String.class, String.class).invoke(login, peer, "guess");
            } catch (java.lang.reflect.InvocationTargetException e) {
              if (!String.valueOf(e.getCause().getMessage()).contains("too many failed")) {
                throw e;
              }
              refused++;
            }
          }
          return "checked " + (times - refused) + ", refused " + refused;
        }
      }
      """;

  static final Path LOGIN = TestSources.of(LOGIN_SOURCE).compile();
  static final Path GUESSER = TestSources.of(GUESSER_SOURCE).compile();

  /** It reads a private field, so Weir must reach into the class, whoever has loaded it. */
  static final String CONFIG =
      """
      { bindings: [
        { method: "app.Login#check", limit: "auth",
          when: "this.guarded", address: "$0", wrong: "!result", right: "result" },
      ] }
      """;

  /** What 15 guesses come to. */
  static final String LIMITED = "checked 10, refused 5";

  private static final String IN_OWN_LOADERS_SOURCE =
      """
      import java.net.*;
      public class Main {
        public static void main(String[] folders) throws Exception {
          for (int i = 0; i < folders.length; i++) {
            URL[] urls = {new java.io.File(folders[i]).toURI().toURL()};
            try {
              Class<?> login = new URLClassLoader(urls, null).loadClass("app.Login");
              System.out.println(client.Guesser.guess(login, "203.0.113." + i, 15));
            } catch (InstantiationException | NoSuchMethodException | UnsupportedClassVersionError e) {
              System.out.println("the host goes on");
            }
          }
        }
      }
      """;

  private Host() {}

  /** Guesses 15 times at the check on its class path. */
  static Jvm plain() {
    return Jvm.mainClass("client.Guesser", GUESSER, LOGIN).agentConfig(CONFIG);
  }

  /** Guesses 15 times at the check in each folder, which a loader with no parent loads. */
  static Jvm inOwnLoaders(List<Path> folders) {
    return running(IN_OWN_LOADERS_SOURCE)
        .args(folders.stream().map(Path::toString).toArray(String[]::new));
  }

  /** Runs the class {@code Main} of this source, with the guesser and more on its class path. */
  static Jvm running(String source, Path... more) {
    return withoutAgent(source, more).agentConfig(CONFIG);
  }

  static Jvm withoutAgent(String source, Path... more) {
    List<Path> classPath = new ArrayList<>(List.of(more));
    classPath.add(GUESSER);
    String joined =
        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    classPath.add(TestSources.of(source).options("-cp", joined).compile());
    return Jvm.mainClass("Main", classPath.toArray(Path[]::new));
  }

  /** Limited, and with no word from the JVM or from a library. */
  static void assertLimitedQuietly(Exit exit) {
    assertThat(exit.requireSuccess().out()).isEqualToIgnoringNewLines(LIMITED);
    assertQuiet(exit);
  }

  static void assertQuiet(Exit exit) {
    assertThat(exit.err().lines())
        .isNotEmpty()
        .allMatch(line -> line.contains("woven") || line.contains("pending") || isLockout(line));
  }

  static boolean isLockout(String line) {
    return line.contains("AUTH_RATE_LIMITED");
  }

  /** A class path folder that holds these bytes as the login class. */
  static Path folderOf(byte[] login) throws IOException {
    Path folder = Scratch.directory();
    Files.write(Files.createDirectory(folder.resolve("app")).resolve("Login.class"), login);
    return folder;
  }

  static byte[] bytesIn(Path folder) throws IOException {
    return Files.readAllBytes(folder.resolve("app/Login.class"));
  }

  /** The same class, marked as compiled for this Java. */
  static byte[] markedFor(int java, byte[] type) {
    byte[] marked = type.clone();
    marked[7] = (byte) (java + 44);
    return marked;
  }

  /** The option that calls {@code Main.premain}. */
  static String mainAsAgent() throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", "Main");
    Path agent = Scratch.directory().resolve("early.jar");
    new JarOutputStream(Files.newOutputStream(agent), manifest).close();
    return "-javaagent:" + agent;
  }

  static Path library(String name) {
    return Project.file("src-test/end-to-end/target/host-libraries/" + name + ".jar");
  }

  /** The version of the JDK that hosts run on. */
  static int java() {
    return Jvm.testJavaVersion();
  }
}
