package dev.weir.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.TestSources;
import dev.weir.harness.WeirCommand;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

class JarIT {
  private static final String PRIVATE = "META-INF/weir/";
  private static final String CONVERTED = "META-INF/weir-java8/dev/weir/";

  /** An entry has two headers, of this size together, and each also holds its name. */
  private static final int ZIP_HEADERS = 76;

  @Test
  void staysUnderTenMegabytesAndTwoMoreForOldJvms() throws IOException {
    try (JarFile jar = new JarFile(Project.agentJar().toFile())) {
      long converted =
          jar.stream()
              .filter(entry -> entry.getName().startsWith(CONVERTED))
              .mapToLong(
                  entry -> entry.getCompressedSize() + ZIP_HEADERS + 2L * entry.getName().length())
              .sum();

      assertThat(converted).isBetween(1L, 2_000_000L);
      assertThat(Files.size(Project.agentJar()) - converted).isLessThan(10_000_000);
    }
  }

  @Test
  void showsTheHostOnlyItsLauncher() throws IOException {
    assertThat(classes())
        .filteredOn(name -> !name.startsWith(PRIVATE) && !name.startsWith(CONVERTED))
        .isNotEmpty()
        .allMatch(name -> name.startsWith("dev/weir/launcher/"));
  }

  /** The build has checked the names in them. Linking has the JVM verify their code. */
  @Test
  void everyConvertedClassLinks() throws IOException {
    String source =
        """
        public class Main {
          public static void main(String[] names) throws Exception {
            java.lang.reflect.Constructor<?> make =
                Class.forName("dev.weir.launcher.PrivateLoader").getDeclaredConstructor(boolean.class);
            make.setAccessible(true);
            ClassLoader loader = (ClassLoader) make.newInstance(true);
            for (String name : names) {
              Class.forName(name, false, loader).getDeclaredFields();
            }
          }
        }
        """;
    String[] names =
        classes().stream()
            .filter(name -> name.startsWith(CONVERTED))
            .map(name -> name.replaceAll(".*?/(dev/.*)\\.class", "$1").replace('/', '.'))
            .toArray(String[]::new);

    assertThat(names).contains("dev.weir.agent.Agent");
    Jvm.mainClass("Main", TestSources.of(source).release(8).compile(), Project.agentJar())
        .args(names)
        .run()
        .requireSuccess();
  }

  @Test
  void noticesNameEveryLibraryAndPointToFilesThatExist() throws IOException {
    try (JarFile jar = new JarFile(Project.agentJar().toFile())) {
      String notices =
          new String(
              jar.getInputStream(jar.getEntry("META-INF/THIRD-PARTY.txt")).readAllBytes(),
              StandardCharsets.UTF_8);
      List<String> libraries =
          classes().stream()
              .filter(name -> name.startsWith(PRIVATE) && !name.startsWith(PRIVATE + "dev/weir/"))
              .map(
                  name ->
                      name.substring(PRIVATE.length())
                          .replaceAll("^([a-z0-9]+(/[a-z0-9]+)?)/.*", "$1")
                          .replace('/', '.'))
              .distinct()
              .toList();

      assertThat(notices).contains(libraries);
      assertThat(jar.stream().map(JarEntry::getName))
          .contains(
              "META-INF/third-party/byte-buddy/META-INF/LICENSE",
              "META-INF/third-party/slf4j-api/META-INF/LICENSE.txt");
    }
  }

  @Test
  void printsTheVersionOfTheChangelog() throws IOException {
    String version =
        Files.readAllLines(Project.file("CHANGELOG.md")).stream()
            .filter(line -> line.startsWith("## "))
            .findFirst()
            .orElseThrow()
            .substring(3);

    assertThat(WeirCommand.run("--version").requireSuccess().out()).contains(version);
  }

  private static List<String> classes() throws IOException {
    try (JarFile jar = new JarFile(Project.agentJar().toFile())) {
      return jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")).toList();
    }
  }
}
