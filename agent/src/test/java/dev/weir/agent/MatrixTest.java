package dev.weir.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.config.Presets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the versions that the manual names to those that {@code build/matrix.txt} runs. */
class MatrixTest {
  private static final Path ROOT = Path.of("..");
  private static final String ROUTES = "routes/";
  private static final Pattern VERSION = Pattern.compile("\\d+(\\.\\d+)*");
  private static final Comparator<String> OLDEST_FIRST =
      Comparator.comparing(
          version -> Stream.of(version.split("\\.")).mapToInt(Integer::parseInt).toArray(),
          Arrays::compare);

  private final List<Row> rows =
      Files.readAllLines(ROOT.resolve("build/matrix.txt")).stream()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> line.split(" +"))
          .map(
              cells ->
                  new Row(
                      cells[0], cells[1], cells[2], cells[3], List.of(cells).contains("verify")))
          .toList();

  private record Row(
      String name, String versions, String jdks, String modules, boolean isInVerify) {
    /** A server that is part of the JDK has the JDK's version. */
    Stream<String> serverVersions() {
      return Stream.of((versions.equals("-") ? jdks : versions).split(","))
          .map(version -> versionsIn(version).get(0));
    }
  }

  MatrixTest() throws IOException {}

  @Test
  void eachPresetIsRunAtTheVersionsThatTheManualNames() throws IOException {
    Map<String, String> named = testedIn("presets.md", "servers.md", "brokers.md");

    assertThat(named.keySet()).containsExactlyInAnyOrderElementsOf(Presets.names());
    named.forEach(this::assertRun);
  }

  @Test
  void soIsEachServerOfRoutes() throws IOException {
    Map<String, String> named = testedIn("routes.md");
    List<String> names =
        rows.stream().map(Row::name).filter(name -> name.startsWith(ROUTES)).distinct().toList();

    assertThat(named).hasSameSizeAs(names);
    for (String name : names) {
      String server = letters(name.substring(ROUTES.length()));
      assertThat(named.keySet())
          .filteredOn(title -> letters(title).contains(server))
          .as(name)
          .singleElement()
          .satisfies(title -> assertRun(name, named.get(title)));
    }
  }

  @Test
  void theReadmeNamesTheOldestAndTheNewestJdk() throws IOException {
    List<String> jdks =
        rows.stream().flatMap(row -> versionsIn(row.jdks()).stream()).sorted(OLDEST_FIRST).toList();

    assertThat(ROOT.resolve("README.md"))
        .content()
        .contains("Java " + jdks.get(0) + " to " + jdks.get(jdks.size() - 1));
  }

  @Test
  void whatIsLeftToVerifyHasTheVersionOfItsModule() {
    assertThat(rows)
        .filteredOn(row -> row.isInVerify() && !row.versions().equals("-"))
        .isNotEmpty()
        .allSatisfy(
            row -> {
              Path module = ROOT.resolve("src-test").resolve(row.modules().split(",")[0]);
              assertThat(module.resolve("pom.xml"))
                  .content()
                  .contains("<server.version>" + row.versions() + "<");
            });
  }

  /** The first version is the minimum, in full. The others may leave out their last numbers. */
  private void assertRun(String name, String tested) {
    List<String> named = versionsIn(tested);
    List<String> run =
        rows.stream()
            .filter(row -> row.name().equals(name))
            .flatMap(Row::serverVersions)
            .sorted(OLDEST_FIRST)
            .toList();

    assertThat(run).as(name).startsWith(named.get(0));
    assertThat(run.get(run.size() - 1) + ".")
        .as(name)
        .startsWith(named.get(named.size() - 1) + ".");
    for (String version : named) {
      assertThat(run)
          .as("%s %s", name, version)
          .anyMatch(it -> (it + ".").startsWith(version + "."));
    }
  }

  /** The column "Tested with" of the pages' tables, by each row's first cell. */
  private static Map<String, String> testedIn(String... pages) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String page : pages) {
      lines.addAll(Files.readAllLines(ROOT.resolve("docs").resolve(page)));
    }
    Map<String, String> tested = new TreeMap<>();
    int column = -1;
    for (String line : lines) {
      List<String> cells = List.of(line.replace("`", "").split(" ?\\| ?"));
      if (column < 0 || !line.startsWith("|")) {
        column = cells.indexOf("Tested with");
      } else if (!line.startsWith("|---")) {
        tested.put(cells.get(1), cells.get(column));
      }
    }
    return tested;
  }

  private static List<String> versionsIn(String text) {
    return VERSION.matcher(text).results().map(MatchResult::group).toList();
  }

  private static String letters(String text) {
    return text.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
  }
}
