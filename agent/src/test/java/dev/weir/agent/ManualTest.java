package dev.weir.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.weir.binding.ParsedBinding;
import dev.weir.config.ConfigReader;
import dev.weir.config.WeirConfig;
import dev.weir.http.RequestExpression;
import dev.weir.policy.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slf4j.helpers.NOPLogger;

/** Holds the README and the pages of the manual to the product. */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Path FIXTURES = Path.of("src/test/resources/dev/weir/agent");
  private static final Pattern CONFIG = Pattern.compile("```json5\\n(.*?)```", Pattern.DOTALL);
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs).toList();
    }
  }

  static List<String> configs() throws IOException {
    List<String> configs = new ArrayList<>();
    for (Path page : pages()) {
      CONFIG
          .matcher(Files.readString(page))
          .results()
          .forEach(block -> configs.add(block.group(1)));
    }
    return configs;
  }

  /** Every config example of each release, as it was printed there. */
  static List<String> releasedConfigs() throws IOException {
    List<String> configs = new ArrayList<>();
    for (String release : List.of("released-0.1.0", "released-0.2.0", "released-0.3.0")) {
      try (Stream<Path> files = Files.list(FIXTURES.resolve(release))) {
        for (Path file : files.sorted().toList()) {
          configs.add(Files.readString(file));
        }
      }
    }
    return configs;
  }

  @ParameterizedTest(name = "example {index}")
  @MethodSource({"configs", "releasedConfigs"})
  void configExampleIsValid(String text, @TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("openclaw.json"), "{}");
    Path file = Files.writeString(folder.resolve("weir.json"), text);

    assertThatCode(
            () -> {
              WeirConfig config = ConfigReader.read(file);
              config.bindings().forEach(ParsedBinding::new);
              RequestExpression.check(config);
              new Limits(() -> 0, () -> 0, NOPLogger.NOP_LOGGER).configure(config);
            })
        .as(text)
        .doesNotThrowAnyException();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadSomewhere(Path page) throws IOException {
    for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).as(link.group()).contains(link.group(2));
      }
    }
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.replaceFirst("#+ ", "")
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\w -]", "")
                    .replace(' ', '-'))
        .toList();
  }
}
